"""Writes small random SysY programs at the limits of what the optimiser may assume.

Counters and indices wrap around, chains of branches are very long, divisors may be zero, and some calls never return.
`quadc generate` makes none of these, since C leaves them undefined. In quadc they all have a meaning, which the
interpreter gives on the unoptimised quadruples.

Every index stays inside its array, and a program that ends does so within a few hundred thousand steps. The writer
knows this because it works out each loop's counter values itself. The same seed gives the same program.
"""

import operator
import random
from collections.abc import Callable
from dataclasses import dataclass

INT_MAX = 2**31 - 1
INT_MIN = -(2**31)
LENGTH = 96  # of each array
MAX_TRIPS = 14
MAX_RUNS = 250  # of one statement, for each call of its function
RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}
LARGE = [INT_MAX, INT_MIN, 2**30, -(2**30), 2**30 + 2**29, 65536, 1431655765, 1000000007]
SCALARS = ["s", "s", "t", "u", "g"]

# A program has the functions that it calls. Each of the last five fails to return when it is given 1.
FUNCTIONS = {
    "pure": "int pure(int v) { return v * v - 7; }",
    "show": "int show(int v) { putint(v); putch(32); return v + 1; }",
    "touch": "int touch(int v) { g = g + v; a[3] = a[3] + 1; return g; }",
    "peek": "int peek(int v) { return a[3] + v - g; }",
    "digits": "int digits(int v) { int n = 0; while (v != 0) { n = n + v % 10; v = v / 10; } return n; }",
    "total": "int total(int v) { if (v < 1 || v > 9) return v; putch(46); return total(v - 1) + 90 / (v - 3); }",
    "product": "int product(int v) { if (v < 1 || v > 20) return 1; return v * product(v - 1); }",
    "tree": "int tree(int v) { if (v < 2 || v > 5) return v; return tree(v - 1) + tree(v - 2); }",
    "halt": "int halt(int v) { if (v == 1) { while (1) {} } return v; }",
    "wait": "int wait(int v) { while (v == 1) {} return 0; }",
    "step": "int step(int v) { int n = 0; while (v != 0) { v = v + 2; n = n + 1; } return n; }",
    "climb": "int climb(int v) { int i = 2147483640; while (i <= 2147483646 + v) i = i + 1; return i; }",
    "again": "int again(int v) { if (v == 0) return 5; return again(v); }",
}
RETURNING, ENDLESS = list(FUNCTIONS)[:-5], list(FUNCTIONS)[-5:]


def wrap(value: int) -> int:
    return (value - INT_MIN) % 2**32 + INT_MIN


def literal(value: int) -> str:
    return "(-2147483647 - 1)" if value == INT_MIN else f"({value})" if value < 0 else str(value)


def counter_values(first: int, step: int, relation: str, limit: int, tests_last: bool) -> list[int]:
    """The counter's value in each iteration. The list is cut off after one more than MAX_TRIPS."""
    values = [first] if tests_last else []
    value = wrap(first + step) if tests_last else first
    while RELATIONS[relation](value, limit) and len(values) <= MAX_TRIPS:
        values.append(value)
        value = wrap(value + step)
    return values


@dataclass
class Counter:
    name: str
    values: list[int]


class Writer:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.inputs: list[int] = []
        self.counters: list[Counter] = []
        self.indices: list[tuple[list[Counter], str]] = []
        self.counter_count = 0
        self.runs = 1
        self.arrays = self.dice.choice([["a"], ["a", "b"], ["p", "q"], ["p", "a", "local"], ["local", "b"]])
        self.hides = self.dice.choice([0.0, 0.4, 0.9])
        # Each program draws its own weights, so that programs differ in kind (swarm testing).
        kinds: dict[Callable[[int], str], float] = {
            self.update_scalar: 6, self.update_element: 6, self.loop: 5, self.branch: 3, self.leave: 1.5,
            self.call: 1, self.guarded_index: 0.7, self.endless_call: 0.3, self.timed: 0.1, self.long_chain: 0.04}
        self.kinds = list(kinds)
        self.weights = [weight * self.dice.choice([0.05, 1, 1, 3]) for weight in kinds.values()]

    def chance(self, probability: float) -> bool:
        return self.dice.random() < probability

    def number(self) -> int:
        near = self.dice.choice(LARGE) if self.chance(0.4) else 0
        return wrap(near + self.dice.choice([0, 0, 1, -1, self.dice.randint(-9, 9)]))

    def hidden(self, value: int) -> str:
        """A value that the compiler cannot know, since it comes from the input."""
        if value not in self.inputs:
            self.inputs.append(value)
        return f"x{self.inputs.index(value)}"

    def spelled(self, value: int) -> str:
        return self.hidden(value) if self.chance(self.hides) else literal(value)

    # Expressions

    def index(self) -> str:
        usable = [text for counters, text in self.indices if counters == self.counters[:len(counters)]]
        if usable and self.chance(0.5):
            return self.dice.choice(usable) + self.dice.choice(["", "", " + 1", " - 1", " + 2"])
        text, low, high = "", 2, 2
        offset = 0
        for counter in self.counters:
            factor = self.dice.choice([0, 1, 1, 1, 1, -1, 2, 4, 8])
            distances = [wrap((value - counter.values[0]) * factor) for value in counter.values]
            if factor and low + high + max(distances) - min(distances) < LENGTH - 8:
                text += f"{counter.name}{'' if factor == 1 else ' * ' + literal(factor)} + "
                low, high = low - min(distances), high + max(distances)
                offset -= counter.values[0] * factor
        text += self.spelled(wrap(offset + low + self.dice.randrange(4)))
        self.indices.append((list(self.counters), text))
        return text

    def element(self) -> str:
        return f"{self.dice.choice(self.arrays)}[{self.index()}]"

    def divisor(self) -> str:
        return self.hidden(0) if self.chance(0.01) else self.spelled(self.number() or 3)

    def value(self, depth: int = 2) -> str:
        kind = self.dice.random()
        if depth > 0 and kind < 0.45:
            return f"({self.value(depth - 1)} {self.dice.choice('++-*')} {self.value(depth - 1)})"
        if depth > 0 and kind < 0.55:
            return f"({self.value(depth - 1)} {self.dice.choice('/%')} {self.divisor()})"
        if self.chance(0.25):
            return self.element()
        if self.counters and self.chance(0.4):
            return self.dice.choice(self.counters).name
        return self.dice.choice(SCALARS) if self.chance(0.5) else self.spelled(self.number())

    def condition(self) -> str:
        relation = self.dice.choice([*RELATIONS, "=="])
        if self.counters and self.chance(0.6):
            counter = self.dice.choice(self.counters[-2:])
            shift = self.dice.choice([0, 0, 0, self.number()])
            bound = wrap(self.dice.choice(counter.values) + shift) if self.chance(0.7) else self.number()
            test = f"{counter.name}{' + ' + self.spelled(shift) if shift else ''} {relation} {self.spelled(bound)}"
        else:
            test = f"{self.value(1)} {relation} {self.value(0)}"
        return f"{test} {self.dice.choice(['&&', '||'])} {self.condition()}" if self.chance(0.12) else test

    # Statements

    def update_scalar(self, depth: int) -> str:
        name, term = self.dice.choice(SCALARS), self.value(self.dice.choice([0, 0, 1]))
        forms = ["{0} + {1}", "{0} + {1}", "{0} - {1}", "{0} * 3 + {1}", "({0} + {1}) % {2}", "{0} / {2}", "{0} * {1}",
                 "{1}"]
        return f"{name} = {self.dice.choice(forms).format(name, term, self.divisor())};\n"

    def update_element(self, depth: int) -> str:
        target = self.element()
        return f"{target} = {self.dice.choice(['', target + ' + ', target + ' * 3 + '])}{self.value(1)};\n"

    def counting(self) -> tuple[int, int, str, int, bool, list[int]]:
        """A start, a step, a relation and a limit with which a loop ends soon, perhaps by wrapping around."""
        while True:
            first = self.number()
            step = self.dice.choice([1, 1, 1, 1, -1, -1, 2, 3, -4, self.number() or 1])
            relation = self.dice.choice(list(RELATIONS))
            limit = wrap(first + step * self.dice.randrange(MAX_TRIPS)) if self.chance(0.85) else self.number()
            tests_last = self.chance(0.3)
            values = counter_values(first, step, relation, limit, tests_last)
            if len(values) <= min(MAX_TRIPS, MAX_RUNS // self.runs) and (len(values) > 1 or self.chance(0.05)):
                return first, step, relation, limit, tests_last, values

    def loop(self, depth: int, body_of: Callable[[], str] | None = None) -> str:
        if depth > 3 or self.runs > MAX_RUNS // 3:
            return self.update_element(depth)
        first, step, relation, limit, tests_last, values = self.counting()
        self.counter_count += 1
        name, outer_runs = f"i{self.counter_count}", self.runs
        self.counters.append(Counter(name, values or [first]))
        self.runs *= max(len(values), 1)
        body = body_of() if body_of else self.block(depth + 1)
        self.runs = outer_runs
        self.counters.pop()
        test = f"{name} {relation} {self.spelled(limit)}"
        advance = f"{name} = {name} + {self.spelled(step) if self.chance(0.2) else literal(step)};"
        loop = f"while (1) {{\n{body}{advance} if (!({test})) break; }}" if tests_last else \
            f"while ({test}) {{\n{body}{advance} }}"
        return f"{{ int {name} = {self.spelled(first)}; {loop} {f'u = u + {name};' if self.chance(0.3) else ''} }}\n"

    def branch(self, depth: int) -> str:
        if depth > 4:
            return self.update_scalar(depth)
        test, then = self.condition(), self.block(depth + 2)
        return f"if ({test}) {{\n{then}}}" + (f" else {{\n{self.block(depth + 2)}}}\n" if self.chance(0.4) else "\n")

    def leave(self, depth: int) -> str:
        action = "break" if self.counters and self.chance(0.85) else "return s"
        return f"if ({self.condition()}) {action};\n"

    def call(self, depth: int) -> str:
        argument = self.value(1) if self.chance(0.5) else self.spelled(self.dice.randrange(7))
        return f"{self.dice.choice(['', 't = ', 's = s + '])}{self.dice.choice(RETURNING)}({argument});\n"

    def guarded_index(self, depth: int) -> str:
        """An index that wraps around, and is used only when it falls inside the array."""
        if not self.counters:
            return self.loop(depth, lambda: self.guarded_index(depth) + self.block(depth + 2))
        counter = self.dice.choice(self.counters)
        factor = self.dice.choice([INT_MIN, 2**30, INT_MAX, INT_MIN + 1, 65536])
        index = f"{counter.name} * {literal(factor)} + {self.spelled(wrap(4 - counter.values[0] * factor))}"
        array, outside = self.dice.choice(self.arrays), f"{index} < 0 || {index} >= {LENGTH}"
        update = f"{array}[{index}] = {array}[{self.dice.choice([index, self.index()])}] * 3 + {self.value(0)};\n"
        return f"if ({outside}) break;\n{update}" if self.chance(0.5) else f"if (!({outside})) {update}"

    def endless_call(self, depth: int) -> str:
        call = f"{self.dice.choice(ENDLESS)}({self.spelled(1 if self.chance(0.3) else 0)});"
        guard = f"if ({self.condition()}) " if self.chance(0.5) else ""
        return f"putch(40); {guard}{self.dice.choice(['', 't = '])}{call} putch(41);\n"

    def timed(self, depth: int) -> str:
        return f"starttime(); {self.update_scalar(depth)}stoptime();\n"

    def long_chain(self, depth: int) -> str:
        """So many tests in a row that any estimate of how often the last arm runs is tiny. It does run."""
        if self.runs > MAX_TRIPS:
            return self.update_scalar(depth)
        subject = self.hidden(self.dice.choice([-5, -5, 77]))
        if self.chance(0.5):
            arms = range(self.dice.choice([20, 60, 200]))
            chain = "".join(f"if ({subject} == {arm * 7}) t = t + {arm};\nelse " for arm in arms)
            return f"{chain}{{ {self.update_element(depth)}}}\n"
        tests = " || ".join(f"{subject} == j * 9 + {arm}" for arm in range(9))
        trips = self.dice.choice([8, 32, 128])
        return (f"{{ int j = 0; while (j < {trips}) {{ if ({tests}) break; j = j + 1; }}\n"
                f"if (j == {trips}) {self.update_element(depth)}}}\n")

    def block(self, depth: int) -> str:
        kinds = self.dice.choices(self.kinds, self.weights, k=self.dice.choice([1, 1, 2, 3]))
        return "".join(kind(depth) for kind in kinds)

    def program(self) -> str:
        body = self.loop(0) + self.block(0)
        local = "local" in self.arrays
        names = [f"x{number}" for number in range(len(self.inputs))]
        calls = [f"putint(work({self.dice.choice('aab')}, {self.dice.choice('ab')})); putch(10);"
                 for _ in range(self.dice.choice([1, 1, 2]))]
        lines = [
            f"int a[{LENGTH}] = {{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3}}, b[{LENGTH}] = {{2, 7, 1, 8, 2}};",
            f"int {', '.join(['g', *names])};",
            *(text for name, text in FUNCTIONS.items() if f"{name}(" in body),
            "int sum(int v[]) {",
            f"int i = 0, n = 0; while (i < {LENGTH}) {{ n = n * 31 + v[i]; i = i + 1; }} return n;\n}}",
            "int work(int p[], int q[]) {",
            f"int s = {literal(self.number())}, t = 1, u = 0{f', local[{LENGTH}] = {{5, 6}}' if local else ''};",
            f"{body}return s + t * 5 + u * 7{' + sum(local)' if local else ''};\n}}",
            "int main() {",
            " ".join(f"{name} = getint();" for name in names),
            *calls,
            "putint(sum(a) + sum(b) * 3 + g); putch(10);\nreturn 0;\n}\n",
        ]
        return "\n".join(lines)


def program(seed: int) -> tuple[str, str]:
    """A program and its input."""
    writer = Writer(seed)
    return writer.program(), " ".join(map(str, writer.inputs)) + "\n"
