"""Comparisons with the course's MARS, which is not in any package. They need MARS_JAR to name it."""

import re
import unittest

import test_awkward_names
import test_mips_simulator as simulator
from real_tools import MARS_JAR, on_mars


@unittest.skipUnless(MARS_JAR, "MARS_JAR does not name the course's 2025 MARS")
class MarsTest(test_awkward_names.AwkwardTest):
    def test_awkward_names_strings_and_comments(self):
        for code, expected in self.compiled("mips", "a.s"):
            self.assertEqual(on_mars(code), expected)

    def test_our_simulator_gives_the_same_output_and_cost(self):
        forms = simulator.COMMON_FORMS.rstrip() + simulator.MARS_FORMS
        code = self.write("code.s", simulator.random_program(forms, 7))
        ours = self.quadc("run", code, "--stats")
        self.assertEqual(ours.stdout, on_mars(code))
        theirs = re.search(r"Final ?Cycle\D*([\d.]+)", (self.folder / "InstructionStatistics.txt").read_text())
        self.assertIn(f"FinalCycle: {float(theirs[1]):.0f}\n", ours.stderr)
