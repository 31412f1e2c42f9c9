"""The judge must catch ten classic faults on 200 generated programs, and the reducer must shrink what it finds.

Only one fault of each stage is shrunk here. `scripts/bench planted_faults` shrinks all ten, from longer programs.
"""

import json
import re
import shlex
import sys

import faulty_compiler
import faulty_names_and_lines
from harness import QUADC, QUADC_WORD, QuadcTest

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
        honest = f"{QUADC_WORD} --lang buaa2025 --target {target} {{input}} -o {{output}}"
        self.quadc("judge", fault, "--compiler", honest, *rules)

    def test_each_fault_is_caught(self):
        self.quadc("generate", "--lang", "buaa2025", "--count", 200, "--size", 40, "-o", "tests")
        for fault in faulty_compiler.FAULTS:
            with self.subTest(fault):
                compiler, name = self.catch(fault)
                if fault in REDUCED:
                    self.reduce(fault, compiler, name)


class LocatedFaultTest(QuadcTest):
    """Faults that only varied names and layout can show. The report must also say where each one lies."""

    def failures(self, fault, stage, *kind):
        """Each failing program's lines and its report, among up to 200 programs that are made a few at a time."""
        words = [sys.executable, "-IS", faulty_names_and_lines.__file__, str(QUADC), fault, stage]
        for seed in range(1, 200, 10):
            self.quadc("generate", "--lang", "buaa2025", "--seed", seed, "--count", 10, "--size", 40, *kind, "-o", seed)
            done = self.quadc("judge", seed, "--course", 2025, "--stage", stage, "--compiler", shlex.join(words),
                              "--no-cost", "--json", "-", status=None)
            for case in json.loads(done.stdout)["cases"]:
                if case["verdict"] != "passed":
                    program = self.folder / str(seed) / case["name"] / "testfile.txt"
                    yield program.read_bytes().decode().split("\n"), case["detail"]
        self.fail("the fault was not caught")

    def test_a_label_that_collides_with_a_functions_name(self):
        for lines, detail in self.failures("colliding_labels", "mips", "--layout", "course"):
            # A function may also be named like an instruction, which is another fault of the same compiler.
            if label := re.search(r"mips.txt:\d+:1: error: .*\n *\d+ \| (L\d+):", detail):
                self.assertRegex("\n".join(lines), rf"\b{label[1]}\s*\(")
                return

    def test_a_scanner_that_mishandles_a_star_before_the_end_of_a_comment(self):
        for lines, detail in self.failures("star_skips_a_character", "lexer", "--layout", "course"):
            place = re.search(r"token is at column (\d+) of line (\d+) of the program", detail)
            self.assertTrue(place, detail)
            before = "\n".join([*lines[:int(place[2]) - 1], lines[int(place[2]) - 1][:int(place[1]) - 1]])
            if re.search(r"/\*\*\*/\s*\Z", before):  # the report names the first token after that comment
                return

    def test_a_line_counter_that_is_wrong_after_crlf(self):
        lines, detail = next(self.failures("carriage_return_ends_a_line", "symbol", "--errors"))
        expected, got = (int(re.search(rf"{word} \| (\d+)", detail)[1]) for word in ("expected", "got"))
        self.assertTrue(lines[0].endswith("\r"))
        self.assertEqual(got, 2 * expected - 1)
        self.assertIn(f"the expected error is on line {expected} of the program: {lines[expected - 1].split()[0]}",
                      detail)
