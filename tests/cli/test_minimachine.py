"""The MiniMachine's loader and simulator."""

import random
import re

from classic_tm import ARITHMETIC, JUMPS, ClassicMachine
from harness import ROOT, QuadcTest

FACTORIAL = (ROOT / "docs/examples/factorial.mm").read_text()


def numbered(*instructions):
    return "".join(f"{location}: {text}\n" for location, text in enumerate(instructions))


def random_program(generator):
    """Mostly stays inside its memories, and uses the program counter in every way."""
    def register():
        return 7 if generator.random() < 0.03 else generator.randrange(6)

    length = generator.randrange(10, 60)
    code = [f"LDC {number},{generator.choice([1, 2, 3, 9, -7, -1, 2**31 - 1, -2**31])}(0)" for number in range(6)]
    while len(code) < length:
        distance = generator.randrange(length) - len(code)
        code.append(generator.choice([
            f"{generator.choice(list(ARITHMETIC))} {register()},{register()},{register()}",
            f"{generator.choice(['LDA', 'LDC'])} {register()},{generator.randrange(-3, 30)}({register()})",
            f"{generator.choice(['LD', 'ST'])} {register()},{generator.randrange(9)}({generator.choice([6, 6, 7, 0])})",
            f"{generator.choice(list(JUMPS))} {register()},{distance}({generator.choice([7, 7, 7, 7, 6])})",
            f"LDA {generator.randrange(6)},{generator.randrange(-2, 3)}({generator.randrange(6)})",
            f"OUT {register()},0,0",
        ]))
    return numbered(*code, generator.choice(["LDA 7,6(6)", "LD 7,3(6)", "LDC 7,1024(0)", "HALT 0,0,0"]))


class MiniMachineTest(QuadcTest):
    def run_code(self, code, *words, **options):
        return self.quadc("run", self.write("code.mm", code), *words, **options)

    def test_counts_as_the_original_does(self):
        done = self.run_code(FACTORIAL, "--stats", stdin="7")
        self.assertEqual((done.stdout, done.stderr), ("5040\n", "instructions: 26\n"))

    def test_agrees_with_a_plain_machine_on_random_code(self):
        generator = random.Random(1)
        results = set()
        for _ in range(250):
            code, most = random_program(generator), generator.choice([37, 500, 5000])
            model = ClassicMachine(code)
            result = model.run(most)
            results.add(result)
            done = self.run_code(code, "--stats", "--max-steps", most, status=None)
            self.assertEqual(list(map(int, done.stdout.split())), model.output, code)
            self.assertIn(f"instructions: {model.steps}\n", done.stderr, code)
            self.assertIn({"OK": "still running", "Halted": ""}.get(result, result), done.stderr, code)
        self.assertEqual(len(results), 5)

    def test_loads_what_the_original_loads(self):
        code = ("* any order, the later line wins\n\n"
                "3: HALTX 0,0,0\n0002:OUT 1 , 0 , 0 remark\n1: LDC 1,99(0)\n1: LDA 1,1+2--3 ( 0\n0: LDC 0,-5,0\n")
        self.assertEqual(self.run_code(code).stdout, "1\n")

    def test_loads_files_as_people_save_them(self):
        for name, code in {
            "CRLF": FACTORIAL.replace("\n", "\r\n\r\n"),
            "tabs": re.sub(" +", "\t", FACTORIAL),
            "mark": "\ufeff" + FACTORIAL.rstrip(),
            "long lines": FACTORIAL.replace("\n", " 阶乘" * 200 + "\n"),
        }.items():
            with self.subTest(name):
                self.assertEqual(self.quadc("run", self.write("阶乘 1.TM", code), stdin="5\r\n").stdout, "120\n")

    def test_places_a_bad_line(self):
        for line, column, words in [
            ("1024: HALT 0,0,0", 1, "* memory CODE DATA"),
            ("-1: HALT 0,0,0", 1, "from 0 to 1023"),
            ("1 HALT 0,0,0", 3, "expected"),
            ("1: ldc 0,0(0)", 4, "did you mean 'LDC'"),
            ("1: ADD 0,8,0", 10, "from 0 to 7"),
            ("1: ADD 0,1(2)", 4, "three registers"),
            ("1: LDC 0,99999999999(0)", 10, "32 bits"),
            ("1: LDC 0，1(0)", 9, "full-width"),
        ]:
            with self.subTest(line):
                done = self.run_code(f"0: OUT 0,0,0\n{line}\n", status=1)
                self.assertRegex(done.stderr, f"code.mm:2:{column}: error: .*{re.escape(words)}")
                self.assertEqual(done.stdout, "")

    def test_names_the_instruction_that_faults(self):
        for instruction, words in [
            ("LD 1,1024(0)", "Data Memory Fault: address 1024 is outside 0 to 1023 (at 1: LD 1,1024(0))"),
            ("ST 1,-3(7)", "Data Memory Fault: address -1"),
            ("DIV 1,1,0", "Division by 0 (at 1: DIV 1,1,0)"),
            ("LDC 7,1024(0)", "Instruction Memory Fault: location 1024"),
            ("IN 0,0,0", "no number to read"),
        ]:
            with self.subTest(instruction):
                done = self.run_code(numbered("OUT 0,0,0", instruction), stdin="x", status=1)
                self.assertRegex(done.stderr, f"code.mm:2:4: error: .*{re.escape(words)}")
                self.assertEqual(done.stdout, "0\n")

    def test_extensions(self):
        code = numbered("LD 0,0(0)", "OUT 0,0,0", "INC 1,0,0", "OUTC 1,0,0", "INC 1,0,0", "HALT 1,1,0")
        self.assertEqual(self.run_code("* memory 6 5000\n" + code, stdin="A", status=255).stdout, "4999\nA")
        self.run_code(numbered("LDC 1,9(0)", "HALT 1,1,1"), status=0)
        self.assertIn("memories may have", self.run_code("* memory 1 999999999999\n" + code, status=1).stderr)

    def test_profile_counts_each_line(self):
        report = self.run_code(FACTORIAL, "--profile", stdin="7").stderr
        self.assertRegex(report, r"\n +7 +26\.9% +\d+ \| 3: +MUL")
