"""Writes random quadruples whose loops and stores can be vectorised, or nearly can.

They reach what SysY cannot express, or the optimiser would rewrite first: counters that wrap, pointers that step,
unsigned tests, shifts, the bits of a NaN, and words that are not aligned. The same seed gives the same program.
"""

import random
from collections.abc import Sequence

from integers import INT_MAX, INT_MIN
from program_text import input_of_cases

SIGNED = ["<", "<=", ">", ">=", "==", "!="]
RELATIONS = [*SIGNED, "<u", ">=u"]

# `p` and `q` point into the arrays of integers, and `g` and `h` into the array of floats. `q` is `m` elements after `p`
# in half of the functions, and `h` is always `m` elements after `g`. A counter may start at `first`.
FUNCTION = """export function void @work{number}(ptr p, ptr q, ptr g, ptr h, i32 n, i32 m, i32 first) {{
L0:
    (*, m, 1000, s) (neg, n, _, t) (=, first, _, u)
    (=, 1, _, x0) (=, 2, _, x1) (=, 3, _, x2) (itof, m, _, y0) (=.f32, 0.5, _, y1) (|, m, 1, odd)
{code}
    (ret, _, _, _)
}}
"""

PROGRAM = """extern i32 $getint()
extern void $putint(i32)
extern void $putch(i32)
global i32 @a[128]
global i32 @b[128]
global f32 @f[128]
const i32 @integers[8] = [0, -1, 1, 7, -8, -2147483648, 2147483647, -2147483647]
const f32 @floats[16] = [0.0, 0f80000000, 0f7F800000, 0fFF800000, 0fFFC00001, 0f7F800001, 0f00000001, 0f7F7FFFFF,
                         1.0, -1.0, 0.1, 3.0, 16777216.0, -2.5, 0.7, 100.0]
function void @print(i32 x) {{
L0:
    (call, $putint, [x], _) (call, $putch, [32], _) (ret, _, _, _)
}}
function void @fill(i32 seed) {{
L0:
    (=, 0, _, i) (j, _, _, L1)
L1:
    (*, seed, 1103515245, seed) (+, seed, 12345, seed) ([]=, @a, i, seed)
    (>>>, seed, 29, k) (=[], @integers, k, x) ([]=, @b, i, x)
    (>>>, seed, 28, k) (=[].f32, @floats, k, y) ([]=.f32, @f, i, y)
    (+, i, 1, i) (j<, i, 128, L1) (j, _, _, L2)
L2:
    (ret, _, _, _)
}}
function void @print_hash() {{
L0:
    (=, 0, _, i) (=, 0, _, hash) (j, _, _, L1)
L1:
    (=[], @a, i, x) (+, hash, x, hash) (*, hash, 31, hash) (=[], @b, i, x) (+, hash, x, hash) (*, hash, 37, hash)
    (=[].f32, @f, i, y) (cast, y, _, x) (+, hash, x, hash) (>>>, hash, 15, x) (^, hash, x, hash)
    (+, i, 1, i) (j<, i, 128, L1) (j, _, _, L2)
L2:
    (call, @print, [hash], _) (call, $putch, [10], _) (ret, _, _, _)
}}
{functions}export function i32 @main() {{
L0:
    (call, $getint, [], cases) (j, _, _, L1)
L1:
    (call, $getint, [], n) (call, $getint, [], m) (call, $getint, [], first)
    (&[], @a, 64, p) (&[], p, m, in_a) (&[], @b, 64, in_b) (&[].f32, @f, 64, g) (&[].f32, g, m, h)
{calls}
    (-, cases, 1, cases) (j>, cases, 0, L1) (j, _, _, L2)
L2:
    (ret, 0, _, _)
}}
"""


def program_of(codes: Sequence[str]) -> str:
    """Runs each code for each `n`, `m` and `first` of the input, and prints a hash of the arrays after each run."""
    functions = "".join(FUNCTION.format(number=number, code=code) for number, code in enumerate(codes))
    calls = "\n".join(f"    (call, @fill, [cases], _) (call, @work{number}, [p, in_{'ab'[number % 2]}, g, h, n, m, "
                      "first], _) (call, @print_hash, [], _)" for number in range(len(codes)))
    return PROGRAM.format(functions=functions, calls=calls).replace(") (", ")\n    (")


def prints_of(names: Sequence[str]) -> str:
    return " ".join(f"(call, @print, [{name}], _)" for name in names)


def integer_operation(dice: random.Random, one: str, other: str, result: str) -> str:
    return dice.choice([
        f"({dice.choice(['+', '-', '*', '*hi', '&', '|', '^'])}, {one}, {other}, {result})",
        f"({dice.choice('+-*')}, {one}, {dice.choice([1, -1, 3, INT_MIN, 1000000007])}, {result})",
        f"({dice.choice(['<<', '>>', '>>>'])}, {one}, {dice.choice([0, 1, 5, 31, 31, 33, other])}, {result})",
        f"({dice.choice('/%')}, {one}, {dice.choice([2, 7, 16, INT_MAX, 2, 7, -1, 'odd'])}, {result})",
        f"({dice.choice(RELATIONS)}, {one}, {other}, {result})",
        f"(select, {one}, [{other}, m], {result})",
        f"({dice.choice(['neg', '='])}, {one}, _, {result})"])


def float_operation(dice: random.Random, one: str, other: str, integer: str, result: str) -> str:
    return dice.choice([
        *(f"({operator}.f32, {one}, {other}, {result})" for operator in "+-*/"),
        f"(neg.f32, {one}, _, {result})", f"(itof, {integer}, _, {result})",
        f"({dice.choice(SIGNED)}.f32, {one}, {other}, {result}_test) "
        f"(select.f32, {result}_test, [{one}, {other}], {result})"])


class LoopWriter:
    """One loop of about `n` iterations. `i` counts from `first`, `j` counts from 0, and `r` steps from `p`."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.direction = dice.choice([1, 1, -1])
        self.integers = ["i", "j", "m"]  # those that are ready in this iteration
        self.floats = ["1.5", "0f80000000"]

    def integer(self) -> str:
        return self.dice.choice(self.integers[-3:] * 8 + self.integers * 4 + ["x0", "s"])

    def real(self) -> str:
        return self.dice.choice(self.floats[-2:] * 10 + self.floats * 2 + ["y0"])

    def new_integer(self) -> str:
        self.integers.append(self.dice.choice(["x0", "x1", "x2"]))
        return self.integers[-1]

    def new_real(self) -> str:
        self.floats.append(self.dice.choice(["y0", "y1"]))
        return self.floats[-1]

    def access(self, operation: str, bases: str, value: str) -> str:
        base, offset = self.dice.choice(bases), self.dice.choice([0, 0, 0, 0, 1, -1, 3, -4, 7, 8, -8])
        if base == "r":
            return f"({operation}, r, {offset}, {value})"
        index = self.dice.choice(["(=, j, _, k)"] * 8 + ["(-, i, first, k)"] * 8 + ["(neg, j, _, k)"])
        return f"{index} (+, k, {offset}, k) ({operation}, {base}, k, {value})"

    def load(self) -> str:
        if self.dice.random() < 0.25:
            return self.dice.choice([f"(=[], q, {self.dice.choice([0, 12, -12])}, ", "(=[], p, m, ",
                                     "(&[].i8, p, m, byte) (=[], byte, 0, "]) + f"{self.new_integer()})"
        return self.access(self.dice.choice(["=[]"] * 20 + ["=[].i8"]), "pqqr", self.new_integer())

    def store(self) -> str:
        return self.access("[]=", "ppqr", self.integer())

    def arithmetic(self) -> str:
        return integer_operation(self.dice, self.integer(), self.integer(), self.new_integer())

    def on_floats(self) -> str:
        load = self.access("=[].f32", "gh", self.new_real())
        operation = float_operation(self.dice, self.real(), self.real(), self.integer(), self.new_real())
        return f"{load} {operation} {self.access('[]=.f32', 'gh', self.real())}"

    def reduction(self) -> str:
        name, value, relation = self.dice.choice("stu"), self.integer(), self.dice.choice(RELATIONS)
        compared, chosen = (", ".join(self.dice.sample([name, value], 2)) for _ in range(2))
        extreme = f"({relation}, {compared}, test) (select, test, [{chosen}], {name})"
        return self.dice.choice([
            f"(+, {compared}, {name})", f"(-, {name}, {value}, {name})", extreme, extreme, extreme,
            f"(+, {compared}, sum) (select, {self.integer()}, [sum, {name}], {name})",
            self.dice.choice([f"(-, {value}, {name}, {name})", f"(select, {value}, [{chosen}], {name})",
                              f"(+, {name}, {value}, x2) (=, x2, _, {name})", f"(=, {value}, _, {name})"])])

    def exit_test(self) -> str:
        below, at_most, above, at_least = ["<", "<=", ">", ">="] if self.direction > 0 else [">", ">=", "<", "<="]
        stays = self.dice.choice([
            f"{below}, i, end", f"{above}, end, i", f"{at_most}, i, last", f"{at_least}, last, i", "!=, i, end",
            f"{below}, j, span", "!=, left, 0", ">, left, 0", "!=.ptr, r, stop", f"{below}u, i, end"])
        leaves = self.dice.choice(["==, i, end", f"{at_least}, i, end", "==.ptr, stop, r", "<, left, 1"])
        return self.dice.choice([f"(j{stays}, L1) (j, _, _, L2)"] * 3 + [f"(j{leaves}, L2) (j, _, _, L1)"])

    def write(self) -> str:
        kinds = [self.load, self.store, self.store, self.arithmetic, self.arithmetic, self.on_floats, self.reduction,
                 self.reduction]
        body = [self.load(), *(self.dice.choice(kinds)() for _ in range(self.dice.choice([1, 2, 3, 4, 6])))]
        if self.dice.random() < 0.15:  # a long body gets fewer lanes
            body += [f"(^, {self.integers[-1]}, j, x1)", *["(*, x1, x1, x2) (-, x2, x1, x1)"] * 12, "([]=, p, j, x1)"]
        for step in (f"(+, i, {self.direction}, i)", f"(+, j, {self.direction}, j)", "(+, left, -1, left)",
                     f"(&[], r, {self.direction}, r)"):
            body.insert(self.dice.choice([len(body), self.dice.randrange(len(body))]), step)
        printed = self.dice.sample(["i", "j", "left", "moved", "x0", "x1", "x2"], self.dice.choice([0, 1, 2]))
        return f"""    (*, n, {self.direction}, span) (+, first, span, end) (-, end, {self.direction}, last)
    (=, first, _, i) (=, 0, _, j) (=, n, _, left) (=.ptr, p, _, r) (&[], p, span, stop) (j, _, _, L1)
L1:
    {" ".join(body)} {self.exit_test()}
L2:
    (dist, r, p, moved) {prints_of(["s", "t", "u", *printed])}"""


def repeated_twice(code: str) -> str:
    """Outside a loop, SSA form would give each assignment a temporary of its own, and none would be assigned again."""
    return f"""    (=, 2, _, left) (j, _, _, L1)
L1:
    {code} (-, left, 1, left) (j>, left, 0, L1) (j, _, _, L2)
L2:
    {prints_of(["s"])}"""


def neighbouring_stores(dice: random.Random) -> str:
    """Computes and stores four or eight neighbouring elements. The quadruples of different elements are interleaved."""
    suffix, bases, scalar = dice.choice([("", ["p", "q", "p", "q", "@a", "@b"], "x0")] * 2 + [(".f32", "gh", "y0")])
    loads = [(dice.choice(bases), dice.choice([0, 0, 1, 3, 4, 16])) for _ in range(2)]
    target, offset = dice.choice(bases), dice.choice([0, 0, 1, 4])
    other = dice.choice(["w#", "w#", scalar])
    operations = [float_operation(dice, "v#", other, "m", "v#") if suffix else
                  integer_operation(dice, "v#", other, "v#") for _ in range(dice.choice([0, 1, 1, 2, 3]))]
    count = dice.choice([4, 4, 5, 8])
    rows = [[f"(=[]{suffix}, {base}, {start + lane}, {name}{lane})" for lane in range(count)]
            for name, (base, start) in zip("vw", loads)]
    rows += [[operation.replace("#", str(lane)) for lane in range(count)] for operation in operations]
    rows.append([f"([]={suffix}, {target}, {offset + lane}, v{lane})" for lane in range(count)])

    order = dice.sample(range(count), count)
    by_row = [row[lane] for row in rows for lane in order]
    quads = dice.choice([by_row, by_row, [row[lane] for lane in order for row in rows]])
    for _ in range(dice.choice([0, 1, 2, 3])):
        base, index = dice.choice(bases), dice.choice([0, 1, 2, 3, 4, 5, "n"])
        quads.insert(dice.randrange(len(quads)), dice.choice([
            f"([]={suffix}, {base}, {index}, {scalar})", f"(=[], {base}, {index}, s)", f"([]=.i8, {base}, 9, 5)",
            f"(neg{suffix}, {scalar}, _, {scalar})", "(&[], p, 1, p) (&[].f32, g, 1, g)",
            "(call, @print_hash, [], _)"]))
    return repeated_twice(" ".join(quads))


def random_case(dice: random.Random, m: int) -> tuple[int, int, int]:
    """No loop's last value is the greatest or the least int, since `<=` or `>=` would then always hold."""
    n = dice.choice([1, 3, 4, 7, 8, 9, 16, 17, dice.randrange(1, 40), dice.randrange(18, 40), 39])
    first = dice.choice([0, -5, INT_MAX - n, INT_MIN + n, INT_MAX, INT_MIN, INT_MAX - 10, INT_MIN + 10])
    return (n, m, first if first + n - 1 != INT_MAX and first - n + 1 != INT_MIN else 0)


def program(seed: int) -> tuple[str, str]:
    """A program and its input."""
    dice = random.Random(seed)
    codes = [LoopWriter(dice).write() for _ in range(12)] + [neighbouring_stores(dice) for _ in range(8)]
    return program_of(codes), input_of_cases([random_case(dice, m) for m in [*range(-9, 10), -2, -1, 0, 1, 2]])
