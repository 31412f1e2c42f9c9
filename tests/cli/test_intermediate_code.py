"""A file of intermediate code can be checked, explained and debugged like a source program."""

from harness import ROOT, QuadcTest

SIEVE = ROOT / "docs/examples/sieve.sy"


class IntermediateCodeTest(QuadcTest):
    def quadruples(self, statements):
        self.quadc(self.write("a.sy", f"int g[2];\nint main() {{ {statements} }}"), "--emit", "quads", "-o", "a.quads")
        return "a.quads"

    def test_a_correct_program_passes_the_checks_at_every_level(self):
        expected = self.quadc("run", SIEVE, stdin="30").stdout
        for level in ("-O0", "-O1", "-O2"):
            self.quadc(SIEVE, level, "--emit", "quads", "-o", "a.quads")
            self.assertEqual(self.quadc("run", "--check", "--verify", "a.quads", stdin="30").stdout, expected)

    def test_the_checks_stop_at_a_fault(self):
        for statements, words in (("int a; if (g[0]) a = 1; return a + 1;", "uninitialised"),
                                  ("int a; int b = a; return b;", "uninitialised"),
                                  ("int a; g[0] = a; return g[0];", "uninitialised"),
                                  ("int a[2]; a[0] = 1; putarray(2, a); return 0;", "uninitialised"),
                                  ("int a[1]; getarray(a); return 0;", "element 1 of an array of length 1"),
                                  ("return g[2];", "element 2 of an array of length 2")):
            with self.subTest(statements):
                done = self.quadc("run", "--check", "--verify", self.quadruples(statements), stdin="2 1 1", status=1)
                self.assertRegex(done.stderr, rf"a\.quads:\d+:\d+: error: .*{words}")

    def test_a_copy_is_no_use_and_quadruples_wrap(self):
        file = self.quadruples("int a; int b = a; g[0] = a; b = 2147483647; b = b + 1; return 0;")
        self.quadc("run", "--check", "--verify", file)

    def test_explain_starts_at_the_quadruples(self):
        self.quadc("explain", self.quadruples("return g[1] + 3;"), "--input", self.write("in", ""), "-o", "a.html")
        page = (self.folder / "a.html").read_text()
        for part in ("quads", "machines", "passes", "heat"):
            self.assertIn(f'"{part}":', page)
        self.assertNotIn('"ast":', page)

    def test_the_debugger_runs_it(self):
        said = self.quadc("debug", self.quadruples("putint(41 + 1); return 0;"), stdin="go\nquit\n").stdout
        self.assertIn("42", said)
