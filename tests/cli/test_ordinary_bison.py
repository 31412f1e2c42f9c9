"""What Bison's manual says holds in our grammars. One edited SysY grammar uses every feature, so it is built once."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import QUADC, ROOT

EDITS = {
    "grammar/sysy.l": {
        '"while"  ': '"loop"  ',
        "{ return token::INTCON; }": '{ fprintf(stderr, "scanned %s\\n", yytext); return token::INTCON; }',
    },
    "grammar/sysy.y": {
        "{ $$ = build.integer(@$); }": '{ $$ = build.integer(@$); fprintf(stderr, "reduced\\n"); }',
        "{ build.program($definitions); }": """{ build.program($definitions); }
            | definitions "%"                 { build.program($definitions); YYACCEPT; }""",
        "    | Block\n": """    | Block
            | "%" "+" ";"                     { $$ = build.empty(@$); error(@2, "no plus here"); }
            | "%" "-"                         { $$ = {}; error(@2, "no minus here"); YYERROR; }
            | "%" "*"                         { $$ = {}; YYERROR; }
            | "%" "/"                         { $$ = {}; error(@2, "giving up"); YYABORT; }
            | "%" "%"                         { $$ = {}; YYABORT; }
            | "%" "!"                         { $$ = {}; throw syntax_error(@2, "thrown"); }
            | "%" "<"                         { $$ = build.empty(@$); yyclearin; }
            | "%" "<" ">"                     { $$ = build.empty(@$); }
            | "[" error "]"                   { $$ = build.empty(@$); fprintf(stderr, "quiet\\n"); }
            | "[" "[" error "]"               { $$ = build.empty(@$); yyerrok; }
            | "=" error                       { $$ = build.empty(@$); yyerrok; }
        """,
        "    | Number\n": """    | Number
            | "(" error ")"                   { $$ = build.constant(@$, 0); fprintf(stderr, "brackets\\n"); }
            | "&&" Number                     { $$ = build.helper(@$, "power", {$2, build.constant(@1, 3)}); }
        """,
    },
    "src/syntax/handwritten/sysy_tokens.def": {'"while"': '"loop"'},
}


class OrdinaryBisonTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        subprocess.run([QUADC, "lab", "start", "5", cls.folder], check=True, capture_output=True)
        (cls.folder / "src/syntax/handwritten").mkdir(parents=True)
        shutil.copy(ROOT / "src/compiler/syntax/handwritten/sysy_tokens.def", cls.folder / "src/syntax/handwritten")
        for name, edits in EDITS.items():
            text = (cls.folder / name).read_text()
            for old, new in edits.items():
                assert text.count(old) == 1, f"{name} has changed: {old}"
                text = text.replace(old, new)
            (cls.folder / name).write_text(text)
        made = subprocess.run(["make", f"-j{os.cpu_count()}"], cwd=cls.folder, capture_output=True, text=True)
        assert made.returncode == 0, made.stderr[-3000:]

    def run_program(self, text, *options, status=1, stdin=""):
        (self.folder / "a.sy").write_text(text)
        done = subprocess.run(["build/quadc", "run", *options, "a.sy"], cwd=self.folder, input=stdin,
                              capture_output=True, text=True, timeout=60)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def errors(self, *lines):
        """The line and the text of each error in a main that has these lines, the first of which is line 1."""
        self.printed = self.run_program("int main() { " + "\n".join(lines) + "\nreturn 0; }").stderr
        return [(int(line), text) for line, text in re.findall(r"a\.sy:(\d+):\d+: error: (.*)", self.printed)]

    def test_an_action_reports_an_error_and_parsing_goes_on(self):
        self.assertEqual(self.errors("% + ; % + ;", "putint(1)"),
                         [(1, "no plus here"), (1, "no plus here"), (2, "missing ';'")])
        self.assertIn("a.sy:1:16:", self.printed)

    def test_yyerror_starts_recovery(self):
        self.assertEqual(self.errors("% - all this is skipped;", "% + ;"), [(1, "no minus here"), (2, "no plus here")])
        self.assertEqual(self.errors("% ! skipped too;", "% + ;"), [(1, "thrown"), (2, "no plus here")])

    def test_yyabort_stops_the_parse(self):
        self.assertEqual(self.errors("% /", "% + ;"), [(1, "giving up")])

    def test_a_failure_without_a_message_still_gets_one(self):
        for statement in ("% * ;", "% % ;"):
            [(line, text)] = self.errors(";", statement)
            self.assertEqual(line, 2)
            self.assertIn("the grammar rejects", text)

    def test_yyaccept_leaves_the_rest_unread(self):
        self.run_program("int main() { return 7; } % this is ) no program", status=7)

    def test_yyclearin_discards_the_lookahead(self):
        self.assertEqual(self.run_program("int main() { % < return putint(5); return 3; }", status=3).stdout, "5")

    def test_a_new_error_rule_discards_tokens_until_it_can_go_on(self):
        self.assertEqual([line for line, _ in self.errors("putint(( * ; { 1 ) + 2);", "% + ;")], [1, 2])
        self.assertEqual(self.printed.count("brackets\n"), 1)

    def test_a_new_error_rule_comes_before_repair(self):
        self.assertEqual(self.errors("putint((1 2));"), [(1, "expected ')' or an operator, but found '2'")])
        self.assertEqual(self.printed.count("brackets\n"), 1)

    def test_errors_are_hidden_for_three_tokens_unless_yyerrok(self):
        self.assertEqual([line for line, _ in self.errors("[ a ]", "* ;")], [1])
        self.assertEqual(self.printed.count("quiet\n"), 1)
        self.assertEqual([line for line, _ in self.errors("[ [ a ]", "* ;")], [1, 2])

    def test_a_recovery_that_takes_no_token_ends(self):
        self.assertEqual(self.errors("= )")[0][0], 1)

    def test_each_action_runs_once(self):
        for status, body in ((0, "putint(getint() + 41); return 0;"),
                             (1, "putint(41) return 0;"),
                             (1, "int x = 41; return\nx = 0;"),
                             (1, "putint(41); * ; return 0;"),
                             (1, "y = 41; return 0;")):
            printed = self.run_program(f"int main() {{ {body} }}", "--target", "mm", status=status, stdin="1").stderr
            self.assertEqual((printed.count("scanned 41\n"), printed.count("scanned "), printed.count("reduced\n")),
                             (1, 2, 2), body)

    def test_the_library_and_the_prelude_do_not_need_the_edited_keyword(self):
        program = "int main() { int n = getint(); loop (n < 10) n = n * 2; putint(n); return 0; }"
        for target in ("mm", "mips"):
            for parser in ("generated", "handwritten"):
                done = self.run_program(program, "--target", target, "--parser", parser, status=0, stdin="3")
                self.assertEqual(done.stdout, "12")
        self.run_program("int main() { return && 2; }", status=8)
