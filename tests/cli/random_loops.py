"""Writes random SysY programs that consist of the shapes that the loop passes look for, and of near misses.

Every program is well defined: indices stay inside their arrays, divisors are not zero, and loops end. Arithmetic
wraps, and counters come close to both ends of `int`. The same seed gives the same program.
"""

import random
from collections.abc import Callable

from integers import INT_MAX

SIZE = 2400
KERNELS = 6
SCALARS = ["s", "t", "u", "g"]


class Kernel:
    """One function. In it 0 <= n, m <= 19, d != 0, and `far` is at least 32 away from the ends of `int`."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.counters: list[str] = []  # as expressions that stay between -5 and 25
        self.indices: list[str] = []
        self.name_count = 0
        self.arrays = dice.choice([["a", "b", "c"], ["p", "q", "c"], ["a"], ["p", "b"], ["a", "b"]])

    def index(self) -> str:
        dice = self.dice
        in_scope = [index for index in self.indices if all(
            word in "".join(self.counters) for word in index.replace("(", " ").split() if word.startswith("i"))]
        if in_scope and dice.random() < 0.5:
            return dice.choice(in_scope) + dice.choice(["", "", "", " + 1", " - 1", " + 2", " - 3"])
        factors = ["", "", " * n", " * 20", " * 16", " * 2", " * -1"]
        terms = [counter + dice.choice(factors) for counter in self.counters[-2:] if dice.random() < 0.7]
        self.indices.append(" + ".join([*terms, dice.choice(["1000", "1000", "1001", "m + 1000", "n + 1000"])]))
        return self.indices[-1]

    def element(self) -> str:
        return f"{self.dice.choice(self.arrays)}[{self.index()}]"

    def value(self, depth: int = 2) -> str:
        dice = self.dice
        if depth == 0 or dice.random() < 0.3:
            return dice.choice([*self.counters, *self.counters, "n", "x", str(dice.randrange(-3, 9)),
                                dice.choice(SCALARS), self.element(), self.element(), self.element()])
        if dice.random() < 0.15:
            return f"({self.value(depth - 1)} {dice.choice('/%')} {dice.choice(['d', 'd', '7', '16'])})"
        return f"({self.value(depth - 1)} {dice.choice('++-*')} {self.value(depth - 1)})"

    def condition(self) -> str:
        dice = self.dice
        left = dice.choice([*self.counters[-1:] * 3, *self.counters, "x", "m", self.value(1)])
        right = dice.choice([*self.counters[:-1], "m", "m", "n", "x", "0", "3", self.value(1)])
        test = f"{left} {dice.choice(['<', '<=', '>', '>=', '==', '!='])} {right}"
        return test if dice.random() < 0.85 else f"{test} {dice.choice(['&&', '||'])} {self.condition()}"

    def loop(self, body_of: Callable[[], str]) -> str:
        dice = self.dice
        self.name_count += 1
        name = f"i{self.name_count}_"
        outer = self.counters[-1:] if len(self.counters) == 1 else []
        low = dice.choice(["0", "0", "0", "0", "1", "-2", "m", *outer])
        high = dice.choice(["n", "n", "n", "m", "n - 1", "3", "8", "19", *outer])
        is_far = dice.random() < 0.15
        if is_far:
            low, high = f"far + {low}", f"far + {high}"
        step = dice.choice([1, 1, 1, 1, 1, 1, 2, 3, 4])
        if dice.random() < 0.75:
            start, test, update = low, f"{name} {dice.choice(['<', '<', '<='])} {high}", f"{name} + {step}"
        else:
            start, test, update = high, f"{name} {dice.choice(['>', '>='])} {low}", f"{name} - {step}"
        self.counters.append(f"({name} - far)" if is_far else name)
        body = body_of()
        self.counters.pop()
        after = f"u = u * 3 + {name};" if dice.random() < 0.2 else ""
        if dice.random() < 0.12 and "continue" not in body:
            last = f"{name} = {update}; if (!({test})) break;"
            return f"{{ int {name} = {start}; while (1) {{\n{body}{last} }} {after} }}\n"
        return f"{{ int {name}; for ({name} = {start}; {test}; {name} = {update}) {{\n{body}}} {after} }}\n"

    def arithmetic(self) -> str:
        dice = self.dice
        name = dice.choice(SCALARS)
        counter = dice.choice(self.counters or ["n"])
        modulus = dice.choice(["1000000007", "2000000011", "65535", "7", "d"])
        return name + " = " + dice.choice([
            f"{name} + {counter}", f"{name} - {counter} * x", f"{name} + x", f"{name} / 4", f"{name} * 8",
            f"{name} / 10", f"{counter} * {counter} + x", f"({name} + 1) % {modulus}",
            f"({name} + {counter}) % {modulus}", f"({name} + x) % {modulus}", dice.choice(SCALARS)]) + ";\n"

    def statement(self, depth: int) -> str:
        dice = self.dice
        kind = dice.random()
        if kind < 0.2 and len(self.counters) < 3 and depth < 4:
            return self.loop(lambda: self.block(depth + 1))
        if kind < 0.38 and depth < 4:
            otherwise = f"else {{\n{self.block(depth + 2)}}}\n" if dice.random() < 0.4 else ""
            return f"if ({self.condition()}) {{\n{self.block(depth + 2)}}} {otherwise}"
        if kind < 0.45:
            actions = ["break", "continue", "continue", "return s", "touch(t)"]
            return f"if ({self.condition()}) {dice.choice(actions)};\n"
        if kind < 0.6:
            return self.arithmetic()
        target = self.element() if kind < 0.85 else dice.choice(SCALARS)
        return f"{target} = {dice.choice([target + ' + ', ''])}{self.value()};\n"

    def block(self, depth: int) -> str:
        return "".join(self.statement(depth) for _ in range(self.dice.choice([1, 1, 2, 3])))

    def reduction(self) -> str:
        inner = self.loop(lambda: f"s = s + {self.element()} * {self.element()};\n")
        return f"s = {self.dice.choice(['0', self.element()])};\n{inner}c[{self.index()}] = s;\nt = t * 3 + s;\n"

    def update(self) -> str:
        target = f"c[{self.index()}]"
        return f"{target} = {target} * 3 + {self.element()} * {self.element()};\n"

    def choice_by_counter(self) -> str:
        test = f"{self.counters[-1]} {self.dice.choice(['<', '<=', '>', '>='])} {self.dice.choice('mnx3')}"
        return f"if ({test}) {{ {self.statement(4)} }} else {{ {self.statement(4)} }}\n"

    def uneven_step(self) -> str:
        """`v` moves by at most 3 in each of a loop's 22 iterations or fewer."""
        dice = self.dice

        def arm() -> str:
            element = f"{dice.choice(self.arrays)}[v + {dice.choice(['1000', '1001', 'm + 1000'])}]"
            parts = [dice.choice([f"{element} = {self.value(1)};", f"s = s * 3 + {element};"]),
                     f"v = v + {dice.choice([1, 1, -1, 3])};", dice.choice(["", "", self.statement(4)])]
            return " ".join(dice.sample(parts, dice.choice([1, 3, 3])))

        left = dice.choice([f"{dice.choice(self.arrays)}[v + 1000]", self.element()])
        return f"if ({left} < {self.value(1)}) {{ {arm()} }} else {{ {arm()} }}\n"

    def choice_of_element(self) -> str:
        dice = self.dice
        array = dice.choice(self.arrays)
        between = dice.choice(["", "", f"{self.element()} = t;", "touch(1);"])
        first, second = self.index(), self.index()
        if dice.random() < 0.5:
            return (f"{{ int w = {first}; if ({array}[{second}] < {array}[w]) {{ {between} w = {second}; }}\n"
                    f"s = s * 3 + {array}[w]; {array}[w] = u; }}\n")
        return (f"{{ int w = {array}[{first}]; {between} if (w < {array}[{second}]) w = {self.value(1)};\n"
                f"{array}[{first}] = w; }}\n")

    def text(self, name: str) -> str:
        bodies: list[Callable[[], str]] = [
            lambda: self.block(1), lambda: self.block(1), lambda: self.block(3), self.reduction, self.update,
            lambda: self.loop(self.update), lambda: self.loop(lambda: self.block(3)),
            lambda: self.arithmetic() + self.arithmetic(), lambda: self.loop(self.arithmetic),
            self.uneven_step, self.uneven_step, self.choice_of_element, self.choice_of_element,
            self.choice_by_counter, self.reduction, lambda: self.loop(self.update)]
        loops = "".join(self.loop(self.dice.choice(bodies)) for _ in range(self.dice.choice([1, 1, 2])))
        return (f"int {name}(int p[], int q[], int n, int m, int x, int d, int far) {{\n"
                f"int s = x, t = m, u = 1, v = n;\n{loops}return s + t * 5 + u * 7 + v;\n}}\n")


def program(seed: int) -> tuple[str, str]:
    """A program and its input."""
    dice = random.Random(seed)
    kernels = "".join(Kernel(dice).text(f"kernel{number}") for number in range(KERNELS))
    calls = "".join(
        f"putint(kernel{number}({dice.choice('aab')}, {dice.choice('abb')}, n, m, x, d, far)); putch(32);\n"
        for number in range(KERNELS))
    source = f"""int a[{SIZE}], b[{SIZE}], c[{SIZE}], g;
void touch(int v) {{ g = g + v; a[1000] = a[1000] + 1; putch(46); }}
{kernels}int main() {{
int i, sum = 0, rounds = getint();
for (i = 400; i < 1600; i = i + 1) {{ a[i] = i % 23 - 5; b[i] = i * i; c[i] = 1000 - i; }}
for (; rounds > 0; rounds = rounds - 1) {{
int n = getint(), m = getint(), x = getint(), d = getint(), far = getint();
{calls}putint(g); putch(10);
}}
for (i = 0; i < {SIZE}; i = i + 1) sum = sum * 31 + a[i] + b[i] * 3 + c[i] * 7;
putint(sum);
return 0;
}}
"""
    rounds = [[n, dice.randrange(20), dice.choice([0, 2, 5, -77, 123456789, INT_MAX, -INT_MAX]),
               dice.choice([1, 2, 3, 10, -4, 65536, INT_MAX]), dice.choice([0, -9, INT_MAX - 32, 32 - INT_MAX])]
              for n in (0, 1, dice.randrange(2, 8), dice.randrange(8, 16), dice.randrange(16, 20))]
    return source, " ".join(map(str, [len(rounds), *sum(rounds, [])]))
