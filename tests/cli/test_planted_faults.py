"""The judge must catch ten classic faults on 200 generated programs, and the reducer must shrink what it finds.

Only one fault of each stage is shrunk here. `scripts/bench planted_faults` shrinks all ten, from longer programs.
"""

import json
import shlex
import sys

import faulty_compiler
from harness import QUADC, QuadcTest

SHARDS = 40
REDUCED = ["strict_comparison", "remainder_sign", "misplaced_argument"]


class PlantedFaultTest(QuadcTest):
    def catch(self, fault):
        """Judges a few programs at a time, and stops at the first that fails."""
        words = [sys.executable, "-IS", faulty_compiler.__file__, str(QUADC), fault]
        compiler = shlex.join(words) + " {input} {output}"
        for shard in range(1, SHARDS + 1):
            self.quadc("judge", "tests", "--compiler", compiler, "--target", faulty_compiler.target_of(fault),
                       "--shard", f"{shard}/{SHARDS}", "--no-cost", "--timeout", 60, "--max-steps", 5_000_000,
                       "--json", "results.json", status=None)
            for case in json.loads((self.folder / "results.json").read_text())["cases"]:
                if case["verdict"] != "passed":
                    self.assertNotIn(case["verdict"], ("compile error", "bad case"), case)
                    return compiler, case["name"]
        self.fail("the fault was not caught")

    def reduce(self, fault, compiler, name):
        """The small program must still fail with the fault, and pass without it."""
        target = faulty_compiler.target_of(fault)
        rules = ["--target", target, "--no-cost", "--max-steps", 5_000_000]
        self.quadc("judge", f"tests/{name}.sy", "--compiler", compiler, *rules, "--reduce", "-o", fault,
                   status=1, timeout=1000)
        small = (self.folder / fault / f"{name}.sy").read_text()
        self.assertLess(len(small.splitlines()), 25, small)  # usually under 20; the stack argument's takes 21
        self.quadc("judge", fault, "--compiler", compiler, *rules, status=1)
        honest = f"{shlex.quote(str(QUADC))} --lang buaa2025 --target {target} {{input}} -o {{output}}"
        self.quadc("judge", fault, "--compiler", honest, *rules)

    def test_each_fault_is_caught(self):
        self.quadc("generate", "--lang", "buaa2025", "--count", 200, "--size", 40, "-o", "tests")
        for fault in faulty_compiler.FAULTS:
            with self.subTest(fault):
                compiler, name = self.catch(fault)
                if fault in REDUCED:
                    self.reduce(fault, compiler, name)
