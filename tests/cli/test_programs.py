"""Runs each sample program on every target and at every level. sample_programs.py says how to write one.

Set TARGETS to a list of targets to run fewer.
"""

import os
import unittest

from harness import QuadcTest
from real_tools import on_spim
from sample_programs import programs

TARGETS = os.environ.get("TARGETS", "quads mm mips riscv32 riscv64 llvm koopa").split()
LEVELS = ("-O0", "-O1", "-O2")


class ProgramTest(QuadcTest):
    def check(self, program, output):
        self.assertEqual([line.rstrip() for line in output.splitlines()], program.lines("output"))

    def run_and_check(self, program, *words):
        self.check(program, self.quadc("run", *words, stdin=program.stdin, status=program.status).stdout)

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

    @unittest.skipUnless("mips" in TARGETS, "TARGETS leaves out mips")
    def test_spim_runs_the_mips_code(self):
        for program in programs():
            for level in ("-O0", "-O2"):
                with self.subTest(program=program.path.name, level=level):
                    self.quadc(program.path, *program.options, level, "--target=mips", "-o", "code.s")
                    self.check(program, on_spim(self.folder / "code.s", program.stdin, program.status))
