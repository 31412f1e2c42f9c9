"""Holds the tour of the code to the code: its files exist, and the commands beside the textbook's sections work."""

import re
import shutil

from harness import ROOT, QuadcTest

PAGE = (ROOT / "docs" / "architecture.md").read_text()

# What the command must print, for the sections where it might succeed and still not show its topic.
TOPICS = {
    "6.2.4": r"\(phi",
    "6.3.6": r"&date, 1",
    "6.5": r"Convert",
    "6.8": r"(?m)^ +\(j==, \w+, 12,|^L0_T\d+:",
    "7.3": r"ptr link",
    "9.1.7": r"(?m)^\+ +\(\*, scale, scale",
    "9.4": r"(?m)^\+ +\(ret, 1,",
    "9.5": r"(?m)^\+ +\(\*, n, n",
    "9.8": r"induction variable",
    "11.6": r"\[jam\]",
    "11.10": r"\[interchange\]",
    "12.1, 12.2": r"(?m)^- +\(call, @constant",
}


class ArchitecturePageTest(QuadcTest):
    def test_every_file_exists(self):
        paths = re.findall(r"`(\w+/[\w./]*(?:\.\w+|/))`", PAGE)
        self.assertGreater(len(paths), 80)
        roots = [ROOT, ROOT / "src", ROOT / "src" / "compiler", ROOT / "src" / "compiler" / "opt"]
        self.assertEqual([path for path in paths if not any((root / path).exists() for root in roots)], [])

    def test_every_command_shows_something(self):
        shutil.copytree(ROOT / "docs" / "examples", self.folder, dirs_exist_ok=True)
        commands = re.findall(r"^\| (\d[^|]*) \|.* \| `([^`]*)` \|$", PAGE, re.MULTILINE)
        self.assertGreater(len(commands), 35)
        self.assertLessEqual(TOPICS.keys(), {section for section, _ in commands})
        for section, command in commands:
            with self.subTest(command):
                done = self.quadc(*command.split())
                if section in TOPICS:
                    self.assertRegex(done.stdout + done.stderr, TOPICS[section])
                if re.search("--trace|--print-after|--remarks|--stats", command):
                    self.assertTrue(done.stderr)
                else:
                    self.assertTrue(done.stdout or (self.folder / command.split()[-1]).stat().st_size)

    def test_the_example_language_runs(self):
        example = ROOT / "docs" / "examples" / "calendar"
        for date, day in (("1 1", 1), ("3 1", 60), ("12 31", 365), ("13 1", 0)):
            done = self.quadc("run", "--grammar", example / "calendar.y", example / "days.cal", "-O1", stdin=date)
            self.assertEqual(done.stdout, f"{day}\n")
