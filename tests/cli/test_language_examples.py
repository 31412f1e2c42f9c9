"""Two languages that need only a .l and a .y: the manual's Pascal-S, and SysY with `switch` and `struct`.

The harness gives all tests one cache of compiled grammars, so each grammar is built once.
"""

import re
import subprocess

from harness import ROOT, QuadcTest

PASCAL = ROOT / "docs/examples/pascal-s"
FILES = ROOT / "tests/grammars"
MACHINES = ("mm", "mips", "riscv64")
WAYS_TO_RUN = [("--check",), *(("--target", target, level) for target in MACHINES for level in ("-O0", "-O2"))]


class PascalTest(QuadcTest):
    def pascal(self, command, *words, **options):
        return self.quadc(command, "--grammar", PASCAL / "pascal-s.y", *words, **options)

    def assert_prints(self, program, stdin, expected):
        for way in WAYS_TO_RUN:
            with self.subTest(way):
                done = self.pascal("run", PASCAL / program, *way, stdin=stdin)
                self.assertEqual((done.stdout, done.stderr), (expected, ""))

    def errors(self, text, *options):
        said = self.pascal("run", self.write("a.pas", f"program p; {text}."), *options, status=1).stderr
        return re.findall(r": error: (.*)", said)

    def test_a_recursive_sort(self):
        self.assert_prints("sort.pas", "8  31 -4 15 9 26 5 -35 9\n",
                           "sorted: false\nswaps: 18\n -35 -4 5 9 9 15 26 31\nsorted: true\n")

    def test_records(self):
        self.assert_prints("robot.pas", "e2 n1 w9 s3 e1 .\n",
                           "The robot's path:\n.....\nSWWWW\nS.EEN\nS....\nE*...\n"
                           "steps: 11, blocked: true\nsquared distance: 5\n")

    def test_real_numbers_and_forward(self):
        program = self.write("a.pas", """program p;
            function Half(n: integer): real; forward;
            procedure Show; begin WriteLn(Half(5), ' ', trunc(2.5e1), ' ', odd(-3)) end;
            function Half(n: integer): real; begin Half := n / 2 end;
            begin (* a comment *) Show end.""")
        self.assertEqual(self.pascal("run", program).stdout, "2.500000 25 true\n")

    def test_debug_and_explain(self):
        words = (PASCAL / "sort.pas", "--input", self.write("numbers", "2 9 8\n"))
        for target, label in {"mm": "quicksort.swap", "mips": "f_quicksort.swap"}.items():
            session = self.pascal("debug", *words, "--target", target, stdin=f"break {label}\ngo\nlist\n").stdout
            self.assertIn("old := x", session)
        self.pascal("explain", *words, "-o", "sort.html")
        self.assertIn("quicksort.swap", (self.folder / "sort.html").read_text())

    def test_a_type_is_told_from_an_integer_literal(self):
        self.assertEqual(self.errors("var i: ; begin end"), ["expected a type, but found ';'"])
        self.assertEqual(self.errors("var i: integer; begin i := end"), ["expected an expression, but found 'end'"])
        self.assertIn("a keyword cannot be a name", self.errors("procedure integer; begin end; begin end")[0])

    def test_messages_suit_pascal(self):
        for statement, message in {
            "write(1.5 mod 2)": "this operator cannot be applied to a real and an integer",
            "i := 1 < 2": "an integer is needed here, but this is a boolean",
            "i := s": "this is an array (char[1..2])",
            "s := 'ab'": "or the initialiser of a 'char' array",
            "write(3000000000)": "too large for an integer",
            "write('open\n)": "this string is not closed on its line",
            "{ open": "this comment is never closed",
            "s[i] := 'a'": "the index 0 is outside the array's bounds, 1..2",
        }.items():
            with self.subTest(statement):
                text = f"var i: integer; s: array [1..2] of char; begin {statement} end"
                self.assertIn(message, self.errors(text, "--check")[0])

    def test_the_parse_goes_on_after_an_error(self):
        self.assertEqual(len(self.errors("var i: integer; begin\ni := ;\ni := 1;\ni = 2;\ni := 3\nend")), 2)


class SwitchAndStructTest(QuadcTest):
    WORDS = ("--grammar", "mine/mine.y", FILES / "stack_machine.sy")

    def setUp(self):
        super().setUp()
        self.quadc("new", "mine", "--like", "sysy")
        subprocess.run(["patch", "-s", "-p1", "-i", FILES / "switch_and_struct.patch"], cwd=self.folder / "mine",
                       check=True)

    def test_a_stack_machine(self):
        for way in WAYS_TO_RUN:
            with self.subTest(way):
                done = self.quadc("run", *self.WORDS, *way, stdin="12\n", status=8)
                self.assertEqual((done.stdout, done.stderr), ("unknown 99\n9\n-27\n", ""))

    def test_a_dense_switch_becomes_a_jump_table(self):
        for target, sign in {"mm": "jmp into table", "mips": r"L\d+_T\d+:", "riscv64": r"L\d+_T\d+:"}.items():
            with self.subTest(target):
                words = (*self.WORDS, "--target", target, "-o", "-")
                self.assertNotRegex(self.quadc(*words, "-O0").stdout, sign)
                self.assertRegex(self.quadc(*words, "-O2").stdout, sign)
