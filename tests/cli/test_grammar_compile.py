"""`quadc grammar` never guesses what an action does, and with --compile it runs the user's own code."""

import json
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, QuadcTest

EXAMPLES = ROOT / "docs/examples/grammars"
BISON_EXAMPLES = Path("/usr/share/doc/bison/examples")
TOKENS = "enum { ID = 258, NUM, KW, CLASS };\n"


def scanner(rules, code="", after="", options=""):
    return f"{options}\n%{{\n{TOKENS}{code}\n%}}\n%%\n{rules}\n[a-z]+ return ID;\n[ \\n] ;\n%%\n{after}\n"


class CompileTest(QuadcTest):
    def matches(self, *words, **options):
        return json.loads(self.quadc("grammar", "scan", *words, "--format", "json", **options).stdout)["matches"]

    def tokens(self, text, *words, file="s.l"):
        done = self.quadc("grammar", "scan", file, "--text", text, "--format", "json", *words)
        return " ".join(f"{match['token']}@{match['begin']}" for match in json.loads(done.stdout)["matches"]
                        if match["token"])


class ReservedNameTest(CompileTest):
    def test_a_token_with_the_name_of_a_macro_is_named(self):
        self.write("p.y", "%token BEGIN END\n%%\nblock: BEGIN END ;\n")
        self.write("p.l", '%{\n#include "p.tab.h"\n%}\n%%\n"begin" return BEGIN;\n"end" return END;\n')
        said = self.quadc("grammar", "parse", "p.y", "--compile", "--text", "beginend", status=1).stderr
        self.assertIn("p.y:1:8: error: a token cannot be named BEGIN", said)


class CertaintyTest(CompileTest):
    def test_an_uncertain_action_stops_the_scan_only_when_it_is_reached(self):
        self.write("macros.h", "#ifndef M\n#define M\n#define give(t) if (flag) return t\n#endif\n")
        for action, code in {
            "skip();": "static void deeper(void) { input(); }\nstatic void skip(void) { deeper(); }",
            "old(1);": "old(a) int a; { unput(a); }",
            "fail();": "void fail(void) { exit(1); }",
            "return f(KW);": "",
            "return make_KW(1);": "",
            "return KW + 1;": "",
            "return last;": "extern int last;",
            "{ int T = g(); return T; }": "",
            "{ if (x) return YYerror; return KW; }": "",
            "{ if (x) break; return KW; }": "",
            "x && (BEGIN(0), 1);": "",
            "BEGIN(saved);": "",
            "yyless(yyleng - 1);": "",
            "REJECT;": "",
            "{ *yytext = 'a'; return *yytext; }": "",
            "{\n#if A\nreturn KW;\n#endif\n}": "",
            "TOKEN(KW);": "#ifdef A\n#define TOKEN(t) return t\n#else\n#define TOKEN(t) puts(#t)\n#endif",
            "elsewhere();": "void elsewhere(void) NORETURN;\nint next(void) { return 1; }",
            "{ yylval = leaf(yytext); return KW; }": "",
            "wrapper();": "static void wrapper(void) { elsewhere(); }",
            "driver.include(yytext);": "",
            "yyextra->report(yytext);": "#define YY_EXTRA_TYPE Driver*",
            "make<Node>(yytext);": "",
            "(*handler)(yytext);": "",
            "getchar();": "",
            "{ for (i = 0; i < yyleng; i++) yytext[i] |= 32; return yytext[0]; }": "",
            "UNSEEN(KW);": '#include "absent.h"',
            "give(KW);": '#include "macros.h"',
        }.items():
            with self.subTest(action):
                self.write("s.l", scanner("@ " + action, code))
                errors = self.quadc("grammar", "scan", "s.l", "--text", "a @", status=1).stderr
                self.assertRegex(errors, r"(?s)cannot tell what @ \(s.l:\d+\).*--text:1:3.*--compile.*--map")
        self.assertEqual(self.tokens("a b"), "ID@0 ID@2")
        self.write("bad/1", "@")
        self.write("g.y", "%token ID\n%%\ns: ID;")
        done = self.quadc("grammar", "parse", "g.y", "--scanner", "s.l", "--fail", "bad", status=1)
        self.assertIn("cannot tell", done.stderr)

    def test_the_functions_of_the_files_beside_the_scanner_are_read(self):
        self.write("s.l", scanner('1 { yylval = leaf(yytext); return NUM; }\n2 yyerror("two");\n3 fatal();\n4 log();'))
        self.write("tree.c", "void* leaf(char* text) { if (text) { return strdup(text); } return 0; }\n"
                             "void fatal(void) { if (1) { exit(1); } }\nvoid log(void) { send(); }")
        self.write("g.y", "%%\ns: { $$ = a ? log() : b; } | { c; };\n%%\nvoid yyerror(char* text) { puts(text); }")
        self.assertEqual(self.tokens("1a"), "NUM@0 ID@1")
        self.assertEqual(self.tokens("2a"), "ID@1")
        for text, words in (("3", "it calls fatal, which uses exit"), ("4", "calls send, whose definition was not")):
            self.assertIn(words, self.quadc("grammar", "scan", "s.l", "--text", text, status=1).stderr)

    def test_code_outside_the_rules(self):
        for name, text in {
            "YY_USER_INIT": scanner("", "#define YY_USER_INIT BEGIN(OTHER)", options="%s OTHER"),
            "YY_USER_ACTION": scanner("", "#define YY_USER_ACTION if (x) return KW;"),
            "YY_INPUT": scanner("", "#define YY_INPUT(b, r, n) r = 0"),
            "%{": scanner("  if (pending) return KW;"),
            "yywrap": scanner("", after='int yywrap(void) { yyin = fopen("next", "r"); return 0; }'),
        }.items():
            with self.subTest(name):
                errors = self.quadc("grammar", "scan", self.write("s.l", text), "--text", "a", status=1).stderr
                self.assertIn(f"cannot tell what {name} ", errors)
                self.assertEqual(self.tokens("a", "--map", self.write("m.map", name + " ;")), "ID@0")

    def test_code_that_leaves_the_scan_alone_is_no_obstacle(self):
        code = """#define YY_USER_ACTION for (int i = 0; i < yyleng; i++) { if (yytext[i] == 10) break; column++; }
            #define GIVE(t) do { if (verbose) puts(#t); return t; } while (0)
            static void* leaf(char* text) { return strcpy(malloc(strlen(text) + 1), text); }
            static void count(void) { if (!yytext[0]) return; column += yyleng; }"""
        rules = "%{\n#define STEP() (first = last)\nSTEP();\n%}\n"
        rules += "1 { count(); yylval.node = leaf(yytext); return (NUM); }\n2 GIVE(KW);\n3 return (int)yytext[0];"
        self.write("s.l", scanner(rules, code, "int main(void) { yyin = stdin; yylex(); }\nint yywrap() { return 1; }"))
        self.assertEqual(self.tokens("123"), "NUM@0 KW@1 '3'@2")


class ScanTest(CompileTest):
    def test_the_tokens_are_exact(self):
        rules = """  if (pending) { pending = 0; return CLASS; }
"/*"        comment();
[0-9]+".."  { yyless(yyleng - 2); return NUM; }
"!"         { pending = 1; return *yytext; }
"#"[a-z]+   |
"%"[a-z]+   return lookup(CLASS); // a comment
"?"         { unput('z'); }
\\.          %{ return ID; %}"""
        code = '#include "lookup.h"\nint pending;\nstatic void comment(void);'
        after = "static void comment(void) { while (input() != '/') {} }\nmain() { abort(); }"
        self.write("s.l", scanner(rules, code, after))
        self.write("lookup.h", "#define lookup(kind) (yytext[1] == 'i' ? KW : ID)\n")
        padding = " " * 40000  # more than Flex reads at once
        self.assertEqual(self.tokens(f"a /* c */ c 1..!#if{padding}%x?", "--compile"),
                         "ID@0 ID@10 NUM@12 ID@13 ID@14 '!'@15 CLASS@16 KW@16 ID@40019 ID@40022")

    def test_it_agrees_with_reading_where_that_is_certain(self):
        text = '#x\ni /* * */ print "a b" += whilst iffy <= 1;'
        words = [ROOT / "tests/grammars/student.l", "--text", text]
        self.assertEqual(self.matches(*words, "--compile"), self.matches(*words))

    def test_the_rest_of_a_project(self):
        rules = "@ { lines++; note(yytext); input(); yylval = leaf(); return WANTED; }\n! return kind();"
        self.write("src/s.l", scanner(rules, '#include "project.h"'))
        self.write("include/project.h", "extern int lines; extern void* yylval; void note(char*), *leaf(); int kind();")
        self.write("kind.c", "int kind() { return 260; }\nint main() { return 1; }")
        flags = ["--compile", "--", "-Iinclude", "-DWANTED=NUM"]
        self.assertEqual(self.tokens("@x", *flags, file="src/s.l"), "NUM@0")
        self.assertEqual(self.tokens("!", *flags, "kind.c", file="src/s.l"), "KW@0")
        errors = self.quadc("grammar", "scan", "src/s.l", "--text", "!", *flags, status=1).stderr
        self.assertIn("may depend on kind, which no file defines", errors)

    def test_c_from_before_the_standard_of_2023(self):
        self.write("s.l", scanner("if return same(KW);", code="typedef int bool;\nint same();",
                                  after="int same(int token) { return token; }"))
        self.assertEqual(self.tokens("if a", "--compile"), "KW@0 ID@3")

    def test_a_scanner_class(self):
        if subprocess.run("c++ -E -xc++ -".split(), input=b"#include <FlexLexer.h>", capture_output=True).returncode:
            self.skipTest("FlexLexer.h is not installed; it comes with the package libfl-dev")
        code = """struct Lexer : yyFlexLexer { int next(int& count); void skip() { yyinput(); } };
            #undef YY_DECL
            #define YY_DECL int Lexer::next(int& count)"""
        self.write("s.l", scanner("@ { skip(); return ++count == 1 ? KW : NUM; }", code, options="%option C++"))
        self.assertEqual(self.tokens("@a b @c", "--compile"), "KW@0 ID@3 NUM@5")

    def test_parameters_that_cannot_be_constructed_do_not_share_memory(self):
        code = """struct Depth { Depth(int, int); int count; };
            struct Errors { Errors(int, int); int count; };
            #define YY_DECL int yylex(Depth& depth, Errors& errors)"""
        self.write("s.ll", scanner("@ { ++depth.count; return errors.count == 0 ? KW : NUM; }", code))
        self.assertEqual(self.tokens("@", "--compile", file="s.ll"), "KW@0")

    def test_an_action_that_ends_the_scan(self):
        self.write("s.l", scanner("[0-9]+ return yyleng > 1 ? 0 : NUM;"))
        self.assertRegex(self.quadc("grammar", "scan", "s.l", "--text", "1 22 3", "--compile").stdout, r'"22" +\(end\)')

    def test_errors_and_limits(self):
        self.write("s.l", scanner("@ return UNDECLARED;"))
        errors = self.quadc("grammar", "scan", "s.l", "--text", "a", "--compile", status=1).stderr
        self.assertRegex(errors, r"^s.l:7: error: .*UNDECLARED.*\n +7 \| @ return")
        self.write("s.l", scanner('1 for (;;) {}\n2 *(volatile int*)0 = 0;\n3 fclose(fopen("left", "w"));'))
        for text, words in (("1", "did not finish within 0.3 seconds"), ("2", "crashed")):
            done = self.quadc("grammar", "scan", "s.l", "--text", "3" + text, "--compile", "--seconds", 0.3, status=1)
            self.assertIn(words, done.stderr)
        self.assertEqual([file.name for file in self.folder.iterdir()], ["s.l"])
        self.quadc("grammar", "scan", "s.l", "--text", "a", "--", "-DX", status=2)


class ParseTest(CompileTest):
    def parse(self, grammar, text, *words, **options):
        return self.quadc("grammar", "parse", grammar, "--compile", "--text", text, *words, **options)

    def test_a_calculator_calculates(self):
        self.assertRegex(self.parse(EXAMPLES / "calc.y", "1 + 2 {c} * 3").stdout, r"^= 7\nline\n")
        self.assertRegex(self.parse(EXAMPLES / "calc.y", "1", "--no-actions").stdout, r"^line\n")
        self.assertIn("1:5: error: syntax error", self.parse(EXAMPLES / "calc.y", "1 + + 2", status=1).stderr)

    def test_feedback_to_a_scanner_that_the_grammar_includes(self):
        self.write("g.l", "%%\n[a-z] return declared ? TYPE : ID;\n[ ] ;\n. return *yytext;\n")
        self.write("g.y", """%{
            int declared;
            %}
            %token ID TYPE
            %%
            s: ID ';' { declared = 1; } TYPE | '!' { YYABORT; };
            %%
            #include "lex.yy.c"
            int main(int count, char** words) {
                if (count < 2) return 2;
                yyin = fopen(words[1], "r");
                return yyparse();
            }""")
        self.assertIn("TYPE a", self.parse("g.y", "a; a").stdout)
        self.assertIn("stopped reading", self.parse("g.y", "!", status=1).stderr)

    def test_a_main_that_opens_its_own_file(self):
        self.write("g.l", '%{\n#include "g.tab.h"\n%}\n%%\n[a-z] return ID;\n')
        grammar = """%token ID
            %%
            s: ID { puts("reduced"); };
            %%
            #include <stdio.h>
            #include <string.h>
            extern FILE* yyin;
            int main(int count, char** words) {
                if (count != 2 || !strstr(words[1], ".tny")) return 1;
                yyin = fopen(words[1], "r");
                return yyparse();
            }"""
        self.write("g.y", grammar)
        done = self.quadc("grammar", "parse", "g.y", self.write("a.tny", "a"), "--compile")
        self.assertRegex(done.stdout, "^reduced")
        done = self.quadc("grammar", "parse", "g.y", "--compile", "--fail", self.write("a.other", "a"), status=1)
        self.assertRegex(done.stderr, "never called the scanner.*--no-actions")

    def test_actions_that_need_other_files_are_not_run(self):
        self.write("g.l", '%{\n#include "my_parser.h"\n%}\n%%\n[a-z] return ID;\n')
        self.write("g.y", "%token ID\n%%\ns: ID { $$ = node($1); };")
        done = self.parse("g.y", "a")
        self.assertEqual(done.stdout, "s\n  ID a\n")
        self.assertRegex(done.stderr, "actions are not run.*\nno file defines node")

    @unittest.skipUnless(BISON_EXAMPLES.exists(), "Bison's examples are not installed")
    def test_bisons_examples(self):
        lexcalc = BISON_EXAMPLES / "c/lexcalc"
        self.assertRegex(self.parse(lexcalc / "parse.y", "6*7\n", "--scanner", lexcalc / "scan.l").stdout, "^42\ninput")
        self.assertEqual(self.parse(BISON_EXAMPLES / "c/rpcalc/rpcalc.y", "6 7 *\n").stdout, "42\n")
        self.assertEqual(self.tokens("x := 1", "--compile", file=BISON_EXAMPLES / "c++/calc++/scanner.ll"),
                         "IDENTIFIER@0 ASSIGN@2 NUMBER@5")
