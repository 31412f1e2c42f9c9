"""Extends SysY by a patch to grammar/ alone, and loads the new parser, as a lab does."""

import re

from harness import ROOT, QuadcTest

FILES = ROOT / "tests/grammars"
PRINTED = "8 1\n1 2 3 4\n5 1\n10 3 1\n512 -4 192\n4 -3 0\n"


class ExtensionTest(QuadcTest):
    def setUp(self):
        super().setUp()
        self.quadc("lab", "start", 5, ".")

    def printed_by(self, *words, **options):
        done = self.call(*words, timeout=900, **options)
        return done.stdout + done.stderr

    def make(self, *words, status=0):
        return self.printed_by("make", "-j2", *words, status=status)

    def edit_grammar(self, old, new):
        grammar = self.folder / "grammar/sysy.y"
        text = grammar.read_text()
        self.assertIn(old, text)
        grammar.write_text(text.replace(old, new))

    def test_seven_extensions(self):
        patch = (FILES / "extensions.patch").read_text()
        self.assertEqual(re.findall(r"^\+\+\+ b/(.*)", patch, re.MULTILINE), ["grammar/sysy.l", "grammar/sysy.y"])
        self.call("patch", "-p1", stdin=patch)
        self.make()
        program = FILES / "extended.sy"
        for machine in (["--target=mm"], ["--target=mips"], ["--target=riscv64", "--machine=built-in"]):
            for level in ("-O0", "-O2"):
                self.assertEqual(self.printed_by("build/quadc", "run", level, *machine, program), PRINTED)

        tokens = self.printed_by("build/quadc", "--emit", "tokens", program)
        for name, text in {"DOTK": "do", "REPEATTK": "repeat", "ELIFTK": "elif", "PLUSASSIGN": "+=", "QUESTION": "?",
                           "COLON": ":", "POWER": "**", "XOR": "^"}.items():
            self.assertRegex(tokens, rf"\b{name} +{re.escape(text)}\n")

        for statement, message in {
            "repeat ; while (1);": "1:38: error: expected 'until'",
            "do ; while (1) return 0;": "error: missing ';'",
            "elif (1) ;": "1:29: error: .*found 'elif'",
            "x = 1 ? 2;": "1:38: error: expected ':'",
            "x = 2 ** ;": "1:38: error: expected an expression",
            "c += 1;": "1:29: error: .*constant",
            "x = 1.5 ^ 2;": "1:37: error: this operator cannot be applied to a float and an int",
        }.items():
            source = f"const int c = 1; int x;\nint main() {{ {' ' * 15}{statement} return 0; }}"
            said = self.printed_by("build/quadc", "run", "-", stdin=source, status=1)
            self.assertRegex(said, message.replace("1:", "2:"))

        # The hand-written parser lags behind, and all else goes on working.
        old_program = ROOT / "docs/examples/sieve.sy"
        self.assertEqual(self.printed_by("build/quadc", "run", "--parser", "handwritten", old_program),
                         self.quadc("run", old_program).stdout)
        self.call("build/quadc", "compare", program, status=1)
        self.assertEqual(self.printed_by("build/quadc", "run", "--lang", "minic", "-", stdin="write 1"), "1\n")

    def test_bisons_own_trace_shows_every_reduction(self):
        tracing = "%locations\n%define parse.trace\n%initial-action { set_debug_level(1); }\n"
        self.edit_grammar("%locations\n", tracing)
        self.make()
        trace = self.printed_by("build/quadc", "run", "-", stdin="int main() { return 42; }", status=42)
        for nonterminal in ("PrimaryExp", "UnaryExp", "MulExp", "AddExp", "Exp"):
            self.assertIn(f"-> $$ = nterm {nonterminal} (20-22: )", trace)

    def test_a_conflict_stops_the_build_unless_it_is_allowed(self):
        self.edit_grammar('AddExp[left] "-"[op] MulExp[right]', 'AddExp[left] "-"[op] AddExp[right]')
        stopped = self.make(status=2)
        self.assertIn("Example with two trees", stopped)
        self.assertIn("--allow-conflicts", stopped)
        self.make("ALLOW_CONFLICTS=1")
        self.call("build/quadc", "run", "-", stdin="int main() { return 8 - 2 - 1; }", status=8 - (2 - 1))
        self.make(status=2)
