"""The hand-written parsers beside the generated ones, and `quadc compare`."""

import re

from harness import ROOT, QuadcTest

LANGUAGES = ("sysy", "buaa2023", "buaa2025", "minidecaf", "minidecaf2020", "minic")
TOKENS_MISSING = "int f(int a[, int b {\n    a[0 = f(a, 1;\n    return\n    b = 2;\n}\nint main() {\n    return 0\n}\n"


class HandwrittenParserTest(QuadcTest):
    def test_they_agree_on_our_own_programs(self):
        printed = self.quadc("compare", ROOT / "tests/programs", ROOT / "docs/examples").stdout
        self.assertRegex(printed, r"^The two parsers agree on (\d\d+) of \1 files")
        for row in ("time", "peak memory", "steps", "greatest stack depth", "lines"):
            self.assertRegex(printed, rf"\n{row}\D* -?[\d.]+ +-?[\d.]+\n")

    def test_the_steps_of_a_repaired_text_count_once(self):
        self.write("a.sy", "int main() { return 1 + 2; }")
        self.write("b.sy", "int main() { return 1 + 2 }")
        self.assertRegex(self.quadc("compare", "a.sy", "b.sy").stdout, r"\nsteps: shifts, matches +22 +22\n")

    def test_they_agree_on_random_sentences(self):
        for language in LANGUAGES:
            self.assertIn("agree on 3000 ", self.quadc("compare", "--lang", language, "--random", 3000).stdout)

    def test_its_program_runs(self):
        self.write("a.sy", "int main() { int a[2] = {7, 2}; if (a[0]) if (!a[1]) return 1; else a[0] - 1; "
                           "return a[0] - a[1] - 1 + 2 * 3; }")
        self.write("a.c", "int main() { int a; int b; a = b = 9 - 4 - 1; return a > 4 ? 1 : b == 4 && ~a ? 10 : 2; }")
        self.write("a.min", "do n := n + 1; while n < 3 do n := n + 2 end while n < 9; "
                            "while n < 11 n := n + 1; write n")
        self.quadc("run", "--parser=handwritten", "a.sy", status=10)
        self.quadc("run", "--parser=handwritten", "--lang=minidecaf", "a.c", status=10)
        self.assertEqual(self.quadc("run", "--parser=handwritten", "a.min").stdout, "10\n11\n")

    def test_both_supply_the_same_missing_tokens(self):
        self.write("testfile.txt", TOKENS_MISSING)
        for parser in ("generated", "handwritten"):
            self.quadc("course", "2025", "--stage=parser", "--parser", parser)
            self.assertEqual((self.folder / "error.txt").read_text().split()[::2], ["1", "2", "3", "7"])

    def test_it_reports_independent_mistakes(self):
        self.write("a.sy", "int main() {\n    int a = ;\n    a = 1;\n    if (a >) a = 2;\n    return a;\n}\n")
        self.write("a.min", "x := ;\nif x < then write 1 end;\nwrite x + ;\n")
        for name, lines in (("a.sy", ["2", "4"]), ("a.min", ["1", "2", "3"])):
            said = self.quadc(name, "--parser=handwritten", status=1).stderr
            self.assertEqual(re.findall(r":(\d+):\d+: error", said), lines)

    def test_length_is_not_depth(self):
        chain = "".join(f"if (a == {arm}) return 1; else " for arm in range(1, 30000))
        self.write("a.c", f"int main() {{ int a = 0; {chain} return a{' + 1' * 30000} - 29993; }}")
        for language in ("sysy", "minidecaf"):
            self.quadc("run", "--parser=handwritten", "--lang", language, "a.c", status=7)

    def test_deep_nesting_is_refused(self):
        for depth in (5001, 2_000_000):
            for language, opening in (("sysy", "int a = "), ("minidecaf", "int a = "), ("minic", "a := ")):
                self.write("a.c", opening + "(" * depth + "1" + ")" * depth + ";")
                self.assertIn("5000", self.quadc("--parser=handwritten", "--lang", language, "a.c", status=1).stderr)

    def test_the_trace_shows_calls_and_matches(self):
        self.write("a.min", "write 1")
        trace = self.quadc("a.min", "--parser=handwritten", "--trace=parse").stderr
        self.assertRegex(trace, r"call +factor .*\nmatch +NUM 1 .* sum term factor\nreturn +factor ")

    def test_steps_line_up_by_token(self):
        self.write("a.sy", "int main() { return 1 + 2 }")
        rows = [row for row in self.quadc("compare", "--steps", "a.sy").stdout.splitlines() if row.startswith("shift")]
        self.assertEqual(len(rows), 11)
        for row in rows:
            self.assertRegex(row, r"^shift (.*?) +\| +match \1$")

    def test_bad_calls(self):
        self.write("a.quads", "")
        self.assertIn("no hand-written parser", self.quadc("compare", "a.quads", status=2).stderr)
        self.assertIn("there is no SysY", self.quadc("compare", ".", status=2).stderr)
        self.assertIn("--lang", self.quadc("compare", "--random=5", status=2).stderr)
