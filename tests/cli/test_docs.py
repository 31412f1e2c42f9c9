"""Runs the commands that the manual shows, and follows its links.

In a `console` block, a line that starts with `$ ` is a command, and the lines under it are what it prints on both
streams. A line `...` stands for any lines. A command with nothing under it may print anything, but must succeed.
A page's commands run in order, in a folder that has copies of docs/ and grammar/.

Two kinds of block change that folder, in their turn. A `text` block whose first line is `// FILE` is saved as that
file. A `diff` block edits the file that its first line names, as `--- FILE`. Lines `...` separate its hunks, and the
old lines of each hunk must occur exactly once in the file.

A translation must have the same blocks as its original, so its commands are not run again.
"""

import os
import re
import shutil
import subprocess

from harness import QUADC, ROOT, QuadcTest, skip_if_tool_is_missing, with_on_path

PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])
TRANSLATIONS = {page: ROOT / "docs" / page.name for page in (ROOT / "docs" / "zh-CN").glob("*.md")}
TRANSLATIONS[ROOT / "README.zh-CN.md"] = ROOT / "README.md"
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?!https?:)([^)#\s]+)[^)]*\)")


def blocks(page):
    for indentation, kind, block in BLOCK.findall(page.read_text()):
        yield kind, re.sub(f"^{indentation}", "", block, flags=re.MULTILINE)


def untranslated_blocks(page):
    """The parts of the blocks that a translation keeps, which is everything but the comments after shell commands."""
    return [(kind, re.sub(r" +# .*", "", block) if kind == "sh" else block) for kind, block in blocks(page)]


def has_commands(page):
    return any(kind == "console" for kind, _ in blocks(page))


def side_of(hunk, mark):
    """The lines before the edit if the mark is '-', and after it if the mark is '+'. They begin at a line's start."""
    return "\n" + "".join(line[1:] + "\n" for line in hunk.splitlines() if line[:1] in ("", " ", mark))


def lines_of(text):
    return [line.rstrip() for line in text.strip("\n").splitlines()]


def pattern_for(shown):
    return "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in lines_of(shown))


class DocsTest(QuadcTest):
    def run_command(self, command, shown, folder):
        environment = with_on_path(QUADC.parent)
        done = subprocess.run(["bash", "-c", command], cwd=folder, env=environment, input="", timeout=300,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        skip_if_tool_is_missing(done.stdout)
        printed = "".join(line + "\n" for line in lines_of(done.stdout))
        if shown.strip():
            self.assertTrue(re.fullmatch(pattern_for(shown), printed), f"shown:\n{shown}printed:\n{printed}")
        else:
            self.assertEqual(done.returncode, 0, printed)

    def apply_edit(self, block, folder):
        self.assertRegex(block, r"\A--- \S+\n(([-+ ].*|\.\.\.|)\n)+\Z")
        heading, hunks = block.split("\n", 1)
        file = folder / heading.removeprefix("--- ")
        text = "\n" + file.read_text()
        for hunk in re.split(r"^\.\.\.\n", hunks, flags=re.MULTILINE):
            old = side_of(hunk, "-")
            self.assertEqual(text.count(old), 1, f"{file.name} must have these lines once:{old}")
            text = text.replace(old, side_of(hunk, "+"))
        file.write_text(text[1:])

    def run_page(self, page):
        folder = self.folder / page.relative_to(ROOT)
        for name in ("docs", "grammar"):
            shutil.copytree(ROOT / name, folder / name)
        shutil.copy(ROOT / "Makefile.inc", folder)
        for kind, block in blocks(page):
            if kind == "console":
                for command, shown in COMMAND.findall(block):
                    with self.subTest(page=page.name, command=command):
                        self.run_command(command, shown, folder)
            elif kind == "diff":
                with self.subTest(page=page.name, edit=block):
                    self.apply_edit(block, folder)
            elif kind == "text" and (named := re.match(r"// (\S+)\n", block)):
                (folder / named[1]).write_text(block)

    def test_commands_do_what_is_shown(self):
        originals = [page for page in PAGES if page not in TRANSLATIONS]
        pages = [page for page in originals if has_commands(page) and os.environ.get("ONLY", "") in str(page)]
        self.assertTrue(pages)
        for page in pages:
            self.run_page(page)

    def test_translations_have_the_commands_of_their_originals(self):
        self.assertIn(ROOT / "docs" / "tutorial.md", TRANSLATIONS.values())
        for translation, original in TRANSLATIONS.items():
            with self.subTest(page=translation.name):
                self.assertEqual(untranslated_blocks(translation), untranslated_blocks(original))

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
            for target in LINK.findall(prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")

    def test_the_readmes_list_every_page(self):
        for readme in ROOT.glob("README*.md"):
            for page in (ROOT / "docs").glob("*.md"):
                link = rf"\(docs/(zh-CN/)?{re.escape(page.name)}\)"
                self.assertTrue(re.search(link, readme.read_text()), f"{readme.name} does not list {page.name}")
