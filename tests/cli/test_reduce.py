"""quadc reduce, with commands that look at the text and at the result."""

from harness import QUADC_WORD, QuadcTest


class ReduceTest(QuadcTest):
    def reduce(self, name, command, *words):
        self.quadc("reduce", name, "--interesting", command, "-o", "small.txt", *words)
        return (self.folder / "small.txt").read_text()

    def test_every_language_ends_small_valid_and_well_defined(self):
        for language, mark in [("sysy2022", "%"), ("buaa2023", "/"), ("buaa2024", "&&"), ("minidecaf", "%"),
                               ("minidecaf2020", "for"), ("minic", "/"), ("buaa2026", "case"), ("pku", "while"),
                               ("cmm", "struct")]:
            with self.subTest(language):
                self.quadc("generate", "--lang", language, "--size", 60, "--count", 5, "--without", "comments",
                           "-o", language)
                program = min(path for path in (self.folder / language).iterdir()
                              if path.suffix not in (".in", ".out") and mark in path.read_text())
                stdin = program.with_suffix(".in").read_text()
                small = self.reduce(program, f"grep -q '{mark}' {{}}")
                self.assertIn(mark, small)
                self.assertLess(len(small.splitlines()), 10, small)
                done = self.quadc("run", "--check", "--lang", language, "small.txt", stdin=stdin, status=None)
                self.assertEqual(done.stderr, "")

    def test_it_keeps_what_check_needs(self):
        self.write("a.sy", "int main() {\n  int unused = 4;\n  int d[2] = {5, 6};\n  int x;\n  x = 3;\n"
                           "  putint(x / d[1]);\n  return 0;\n}\n")
        small = self.reduce("a.sy", r"grep -qF 'x / d[1]' {}")
        self.assertNotIn("unused", small)
        self.assertRegex(small, r"x = \d")
        self.assertEqual(self.quadc("run", "--check", "small.txt", status=None).stderr, "")

    def test_it_stays_within_what_the_course_promises(self):
        self.write("a.sy", 'int main() { char c = 100; printf("%d", c); return 0; }')
        self.assertNotIn("-", self.reduce("a.sy", "grep 'c = ' {} | grep -vq 'c = [012];'", "--lang", "buaa2024"))
        self.write("b.tny", "write 0 - 10000")
        small = self.reduce("b.tny", QUADC_WORD + " run {} | grep -q -e -")
        self.assertRegex(small, r"^write \d - \d\n$")

    def test_it_keeps_only_the_comment_that_matters(self):
        self.write("a.sy", "/* one */ int main() { /* two */ int a = /***/ 1; // three\n return /* four */ a; }")
        small = self.reduce("a.sy", r"grep -qF '/***/' {}")
        self.assertEqual(small.count("/"), 2, small)

    def test_it_puts_each_statement_on_its_own_line(self):
        self.write("a.sy", "int main(){putint(\n1);putch(2);return 0;}")
        small = self.reduce("a.sy", "grep -q putint {} && grep -q putch {}")
        self.assertEqual(small, "int main(){\n    putint(1);\n    putch(2);\n    return 0;\n}\n")

    def test_the_command_gets_the_input_and_any_file_name(self):
        self.write("a b'$.sy", "\ufeff// 注释\r\nint main() {\r\n\tputch(65); putint(getint() * 2);\r\n\treturn 0;\r\n}")
        self.write("a b'$.in", "21")
        small = self.reduce("a b'$.sy", QUADC_WORD + " run {} | grep -q 42")
        self.assertIn("getint() * 2", small)
        self.assertNotRegex(small, "注释|putch|\r")

    def test_refusals_leave_no_output(self):
        self.write("a.sy", "int main() { return 0; }")
        self.write("bad.sy", "int main() { return x; }")
        for name, command, status, complaint in [("a.sy", "false {}", 1, "not interesting"),
                                                 ("a.sy", "true", 2, "{}"),
                                                 ("a.sy", "./missing {}", 2, "not found"),
                                                 ("bad.sy", "true {}", 1, "bad.sy:1:21: error"),
                                                 ("none.sy", "true {}", 2, "none.sy")]:
            done = self.quadc("reduce", name, "--interesting", command, "-o", "small.sy", status=status)
            self.assertIn(complaint, done.stderr)
            self.assertFalse((self.folder / "small.sy").exists())
