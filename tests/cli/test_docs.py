"""Runs the commands that the manual shows, and follows its links.

In a `console` block, a line that starts with `$ ` is a command, and the lines under it are what it prints on both
streams. A line `...` stands for any lines. A command with nothing under it may print anything, but must succeed.
A page's commands run in order, in a folder that has copies of docs/ and grammar/.
"""

import os
import re
import shutil
import subprocess

from harness import QUADC, ROOT, QuadcTest

PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])
CONSOLE_BLOCK = re.compile(r"^( *)```console\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#\s]+)[^)]*\)")


def commands(page):
    for indentation, block in CONSOLE_BLOCK.findall(page.read_text()):
        yield from COMMAND.findall(re.sub(f"^{indentation}", "", block, flags=re.MULTILINE))


def lines_of(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


def pattern_for(shown):
    return "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in lines_of(shown))


class DocsTest(QuadcTest):
    def run_page(self, page):
        folder = self.folder / page.relative_to(ROOT)
        for name in ("docs", "grammar"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "Makefile.inc", folder)
        environment = {**os.environ, "PATH": f"{QUADC.parent}{os.pathsep}{os.environ['PATH']}"}
        for command, shown in commands(page):
            with self.subTest(page=page.name, command=command):
                done = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, input="", timeout=300,
                                      stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
                printed = "".join(line + "\n" for line in lines_of(done.stdout))
                if shown.strip():
                    self.assertTrue(re.fullmatch(pattern_for(shown), printed), f"shown:\n{shown}printed:\n{printed}")
                else:
                    self.assertEqual(done.returncode, 0, printed)

    def test_commands_do_what_is_shown(self):
        pages = [page for page in PAGES if any(commands(page)) and os.environ.get("ONLY", "") in str(page)]
        self.assertTrue(pages)
        for page in pages:
            self.run_page(page)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
            for target in LINK.findall(prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")

    def test_the_readmes_list_every_page(self):
        for readme in ROOT.glob("README*.md"):
            for page in (ROOT / "docs").glob("*.md"):
                self.assertIn(f"(docs/{page.name})", readme.read_text(), readme.name)
