"""Holds the tour of the code to the code: its files exist, and the commands beside the textbook's sections work."""

import re
import shutil

from harness import ROOT, QuadcTest

PAGE = (ROOT / "docs" / "architecture.md").read_text()


class ArchitecturePageTest(QuadcTest):
    def test_every_file_exists(self):
        paths = re.findall(r"`(\w+/[\w./]*(?:\.\w+|/))`", PAGE)
        self.assertGreater(len(paths), 80)
        roots = [ROOT, ROOT / "src", ROOT / "src" / "compiler", ROOT / "src" / "compiler" / "opt"]
        self.assertEqual([path for path in paths if not any((root / path).exists() for root in roots)], [])

    def test_every_command_shows_something(self):
        shutil.copytree(ROOT / "docs" / "examples", self.folder, dirs_exist_ok=True)
        commands = re.findall(r"^\| \d.* \| `([^`]*)` \|$", PAGE, re.MULTILINE)
        self.assertGreater(len(commands), 35)
        for command in commands:
            with self.subTest(command):
                done = self.quadc(*command.split())
                if re.search("--trace|--print-after|--remarks", command):
                    self.assertTrue(done.stderr)
                else:
                    self.assertTrue(done.stdout or (self.folder / command.split()[-1]).stat().st_size)
