"""The lab course: each model answer takes its check from failing to passing, and each sheet's commands work."""

import re
import shutil
import subprocess

from harness import QUADC, ROOT, QuadcTest, with_on_path

ANSWERS = ROOT / "tests/lab_answers"
SHELL_BLOCK = re.compile(r"^ *```sh\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


class LabTest(QuadcTest):
    def start(self, number):
        self.workspace = self.folder / f"实验 {number}"
        self.quadc("lab", "start", number, self.workspace)

    def solve(self, number):
        subprocess.run(["patch", "-p1", "--quiet", "-i", ANSWERS / f"{number}.patch"], cwd=self.workspace, check=True)

    def check(self, *options, status):
        return self.quadc("lab", "check", *options, cwd=self.workspace, status=status, timeout=900)


class AnswersTest(LabTest):
    def follow_sheet(self):
        """Some commands are there to show an error in a program, but none may be a mistaken call."""
        sheet = (self.workspace / "README.md").read_text()
        for heading in ("Goal", "Steps", "Questions", "Check"):
            self.assertIn(f"\n## {heading}\n", sheet)
        environment = with_on_path(QUADC.parent)
        for command in "".join(SHELL_BLOCK.findall(sheet)).splitlines():
            if command.strip() != "quadc lab check":
                done = subprocess.run(command, shell=True, cwd=self.workspace, env=environment, input="",
                                      capture_output=True, text=True, timeout=900)
                self.assertIn(done.returncode, (0, 1), f"{command}\n{done.stderr}")

    def take_lab(self, number):
        self.start(number)
        self.assertIn("  ok    The workspace builds\n", self.check(status=1).stdout)
        self.solve(number)
        self.assertRegex(self.check(status=0).stdout, r"\n([4-9]) of \1 checks pass\n$")
        self.follow_sheet()

    def test_1_calculator(self):
        self.take_lab(1)

    def test_2_scanners(self):
        self.take_lab(2)

    def test_3_precedence(self):
        self.take_lab(3)

    def test_4_operator(self):
        self.take_lab(4)
        self.write("cases/square.min", "read n; write n ** 2")
        self.write("cases/square.in", "7\n")
        self.write("cases/square.out", "49\n0\n")
        self.assertIn("  ok    square\n", self.check("--cases", self.folder / "cases", status=0).stdout)

    def test_5_statement(self):
        self.take_lab(5)

    def test_6_recovery(self):
        self.take_lab(6)

    def test_7_ll_and_lr(self):
        self.take_lab(7)

    def test_8_both_parsers(self):
        self.take_lab(8)
        # With the workspace built, see that `compare` notices a rule that either parser has lost.
        for name, rule in (("src/syntax/handwritten/minic_parser.cpp", r" Goto,"),
                           ("grammar/minic.y", r'.*\| "goto".*')):
            file = self.workspace / name
            whole = file.read_text()
            file.write_text(re.sub(rule, "", whole, count=1))
            subprocess.run(["make", "-sj2"], cwd=self.workspace, check=True)
            done = subprocess.run(["build/quadc", "compare", "--lang", "minic", "--random", "100000"],
                                  cwd=self.workspace, capture_output=True, text=True)
            self.assertEqual(done.returncode, 1, name)
            self.assertRegex(done.stdout, r"At its shortest:\s+goto( \w+)?\n")
            file.write_text(whole)

    def test_9_backpatching(self):
        self.take_lab(9)
        sheet = self.workspace / "one.txt"
        sheet.write_text(re.sub(r"(\(j<, a, b, )\d+", r"\g<1>0", sheet.read_text()))
        self.assertRegex(self.check(status=1).stdout, r"printed +the jump at \d+ is wrong\n")

    def test_10_own_language(self):
        self.take_lab(10)
        self.write("cases/try.own", (self.workspace / "try.own").read_text())
        self.write("cases/try.out", "55\n177\n1\n")
        self.assertIn("  ok    try\n", self.check("--cases", self.folder / "cases", status=0).stdout)


class CommandsTest(LabTest):
    def test_the_list_agrees_with_the_schedule(self):
        listed = re.findall(r"^ +(\d+) +\d +(\d)  (.*)$", self.quadc("lab", "list").stdout, re.MULTILINE)
        scheduled = re.findall(r"\[(\d+)\. (.*?)\]\(.*?\) \| (\d) \|", (ROOT / "docs/labs/README.md").read_text())
        self.assertEqual(len(listed), 10)
        self.assertEqual(listed, [(number, hours, title) for number, title, hours in scheduled])

    def test_a_folder_in_use_is_left_alone(self):
        work = self.write("mine/calc.y", "my work")
        self.quadc("lab", "start", 1, "mine", status=2)
        self.assertEqual((list(work.parent.iterdir()), work.read_text()), ([work], "my work"))
        self.assertIn("1 to 10", self.quadc("lab", "start", 11, "new", status=2).stderr)
        self.assertIn("not a lab's workspace", self.quadc("lab", "check", "mine", status=2).stderr)

    def test_a_workspace_that_was_handed_in_is_graded_with_a_teachers_cases(self):
        self.start(1)
        self.solve(1)
        shutil.rmtree(self.workspace / ".quadc")
        self.workspace = self.workspace.rename(self.folder / "handed in")
        self.write("cases/good.in", "").write_text("6*7\r\n", encoding="utf-16")
        self.write("cases/good.out", "\ufeff42\r\n")
        self.write("more.txt", "# Powers\r\n$ echo '2^3' |\r\n> ./calc\r\n8\r\n"
                               "# Endless\r\n$ while :; do :; done\r\n")
        printed = self.check("--cases", "../cases", "--cases", "../more.txt", "--seconds", 1, status=1).stdout
        self.assertRegex(printed, r"(?s)ok    good\n  FAIL  Powers.*printed   syntax error.*after 1 seconds.*\n9 of 11")
        self.write("more.txt", "# Title\nno command\n")
        self.assertIn("more.txt:2: a check is", self.check("--cases", "../more.txt", status=1).stderr)

    def test_a_workspace_that_does_not_build_passes_nothing(self):
        self.start(3)
        (self.workspace / "brackets.y").write_text("%%\nstart: missing;\n")
        self.assertRegex(self.check(status=1).stdout, r"(?s)FAIL  The workspace builds.*missing.*\n0 of 7")
