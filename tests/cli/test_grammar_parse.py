"""`quadc grammar scan` and `parse`, which must do as the compiled scanner and parser do."""

import json
import random
import re
import subprocess

from harness import ROOT, QuadcTest

EXAMPLES = ROOT / "docs/examples/grammars"
STUDENT = ROOT / "tests/grammars/student"
PROGRAM = """# a comment to the end of the line
i = 0 ; /* a * comment */ whilst ( i <= 10 ) { if ( i < - 2 * x ) print "a b" ; else if ( print ) { } i = ( i + 1 ) ; }
"""


class ParseTest(QuadcTest):
    def matches(self, *words):
        return json.loads(self.quadc("grammar", "scan", *words, "--format", "json").stdout)["matches"]

    def reductions(self, *words):
        done = self.quadc("grammar", "parse", *words, "--trace", "parse", status=None)
        return re.findall(r"  reduce (\S+):", done.stderr), done


class StudentFilesTest(ParseTest):
    def compile(self, *bison_options):
        for command in (["bison", "-t", "-d", *bison_options, f"{STUDENT}.y"], ["flex", "-d", f"{STUDENT}.l"],
                        ["cc", "-w", "student.tab.c", "lex.yy.c", "-o", "student"]):
            subprocess.run(command, cwd=self.folder, check=True)

    def run_compiled(self, text):
        return subprocess.run([self.folder / "student"], input=text, capture_output=True, text=True, timeout=60)

    def test_the_same_rule_takes_each_text(self):
        self.compile()
        text = PROGRAM + 'x += 1; #y;\n#z\niffy = if1; print  "";\n'
        compiled = re.findall(r'(?s)--accepting rule at line \d+ \("(.*?)"\)\n', self.run_compiled(text).stderr)
        shortened = {"+=": "+", 'print "': "print", 'print  "': "print"}
        # Flex tells of a match before yyless or trailing context shortens it.
        self.assertEqual([match["text"] for match in self.matches(f"{STUDENT}.l", "--text", text)],
                         [shortened.get(taken, taken) for taken in compiled])

    def test_damaged_programs_get_the_same_reductions_and_errors(self):
        choose = random.Random(6)
        for lac in ("none", "full"):
            self.compile(f"-Dparse.lac={lac}")
            grammar = self.write("copy.y", f"%define parse.lac {lac}\n" + STUDENT.with_suffix(".y").read_text())
            for damage in range(30):
                words = PROGRAM.split("\n")[1].replace("/* a * comment */", "").replace("a b", "s").split()
                for _ in range(damage % 5):
                    words[choose.randrange(len(words))] = choose.choice(["", "@", *words])
                text = "\n".join(words)
                with self.subTest(lac=lac, text=" ".join(words)):
                    compiled = self.run_compiled(text)
                    reductions, done = self.reductions(grammar, "--scanner", f"{STUDENT}.l", "--text", text)
                    self.assertEqual(reductions, re.findall(r"-> \$\$ = nterm (\S+)", compiled.stderr))
                    self.assertEqual(len(re.findall(r"^--text:\d+:\d+: error", done.stderr, re.MULTILINE)),
                                     compiled.stdout.count("syntax error"))
                    self.assertEqual(bool(done.stdout), compiled.returncode == 0)


class ScanTest(ParseTest):
    def test_losers_are_shorter_or_later(self):
        keyword, _, name = self.matches(EXAMPLES / "words.l", "--text", "if iffy")
        self.assertEqual((keyword["token"], [loser["why"] for loser in keyword["losers"]]), ("IF", ["later"]))
        self.assertEqual((name["token"], [loser["why"] for loser in name["losers"]]), ("ID", ["shorter"]))

    def test_the_ways_to_return_a_token(self):
        self.write("a.l", "%%\na return yy::parser::make_A(loc);\nb yylval->B = 1; return B;\nc return yytext[0];\n"
                          "d return token::D;\ne return static_cast<int>(Kind::E);\n")
        tokens = [match["token"] for match in self.matches("a.l", "--text", "abcde")]
        self.assertEqual(tokens, ["A", "B", "'c'", "D", "E"])

    def test_a_map_supplies_what_is_not_understood(self):
        self.write("a.l", "%%\n[a-z]+ { return lookup(yytext); }\n[ ] ;\n")
        self.assertIn("cannot tell what [a-z]+ (a.l:2) does",
                      self.quadc("grammar", "scan", "a.l", "--text", "if x", status=1).stderr)
        self.write("words.map", '[a-z]+ return ID;\n"if" return IF;\n')
        tokens = [match["token"] for match in self.matches("a.l", "--map", "words.map", "--text", "if x")]
        self.assertEqual(tokens, ["IF", None, "ID"])
        self.write("a.map", "\n[0-9] return NUM;\n")
        errors = self.quadc("grammar", "scan", "a.l", "--map", "a.map", status=1).stderr
        self.assertIn("a.map:2: a.l has no rule [0-9]", errors)
        self.assertIn("warning: cannot tell", self.quadc("grammar", "scan", "a.l").stderr)

    def test_a_scanner_that_takes_no_text_is_stopped(self):
        self.write("a.l", "%%\na yyless(0);\n")
        self.assertIn("never finish", self.quadc("grammar", "scan", "a.l", "--text", "a", status=1).stderr)

    def test_the_dfa_is_drawn(self):
        drawing = self.quadc("grammar", "scan", EXAMPLES / "words.l", "--format", "svg").stdout
        for label in ("INITIAL", "COMMENT", "NUM (line 9)", "[0&#45;9]"):
            self.assertIn(label, drawing)


class TablesTest(ParseTest):
    def test_tokens_come_from_the_grammar_by_default(self):
        self.write("a.y", """%token ID NUM STRING WHILE ARROW "->"
            %%
            s: WHILE WHILE ID "->" "->" NUM STRING "<=" '<';""")
        tree = self.quadc("grammar", "parse", "a.y", "--text", 'while WHILE whiles->ARROW 1.5 "a b"<=<').stdout
        self.assertIn('ID whiles\n  "->"\n  "->" ARROW\n  NUM 1.5\n  STRING "a b"\n', tree)

    def test_a_syntax_error_lists_what_was_expected(self):
        done = self.quadc("grammar", "parse", EXAMPLES / "slr1.y", "-", stdin="(a +\n b c", status=1)
        self.assertIn(":2:4: error: syntax error: unexpected ID, expected '+', '*' or ')'", done.stderr)

    def test_each_format_of_the_tree(self):
        def tree(form):
            return self.quadc("grammar", "parse", EXAMPLES / "lr0.y", "--text", "a+b", "--format", form).stdout
        labels = [node["label"] for node in json.loads(tree("json"))["nodes"]]
        self.assertEqual(labels, ["sum", "sum", "term", "ID", "'+'", "term", "ID"])
        self.assertEqual(tree("dot").count("->"), 6)
        self.assertEqual(tree("svg").count('class="node"'), 7)

    def test_ll1_and_lr_build_the_same_tree(self):
        words = ["grammar", "parse", EXAMPLES / "ll1.y", "--text", "a + b + c"]
        self.assertEqual(self.quadc(*words, "--method", "ll1").stdout, self.quadc(*words).stdout)
        words[2] = EXAMPLES / "lr0.y"
        self.assertIn("left-recursive", self.quadc(*words, "--method", "ll1", status=1).stderr)

    def test_folders_that_must_pass_and_must_fail(self):
        for name, text in {"good/1": "a", "good/deep/2": "(a)", "bad/3": "a +"}.items():
            self.write(name, text)
        words = ["grammar", "parse", EXAMPLES / "lr0.y", "--pass", "good", "--fail", "bad"]
        self.assertEqual(self.quadc(*words).stdout, "3 of 3 inputs as expected\n")
        self.write("good/4", "a a")
        self.write("bad/5", "a")
        printed = self.quadc(*words, status=1).stdout
        self.assertRegex(printed, r"(?s)good/4:1:3: error.*bad/5: accepted, but it must fail\n3 of 5")

    def test_an_action_in_mid_rule_takes_effect_where_it_stands(self):
        for rule, errors in (("'(' error ')' { yyerrok; } ';'", 2), ("'(' error ')' {} ';' { yyerrok; }", 1)):
            self.write("a.y", f"%%\nlist: %empty | list item;\nitem: 'x' ';' | {rule};")
            done = self.quadc("grammar", "parse", "a.y", "--text", "(x)x);", status=1)
            self.assertEqual(done.stderr.count(": error:"), errors)
        self.write("a.y", "%%\ns: error { yyclearin; } 'x' ';' | 'y';")
        self.assertIn("s\n  error", self.quadc("grammar", "parse", "a.y", "--text", "; x ;", status=1).stdout)

    def test_no_grammar_makes_it_run_for_ever(self):
        for rules in ("%start s\n%%\nb: a; s: a; a: b | 'x';",
                      "%left 'x'\n%%\ns: e s | 'x'; e: %empty %prec 'x';",
                      "%%\ns: l 'y'; l: %empty | l error { yyerrok; };"):
            with self.subTest(rules):
                done = self.quadc("grammar", "parse", self.write("a.y", rules), "--text", "x", status=1, timeout=60)
                self.assertIn("for ever", done.stderr)

    def test_deep_and_long_inputs(self):
        self.write("input", "(" * 20000 + "a" + ")" * 20000 + "+a" * 20000)
        self.assertIn("1 of 1", self.quadc("grammar", "parse", EXAMPLES / "lr0.y", "--pass", "input").stdout)
        self.write("input", "a" + "+a" * 2**21)
        self.assertIn("4 MiB", self.quadc("grammar", "parse", EXAMPLES / "lr0.y", "input", status=1).stderr)

    def test_an_input_that_ends_inside_a_comment_earns_a_warning(self):
        done = self.quadc("grammar", "parse", EXAMPLES / "settled.y", "--scanner", EXAMPLES / "words.l", "-",
                          stdin="x = 1 {")
        self.assertIn("warning: the input ends while the scanner is in its condition COMMENT", done.stderr)

    def test_a_character_that_the_scanner_only_complains_of_earns_a_warning(self):
        self.write("a.l", '%%\na return *yytext;\n. { printf("Mysterious character"); }\n')
        self.write("a.y", "%%\ns: 'a';")
        errors = self.quadc("grammar", "parse", "a.y", "--scanner", "a.l", "--text", "a@").stderr
        self.assertIn("1:2: warning: only the rule . (a.l:3) matches this", errors)
