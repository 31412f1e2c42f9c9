"""Louden's TM written plainly, as an independent judge of the simulator and of compiled code."""

import operator
import re

from integers import quotient, wrap

WORDS = 1024
JUMPS = {"JLT": operator.lt, "JLE": operator.le, "JGT": operator.gt, "JGE": operator.ge, "JEQ": operator.eq,
         "JNE": operator.ne}
LINE = re.compile(r" *(\d+): *([A-Z]+) +([0-7]),(-?\d+)[,(]([0-7])")
ARITHMETIC = {"ADD": operator.add, "SUB": operator.sub, "MUL": operator.mul, "DIV": quotient}


class ClassicMachine:
    def __init__(self, text, numbers=()):
        self.code = [("HALT", 0, 0, 0)] * WORDS
        for line in text.splitlines():
            assert len(line) <= 118, f"the original cannot load a line as long as {line!r}"
            if not line.startswith("*"):
                location, opcode, *operands = LINE.match(line).groups()
                self.code[int(location)] = (opcode, *map(int, operands))
        self.registers = [0] * 8
        self.data = [WORDS - 1] + [0] * (WORDS - 1)
        self.input = iter(numbers)
        self.output = []
        self.steps = 0

    def run(self, most_steps=5_000_000):
        """Returns the original's word for why it stopped."""
        result = "OK"
        while result == "OK" and self.steps < most_steps:
            result = self.step()
        return result

    def step(self):
        registers = self.registers
        self.steps += 1
        if not 0 <= registers[7] < WORDS:
            return "Instruction Memory Fault"
        opcode, r, s, t = self.code[registers[7]]
        registers[7] += 1
        address = wrap(s + registers[t])
        if opcode in ("LD", "ST") and not 0 <= address < WORDS:
            return "Data Memory Fault"
        if opcode == "DIV" and registers[t] == 0:
            return "Division by 0"
        if opcode == "HALT":
            return "Halted"
        if opcode in ARITHMETIC:
            registers[r] = wrap(ARITHMETIC[opcode](registers[s], registers[t]))
        elif opcode in JUMPS:
            registers[7] = address if JUMPS[opcode](registers[r], 0) else registers[7]
        elif opcode == "ST":
            self.data[address] = registers[r]
        elif opcode == "OUT":
            self.output.append(registers[r])
        elif opcode == "IN":
            registers[r] = next(self.input)
        else:
            registers[r] = self.data[address] if opcode == "LD" else {"LDA": address, "LDC": s}[opcode]
        return "OK"
