"""Peking University's course: its harness's calls, its levels, the judge, and its points of doubt."""

from harness import QUADC_WORD, QuadcTest

REFERENCE = f"{QUADC_WORD} course pku"
TIMED = "int main() { starttime(); int n = getint(); putint(n * n); stoptime(); return 1 < n; }"

# The first program that each level can express.
BY_LEVEL = {
    1: "int main() { return 0x10; }",
    3: "int main() { return !0 + (2 < 3 && 4); }",
    4: "int main() { const int a = 2; int b; b = a; return b; }",
    5: "int main() { int a = 1; { int a = 2; } return a; }",
    6: "int main() { if (1) return 2; return 3; }",
    7: "int main() { while (1) break; return 3; }",
    8: "int g; int main() { return g; }",
    9: "int main() { int a[2] = {4}; return a[0]; }",
}


class HarnessTest(QuadcTest):
    def test_each_mode_writes_code_that_runs(self):
        self.write("a.c", TIMED)
        for mode, options in (("-koopa", ["--lang=koopa"]), ("-riscv", ["--target=riscv32"]),
                              ("-perf", ["--target=riscv32"])):
            with self.subTest(mode):
                self.quadc("course", "pku", mode, "a.c", "-o", "a.S")  # each replaces the one before
                self.assertNotIn("_sysy_", (self.folder / "a.S").read_text())
                done = self.quadc("run", "a.S", *options, stdin="7", status=1)
                self.assertEqual(done.stdout, "49")
                self.assertIn("TOTAL:", done.stderr)

    def test_only_main_is_global(self):
        self.write("a.c", "int read; int write() { return read; } int main() { return write(); }")
        self.assertEqual(self.quadc("course", "pku", "-riscv", "a.c").stdout.count(".globl"), 1)

    def test_the_keywords_of_other_editions_are_names(self):
        for name in "float char for static printf switch case default getint main".split():
            self.write("a.c", f"int main() {{ int {name} = 3; return {name}; }}")
            self.quadc("run", "--lang=pku", "a.c", status=3)

    def test_it_takes_koopa_too(self):
        self.quadc("course", "pku", "-koopa", self.write("a.c", TIMED), "-o", "a.koopa")
        self.quadc("course", "pku", "-perf", "a.koopa", "-o", "a.S")
        self.assertEqual(self.quadc("run", "a.S", "--target=riscv32", stdin="1").stdout, "1")

    def test_a_failure_writes_nothing(self):
        for text in ("int main() { return 1.5; }", 'int main() { putf("a"); return 0; }', "int main() { return b; }"):
            self.quadc("course", "pku", "-koopa", self.write("a.c", text), "-o", "a.S", status=1)
        self.assertFalse((self.folder / "a.S").exists())
        self.quadc("course", "pku", "-koopa", "a.c", "-o", "a.c", status=2)
        self.assertIn("name a mode", self.quadc("course", "pku", "a.c", status=2).stderr)

    def test_levels(self):
        for level, text in BY_LEVEL.items():
            with self.subTest(level):
                self.quadc("course", "pku", "-koopa", self.write("a.c", text), "--level", f"lv{level}")
                if level > 1:
                    said = self.quadc("course", "pku", "-koopa", "a.c", "--level", level - 1, status=1).stderr
                    self.assertIn(f"adds at level {level}", said)
        self.quadc("course", "pku", "-koopa", "a.c", "--level", 10, status=2)

    def test_check_refuses_each_point_of_doubt(self):
        for statements, stdin, words in (("int a = 2147483648;", "", "above 2147483647"),
                                         ("int a = -2147483648;", "", "above 2147483647"),
                                         ("const int a[1] = {1}; int b[a[0]];", "", "constant expression"),
                                         ("putint(-2147483647 - 1);", "", "prints wrongly"),
                                         ("int a[1] = {-2147483647 - 1}; putarray(1, a);", "", "prints wrongly"),
                                         ("getint();", " +1", "cannot read"),
                                         ("int a = getint() - getint();", "1 2", "order")):
            with self.subTest(statements):
                self.write("a.c", f"int main() {{ {statements} return 0; }}")
                self.quadc("run", "--lang=pku", "a.c", stdin=stdin)
                self.assertIn(words, self.quadc("run", "--check", "--lang=pku", "a.c", stdin=stdin, status=1).stderr)


class JudgeTest(QuadcTest):
    def judge(self, *options, compiler=REFERENCE, status=0):
        return self.quadc("judge", "testcases", "--course", "pku", "--compiler", compiler, *options,
                          status=status).stdout

    def edited(self, script):
        """The reference compiler, with a sed script applied to its output."""
        return f"sh -c '{REFERENCE} \"$@\" && sed -i \"{script}\" \"$4\"' sh"

    def test_each_mode_in_the_layout_of_the_course(self):
        self.write("testcases/lv1/0_main.c", BY_LEVEL[1])
        self.write("testcases/lv1/0_main.out", "16\r\n")
        self.write("testcases/perf/00_square.sy", TIMED)  # quadc works out the missing .out file
        self.write("testcases/perf/00_square.in", "7")
        for stage in ("koopa", "riscv", "perf"):
            self.assertIn("2 passed, 0 failed", self.judge("--stage", stage))

    def test_a_level_skips_what_is_above_it(self):
        for level, text in BY_LEVEL.items():
            self.write(f"testcases/{level}.c", text)
        self.assertIn("4 passed, 0 failed, 4 skipped", self.judge("--level", 5))

    def test_faulty_koopa_is_shown_at_its_place(self):
        self.write("testcases/a.c", BY_LEVEL[1])
        self.assertRegex(self.judge(compiler=self.edited("s/ret 16/ret %9/"), status=1),
                         r"output\.S:\d+:7: error: %9 is not defined")
        self.assertIn("exit status", self.judge(compiler=self.edited("s/ret 16/ret 17/"), status=1))

    def test_a_blank_at_the_end_of_a_line_counts(self):
        self.write("testcases/a.c", "int main() { putint(1); putch(32); putch(10); return 0; }")
        self.write("testcases/a.out", "1 \r\n0 \r\n\r\n")
        self.judge()
        self.write("testcases/a.out", "1\n0\n")
        self.assertIn("blanks at its end", self.judge(status=1))

    def test_assembly_goes_through_the_preprocessor(self):
        self.write("testcases/a.c", BY_LEVEL[1])
        self.assertIn("not valid code", self.judge("--stage=riscv", compiler=self.edited("1i# if branch"), status=1))

    def test_the_stack_has_8_mebibytes(self):
        for count, status in ((2_000_000, 0), (2_200_000, 1)):
            self.write("testcases/a.c", f"int main() {{ int a[{count}]; a[0] = 1; return a[0]; }}")
            self.assertEqual("8 MiB of stack" in self.judge("--stage=riscv", status=status), status == 1)
