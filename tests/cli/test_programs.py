"""Runs every program in tests/programs and docs/examples that states an expectation, on every target and level.

A program states it in comments, one a line:

    lang: buaa2024         where the suffix does not tell
    input: 3 4             a line of standard input
    output: 7              a line of standard output
    status: 3              the exit status, if it is not 0
    except: mm riscv32     the targets that must refuse it

Set ONLY to a part of a name, or TARGETS to a list of targets, to run fewer.
"""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness import ROOT, QuadcTest

TARGETS = os.environ.get("TARGETS", "quads mm mips riscv32 riscv64 llvm koopa").split()
LEVELS = ("-O0", "-O1", "-O2")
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


class ProgramTest(QuadcTest):
    def check(self, program, output, status):
        self.assertEqual([line.rstrip() for line in output.splitlines()], program.lines("output"))
        self.assertEqual(status, program.status)

    def run_and_check(self, program, *words):
        done = self.quadc("run", *words, stdin=program.stdin, status=program.status)
        self.check(program, done.stdout, done.returncode)

    def test_every_program_states_an_expectation(self):
        self.assertTrue(programs())
        for program in programs():
            self.assertTrue(program.lines("output") or program.lines("status"), program.path)

    def test_every_target_and_level(self):
        for program in programs():
            for target in TARGETS:
                words = [program.path, *program.options, "--target", target, "--verify"]
                if not program.suits(target):
                    with self.subTest(program=program.path.name, target=target):
                        self.assertIn(f"error: the target {target} ", self.quadc("run", *words, status=1).stderr)
                    continue
                for level in LEVELS:
                    with self.subTest(program=program.path.name, target=target, level=level):
                        self.run_and_check(program, *words, level)

    def test_printed_quadruples_read_back(self):
        for program in programs():
            for level in LEVELS:
                with self.subTest(program=program.path.name, level=level):
                    text = self.quadc(program.path, *program.options, level, "--target=quads", "-o", "-").stdout
                    path = self.write("printed.quads", text)
                    self.assertEqual(self.quadc(path, "--emit", "quads").stdout, text)
                    self.run_and_check(program, path)

    def test_spim_runs_the_mips_code(self):
        for program in programs() if "mips" in TARGETS else []:
            for level in ("-O0", "-O2"):
                with self.subTest(program=program.path.name, level=level):
                    self.quadc(program.path, *program.options, level, "--target=mips", "-o", "code.s")
                    room = ["-stext", "4000000", "-sdata", "8000000", "-ldata", "16000000", "-lstack", "16000000"]
                    done = subprocess.run(["spim", *room, "-file", self.folder / "code.s"], input=program.stdin,
                                          capture_output=True, text=True, timeout=120)
                    self.check(program, done.stdout.split("Loaded: ", 1)[1].split("\n", 1)[1], done.returncode)
