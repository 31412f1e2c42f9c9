"""Random quadruples of kinds that no front end writes, aimed at the conditions on which the back end relies.

Variables are reassigned between the parts of an instruction pattern, a result is often one of its own operands, flow
may be irreducible, constants lie at the limits of the immediate operands, and more values are live than registers.
"""

import random

from integers import INT_MAX, INT_MIN

LIMITS = [0, 1, 2, 3, 7, 31, 32, 255, 256, 2047, 2048, 4096, 32767, 32768, 65535, 65536, 2**20, 2**30, 1431655766,
          1840700269, 2**31 - 2048, INT_MAX - 1, INT_MAX]
CONSTANTS = [INT_MIN, *LIMITS, *(-limit for limit in LIMITS)]
ORDERS = ["==", "!=", "<", "<=", ">", ">="]
RELATIONS = [*ORDERS, "<u", "<=u", ">u", ">=u"]
FLOATS = ["0.0", "-0.0", "1.5", "-3.25", "1e30", "0f7FC00000"]
OBJECT_SIZES = [4, 16, 500, 520, 8200, 17000]

HEADING = """extern void $putint(i32)
extern void $putch(i32)
extern i32 $getint()
global i32 @small[4] = [1, 2, 3, 4]
global i32 @large[17000] = [5, 6, 16999: 7]
global i8 @bytes[9] = [200, 1]
global i32 @fuel[1]
"""


class FunctionWriter:
    def __init__(self, chance: random.Random, name: str, callees: dict[str, list[str]], has_floats: bool) -> None:
        self.chance, self.name, self.callees = chance, name, callees
        self.integers = [f"v{n}" for n in range(chance.choice([2, 4, 8, 32]))]
        self.floats = [f"f{n}" for n in range(chance.choice([0, 2, 3, 20]) if has_floats else 0)]
        everything = self.integers + self.floats
        self.parameters = chance.sample(everything, min(len(everything), chance.choice([1, 3, 9, 22])))
        self.local_size = chance.choice([0] * 6 + OBJECT_SIZES)
        self.temp_count = 0

    def temp(self) -> str:
        self.temp_count += 1
        return f"t{self.temp_count}"

    def variable(self) -> str:
        return self.chance.choice(self.integers)

    def value(self) -> str:
        return self.variable() if self.chance.random() < 0.7 else str(self.chance.choice(CONSTANTS))

    def float_value(self) -> str:
        return self.chance.choice(self.floats + FLOATS)

    def disturbance(self) -> str:
        """Often nothing. Otherwise it may change an operand of the pattern that it interrupts."""
        return self.chance.choice(["", "", "", f"(+, {self.variable()}, 77, {self.variable()})"])

    def arithmetic(self) -> str:
        op = self.chance.choice(["+", "-", "*", "&", "|", "^", "<<", ">>", ">>>", "*hi", *RELATIONS])
        t, into = self.temp(), self.variable()
        return f"({op}, {self.value()}, {self.value()}, {t}) {self.disturbance()} (+, {t}, {self.value()}, {into})"

    def division(self) -> str:
        divisor = self.chance.choice([constant for constant in CONSTANTS if constant] + [2**n for n in range(31)])
        return f"({self.chance.choice('/%')}, {self.variable()}, {divisor}, {self.variable()})"

    def quotient_pattern(self) -> str:
        x, high, total, shifted, sign = self.variable(), self.temp(), self.temp(), self.temp(), self.temp()
        addition = self.chance.choice([f"(+, {high}, {x}, {total})", f"(+, {self.value()}, {high}, {total})", ""])
        return (f"(*hi, {x}, {self.chance.choice(CONSTANTS)}, {high}) {self.disturbance()} {addition} "
                f"(>>, {total if addition else high}, {self.chance.choice([0, 1, 5, 31, 32])}, {shifted}) "
                f"(>>, {x}, 31, {sign}) {self.disturbance()} (-, {shifted}, {sign}, {self.variable()})")

    def test(self, prefix: str, result: str) -> str:
        if self.floats and self.chance.random() < 0.3:
            return f"({prefix}{self.chance.choice(ORDERS)}.f32, {self.float_value()}, {self.float_value()}, {result})"
        return f"({prefix}{self.chance.choice(RELATIONS)}, {self.value()}, {self.value()}, {result})"

    def choice(self) -> str:
        t = self.temp()
        start = self.chance.choice([self.test("", t), f"(^, {self.value()}, {self.value()}, {t})"]) + self.disturbance()
        if self.floats and self.chance.random() < 0.3:
            into = self.chance.choice(self.floats)
            return f"{start} (select.f32, {t}, [{self.float_value()}, {self.float_value()}], {into})"
        return f"{start} (select, {t}, [{self.value()}, {self.value()}], {self.variable()})"

    def access(self) -> str:
        objects = [("@small", 4, ""), ("@large", 17000, ""), ("@bytes", 9, ".i8")]
        base, size, kind = self.chance.choice(objects + [("&own", self.local_size, "")] * 3 * bool(self.local_size))
        start = self.chance.choice([0, size - 4])  # only the two ends of the local are ever cleared
        addend = self.chance.choice([0, 1, -1, 511, 512, -8192, 8192, 2**20, -2**20, 2**20 + 1, INT_MAX])
        low, far, index, pointer = (self.temp() for _ in range(4))
        into = self.variable()
        use = self.chance.choice([f"(=[]{kind}, {pointer}, {index}, {into})",
                                  f"([]={kind}, {pointer}, {index}, {self.value()})"])
        return (f"(&, {self.variable()}, 3, {low}) (-, {low}, {addend}, {far}) (&[]{kind}, {base}, {start}, {pointer}) "
                f"(+, {far}, {addend}, {index}) {self.chance.choice(['', '', f'(=, 9, _, {far})'])} {use}")

    def float_arithmetic(self) -> str:
        if not self.floats:
            return f"(=, {self.value()}, _, {self.variable()})"
        into, op = self.chance.choice(self.floats), self.chance.choice("+-*")
        return self.chance.choice([f"({op}.f32, {self.float_value()}, {self.float_value()}, {into})",
                                   f"(itof, {self.value()}, _, {into})", f"(=.f32, {self.float_value()}, _, {into})"])

    def exchange(self) -> str:
        a, b, t = self.variable(), self.variable(), self.temp()
        return f"(+, {a}, {self.chance.choice([0, 1])}, {t}) (=, {b}, _, {a}) {self.disturbance()} (=, {t}, _, {b})"

    def call(self) -> str:
        if not self.callees:
            return ""
        name = self.chance.choice(list(self.callees))
        arguments = [self.float_value() if each[0] == "f" else self.value() for each in self.callees[name]]
        return f"(call, @{name}, [{', '.join(arguments)}], {self.integers[0]})"

    def output(self) -> str:
        return f"(call, $putint, [{self.variable()}], _) (call, $putch, [32], _)"

    def statements(self) -> str:
        kinds = [self.arithmetic, self.division, self.quotient_pattern, self.choice, self.access, self.exchange,
                 self.float_arithmetic, self.call, self.output]
        chosen = self.chance.choices(kinds, [5, 2, 2, 3, 4, 3, 3, 1, 0.5], k=self.chance.randrange(6))
        return "\n".join(kind() for kind in chosen)

    def jump(self, block: int, count: int) -> str:
        """A jump backward uses fuel, so that the program ends."""
        target, t = self.chance.randrange(count + 1), self.temp()
        if target > block:
            return self.test("j", f"L{target + 1}")
        return (f"(=[], @fuel, 0, {t}) (j<=, {t}, 0, L{block + 2}) (-, {t}, 1, {t}) ([]=, @fuel, 0, {t}) "
                + self.test("j", f"L{target + 1}"))

    def checksum(self) -> str:
        lines = [f"(*, v0, 31, v0) (+, v0, {name}, v0)" for name in self.integers[1:]]
        for name in self.floats:  # the bits of a NaN differ from one machine to another
            bits, is_number = self.temp(), self.temp()
            lines.append(f"(cast, {name}, _, {bits}) (==.f32, {name}, {name}, {is_number}) "
                         f"(*, {bits}, {is_number}, {bits}) (*, v0, 31, v0) (+, v0, {bits}, v0)")
        return "\n".join(lines)

    def text(self) -> str:
        typed = ", ".join(f"{'f32' if name[0] == 'f' else 'i32'} {name}" for name in self.parameters)
        lines = [f"function i32 @{self.name}({typed}) {{"]
        if self.local_size:
            lines.append(f"local i32 &own[{self.local_size}]")
            lines += [f"([]=, &own, {end + n}, 0)" for end in (0, self.local_size - 4) for n in range(4)]
        lines += [f"(=, {self.chance.choice(CONSTANTS)}, _, {v})" for v in self.integers if v not in self.parameters]
        lines += [f"(=.f32, {self.chance.choice(FLOATS)}, _, {f})" for f in self.floats if f not in self.parameters]
        count = self.chance.choice([1, 3, 8])
        for block in range(count):
            lines += [f"L{block + 1}:", self.statements(), self.jump(block, count)]
            if self.chance.random() < 0.15:
                lines.append(f"{self.call()} (ret, v0, _, _)")
        lines += [f"L{count + 1}:", self.checksum(), self.chance.choice(["", self.call()]), "(ret, v0, _, _)", "}"]
        return "\n".join(lines)


def random_program(seed: int, has_floats: bool, function_count: int = 8) -> tuple[str, str]:
    """A program and its input. Each function may call the two before it, and `main` calls them all."""
    chance = random.Random(seed)
    signatures: dict[str, list[str]] = {}
    functions, calls, numbers = [], [], []
    for index in range(function_count):
        writer = FunctionWriter(chance, f"g{index}", dict(list(signatures.items())[-2:]), has_floats)
        functions.append(writer.text())
        signatures[writer.name] = writer.parameters
        for _ in range(3):
            numbers += chance.choices(CONSTANTS, k=2)
            arguments = [chance.choice(FLOATS if name[0] == "f" else ["a", "b"]) for name in writer.parameters]
            calls.append("([]=, @fuel, 0, 12) (call, $getint, [], a) (call, $getint, [], b) "
                         f"(call, @{writer.name}, [{', '.join(arguments)}], r) "
                         "(call, $putint, [r], _) (call, $putch, [10], _)")
    text = "\n".join([HEADING, *functions, "function i32 @main() {", *calls, "(ret, 0, _, _)", "}\n"])
    return text, "".join(f"{number}\n" for number in numbers)
