"""The programs of tests/programs, and those of docs/examples that state an expected result.

A program states it in comments, one a line:

    lang: buaa2024         where the suffix does not tell
    input: 3 4             a line of standard input
    output: 7              a line of standard output
    status: 3              the exit status, if it is not 0
    except: mm riscv32     the targets that must refuse it

Set ONLY to a part of a name to get fewer programs.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT

SUFFIXES = {".sy", ".c", ".min", ".tny", ".pl0", ".cm", ".quads", ".koopa"}
COMMENT = re.compile(r"^(?:(?://|#) (.*?)|\{ (.*) \}|/\* (.*) \*/)\r?$", re.MULTILINE)
STATEMENT = re.compile(r"^(lang|input|output|status|except):(?: (.*))?$", re.MULTILINE)


@dataclass
class Program:
    path: Path
    stated: list[tuple[str, str]]

    def lines(self, key: str) -> list[str]:
        return [value for name, value in self.stated if name == key]

    @property
    def options(self) -> list[str]:
        return [f"--lang={language}" for language in self.lines("lang")]

    @property
    def stdin(self) -> str:
        return "".join(line + "\n" for line in self.lines("input"))

    @property
    def status(self) -> int:
        return int((self.lines("status") or ["0"])[0])

    def suits(self, target: str) -> bool:
        return target not in " ".join(self.lines("except")).split()


def programs() -> list[Program]:
    found = []
    for path in sorted([*(ROOT / "tests/programs").rglob("*"), *(ROOT / "docs/examples").glob("*")]):
        if path.suffix in SUFFIXES and os.environ.get("ONLY", "") in path.name:
            comments = "\n".join(map("".join, COMMENT.findall(path.read_text(errors="replace"))))
            program = Program(path, STATEMENT.findall(comments))
            if program.stated or "docs" not in path.relative_to(ROOT).parts:
                found.append(program)
    return found
