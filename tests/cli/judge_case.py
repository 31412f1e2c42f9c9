"""The base of the judge's tests: a folder `tests` with one case, and ways to judge a compiler on that folder."""

import json

from harness import QuadcTest

COUNTS = "int main() { int i = 0; while (i < getint()) { putint(i); putch(10); i = i + 1; } return 7; }\n"


class JudgeCase(QuadcTest):
    def setUp(self):
        super().setUp()
        self.write("tests/count.sy", COUNTS)
        self.write("tests/count.in", "3 3 3 3\n")
        self.write("tests/count.out", "0\n1\n2\n7\n")

    def judge(self, compiler, *words, status=1, target="mips"):
        """The JSON record of each case, by name."""
        words = ("--target", target, *words) if target else words
        self.done = self.quadc("judge", "tests", "--compiler", compiler, "--json", "r.json", *words, status=status)
        return {case["name"]: case for case in json.loads((self.folder / "r.json").read_text())["cases"]}

    def verdict(self, compiler, *words, **options):
        return self.judge(compiler, *words, **options)["count"]["verdict"]

    def emitting(self, code):
        """A compiler that makes this code of any program."""
        self.write("fixed.s", code)
        return "cat {input} >/dev/null; cp fixed.s {output}"
