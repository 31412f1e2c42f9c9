"""The pattern rules of Makefile.inc, which a lab's Makefile includes."""

import shutil

from harness import QUADC, ROOT, QuadcTest


class MakefileTest(QuadcTest):
    def make(self, *words, status=0):
        self.call("make", f"QUADC={QUADC}", *words, status=status)

    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "Makefile.inc", self.folder)
        self.write("Makefile", "include Makefile.inc\nall: echo.run\n")
        self.write("echo.sy", "int main() { putint(getint() + 2 * 3); return 7; }")
        self.write("echo.in", "36")

    def test_a_source_to_each_of_its_forms(self):
        self.make()
        self.assertEqual((self.folder / "echo.run").read_text(), "42\n7\n")
        self.make("echo.s", "echo.mm", "echo.quads", "echo.tree.svg", "TARGET=mips", "QUADCFLAGS=-O1")
        for name in ("echo.s", "echo.mm", "echo.quads"):
            self.assertEqual(self.quadc("run", name, stdin="36", status=7).stdout.strip(), "42")
        self.assertIn("MulExp", (self.folder / "echo.tree.svg").read_text())

    def test_a_faulty_source_leaves_no_output(self):
        self.write("bad.min", "write")
        self.make("bad.run", status=2)
        self.assertFalse((self.folder / "bad.run").exists())

    def test_reports(self):
        for name in ("ambiguous.y", "words.l"):
            shutil.copy(ROOT / "docs/examples/grammars" / name, self.folder)
        self.make("ambiguous.y.txt", "words.l.txt", "ambiguous.y.svg")
        self.assertIn("10 shift/reduce", (self.folder / "ambiguous.y.txt").read_text())
        self.assertIn("10 rules", (self.folder / "words.l.txt").read_text())
        self.write("bad.y", "%%\nstart: missing;")
        self.make("bad.y.txt", status=2)
