"""Writes random SysY programs of loop nests over matrices, for the passes that reorder loops, and near misses.

Every program is well defined: each index stays inside its array, though it may leave its row. The arrays are declared
with long rows, so that the cache model takes the nests to be large. The same seed gives the same program.
"""

import random

KERNELS = 3
ROWS = 40
ROW = 1024
MIDDLE = 4 * ROW + 8  # no index is further below its start than this


class Kernel:
    """One function. In it 0 <= n, m <= 21 and 0 <= w <= ROW, and every loop variable stays between -1 and 23."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.row = dice.choice([str(ROW), str(ROW), "1000", "w"])
        self.written = dice.choice(["c", "c", "c", "a", "p"])
        self.read = dice.choice([["a", "b"], ["a", "b"], ["p", "q"], ["a", self.written], [self.written]])

    def subscript(self, variable: str) -> str:
        return variable + self.dice.choice(["", "", "", "", "", "", " + 1", " - 1", " + 2"])

    def element(self, array: str, row: str, column: str) -> str:
        return f"{array}[({self.subscript(row)}) * {self.row} + {self.subscript(column)} + {MIDDLE}]"

    def load(self, row: str, column: str) -> str:
        if self.dice.random() < 0.15:
            row, column = column, row
        return self.element(self.dice.choice(self.read), row, column)

    def loop(self, name: str, body: str, outer: str = "") -> str:
        dice = self.dice
        low = dice.choice(["0", "0", "0", "0", "1", outer or "0"])
        high = dice.choice(["n", "n", "n", "n", "m", "n - 1"])
        if dice.random() < 0.12:
            return f"for ({name} = {high}; {name} >= {low}; {name} = {name} - 1) {{\n{body}}}\n"
        test = f"{name} {dice.choice(['<', '<', '<', '<='])} {high}"
        return f"for ({name} = {low}; {test}; {name} = {name} + {dice.choice([1] * 15 + [2])}) {{\n{body}}}\n"

    def update(self, row: str, column: str, value: str) -> str:
        target = self.element(self.written, row, column)
        statement = f"{target} = {self.dice.choice([target + ' * 3 + ', target + ' + ', ''])}{value};\n"
        return f"if ({value} % 4 != 1) {statement}" if self.dice.random() < 0.15 else statement

    def by_columns(self) -> str:
        body = self.dice.choice([self.update("j", "i", self.load("j", "i")), f"s = s + {self.load('j', 'i')};\n",
                                 f"if ({self.load('j', 'i')} > 3) s = s - i;\n",
                                 f"s = s * 3 + {self.load('j', 'i')};\n"])
        return self.loop("i", self.loop("j", body, "i"))

    def transposition(self) -> str:
        return self.loop("i", self.loop("j", self.update("i", "j", self.load("j", "i")), "i"))

    def recurrence(self, row: str, column: str) -> str:
        """The body of a loop over `j`, which has its own inner loop over `k`."""
        dice = self.dice
        start = dice.choice(["0", "0", "j", self.load("i", "j"), "t"])
        step = dice.choice([f"t = t + {self.load('i', 'k')} * {self.load(row, column)};\n",
                            f"f = f * 0.5 + {self.load(row, column)};\n",
                            f"v = t; t = t * 3 + u + {self.load(row, column)}; u = v;\n",
                            f"v = {self.load(row, column)} * u; t = t - v;\n"])
        also = dice.choice(["", "", self.update(row, column, "t")])
        after = dice.choice(["", "", "s = s * 5 + t;\n", "s = s + v + k;\n"])
        return (f"t = {start}; f = j; v = 0; u = {dice.choice(['1', self.load('i', 'j')])};\n"
                f"{self.loop('k', step + also)}u = f; v = v + u;\n{self.update('i', 'j', '(t + v)')}{after}")

    def product(self) -> str:
        order = self.dice.choice([("k", "j"), ("k", "j"), ("j", "k")])
        body = "".join(self.recurrence(*order) for _ in range(self.dice.choice([1, 1, 2])))
        return self.dice.choice(["i = 2;\n" + self.loop("j", body), self.loop("i", self.loop("j", body))])

    def product_in_place(self) -> str:
        dice = self.dice
        outer, middle, inner = dice.sample("ijk", 3)
        body = self.loop(inner, self.update("i", "j", f"{self.load('i', 'k')} * {self.load('k', 'j')}"))
        skip = dice.choice(["", f"if ({self.load(outer, middle)} % 7 == 0) continue;\n"])
        return self.loop(outer, self.loop(middle, skip + body))

    def window(self) -> str:
        """Three loops, of which only the outermost can run in step."""
        inside = self.dice.choice(["", "", self.update("j", "i", "t")])
        between = self.dice.choice(["", "t = t * 3;\n", self.update(*self.dice.choice(["ji", "ij", "j0"]), "t")])
        inner = self.loop("k", f"t = t + {self.load('j', 'i + k')} * {self.load('j', 'k')};\n{inside}")
        return self.loop("i", f"t = 0;\n{self.loop('j', inner + between)}{self.update('0', 'i', 't')}")

    def table(self) -> str:
        """A walk down the columns of `c` that no order of the loops avoids."""
        self.row, self.written, self.read = str(ROW), "c", ["c"]
        body = self.update("i", "j", f"{self.load('i', 'k')} + {self.load('k', 'j')}")
        nest = self.loop("i", self.loop("j", self.loop("k", body, "j"), "i"))
        return f"for (v = 0; v <= m / 30; v = v + 1) {nest}"  # it runs once, but makes the nest seem to matter most

    def neighbours(self) -> str:
        dice = self.dice
        first, second = self.written, dice.choice(self.read)
        low, high = dice.choice([("0", "n"), ("0", "n"), ("1", "n - 1"), ("0", "n + 1"), ("0", "m")])
        if dice.random() < 0.3:
            return (f"for (i = 0; i < n; i = i + 1) {self.element(first, '0', 'i')} = {self.load('0', 'i')} + i;\n"
                    f"for (j = {low}; j < {high}; j = j + 1) s = s * 3 + {self.element(first, '0', 'j')};\n")
        return (f"for (i = 0; i < n; i = i + 1) for (j = 0; j < n; j = j + 1)\n"
                f"{self.element(first, 'i', 'j')} = {self.element(second, 'i', 'j')} * 3 + j;\n"
                f"for (k = {low}; k < {high}; k = k + 1) for (j = {low}; j < {high}; j = j + 1)\n"
                f"{self.element(second, 'k', 'j')} = {self.element(first, 'k', 'j')} + k;\n")

    def text(self, name: str) -> str:
        nest = self.dice.choice([self.by_columns, self.transposition, self.product, self.product, self.table,
                                 self.window,
                                 self.product_in_place, self.product_in_place, self.neighbours, self.neighbours])()
        result = self.dice.choice(["s", "s", "s + t * 5 + i * 7 + j * 11 + k * 13"])
        return (f"int {name}(int p[], int q[], int n, int m, int w) {{\n"
                f"int i = 0, j = 0, k = 0, s = 1, t = 2, u = 3, v = 4;\nfloat f = 0;\n{nest}return {result};\n}}\n")


def program(seed: int) -> tuple[str, str]:
    """A program and its input."""
    dice = random.Random(seed)
    kernels = "".join(Kernel(dice).text(f"kernel{number}") for number in range(KERNELS))
    calls = "".join(f"if (rounds % 2) putint(kernel{number}(a, b, n, m, w));\n"
                    f"else putint(kernel{number}({dice.choice('ab')}, {dice.choice('ab')}, n, m, w));\nputch(32);\n"
                    for number in range(KERNELS))
    source = f"""int a[{ROWS * ROW * 25}], b[{ROWS * ROW * 25}], c[{ROWS * ROW * 25}];
{kernels}int visit(int w, int fills) {{
int i, j, sum = 0;
for (i = -1; i < 26; i = i + 1) for (j = -1; j < 26; j = j + 1) {{
int x = i * w + j + {MIDDLE};
sum = sum * 31 + a[x] + b[x] * 3 + c[x] * 7;
if (fills) {{ a[x] = x % 23 - 5; b[x] = x % 101; c[x] = 9 - j; }}
}}
return sum;
}}
int main() {{
int rounds = getint();
for (; rounds > 0; rounds = rounds - 1) {{
int n = getint(), m = getint(), w = getint(), r;
for (r = 0; r < 3; r = r + 1) putint(visit(w * (r == 0) + 1000 * (r == 1) + {ROW} * (r == 2), 1));
{calls}putch(10);
}}
putint(visit(1000, 0) + visit({ROW}, 0));
return 0;
}}
"""
    rounds = [[dice.randrange(17, 22), dice.randrange(16, 22), dice.choice([30, 1000])],
              [dice.randrange(17, 22), dice.randrange(16, 22), dice.choice([0, 3, 16, 19, 20, 21])],
              [dice.randrange(0, 12), dice.randrange(0, 22), 1000]]
    return source, " ".join(map(str, [len(rounds), *sum(rounds, [])]))
