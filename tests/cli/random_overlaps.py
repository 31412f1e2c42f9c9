"""Random loops whose loads and stores may or may not overlap, depending on the input and on the arguments.

They test what moves a load ahead of a store: delayed stores in unrolled loops, and instruction scheduling.
"""

import random

WIDTH = 40
ROWS = 48


class Generator:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)

    def place(self, walk: str) -> str:
        """An element near the one that the walk reaches. `d` and `e` are known only at run time."""
        near = self.dice.choice(["", "", " + 1", " - 1", " + 3", " - 7", " + 8", " + d", " + e", " - d"])
        array = self.dice.choice(["p", "p", "q", "g", "h"])
        if walk == "column":
            return f"{array}[i + 12{near}][{self.dice.choice(['20', '20', '20 + d', '21'])}]"
        if self.dice.random() < 0.1:
            return f"{array}[20][{self.dice.choice(['11', '12', '13', '12 + d'])}]"
        index = {"row": "i + 12", "backward": "36 - i", "double": "2 * i + 12", "variable": "i * e + 12"}[walk]
        return f"{array}[{self.dice.choice(['20', '20', '20', '21', '20 + e'])}][{index}{near}]"

    def statement(self, walk: str) -> str:
        load = f"{self.place(walk)} * 3 + {self.dice.choice([self.place(walk), 'i', 's'])}"
        kind = self.dice.random()
        if kind < 0.7:
            return f"{self.place(walk)} = {load};"
        if kind < 0.8:
            return f"s = s * 5 + {load};"
        return f"if ({self.place(walk)} % 4 == 1) {{ {self.place(walk)} = {load}; s = s + i; }}"

    def function(self, name: str) -> str:
        walk = self.dice.choice(["row", "row", "backward", "double", "column", "variable"])
        body = " ".join(self.statement(walk) for _ in range(self.dice.choice([1, 1, 1, 2, 3])))
        # The recursion keeps the function from being inlined, so its parameters may be any of the arrays.
        return (f"int {name}(int p[][{WIDTH}], int q[][{WIDTH}], int n, int d, int e) {{\n"
                f"    if (n > 99) return {name}(q, p, n / 2, d, e) - {name}(p, q, n / 3, d, e);\n"
                f"    int i = 0, s = 0;\n    while (i < n) {{ {body} i = i + 1; }}\n    return s;\n}}\n")

    def program(self, functions: int) -> str:
        arguments = ["g, g", "g, h", "h, g", "k, g", "k, k"]
        calls = "\n".join(f"        putint(f{number}({pair}, n, d, e)); putch(32);"
                          for number in range(functions) for pair in self.dice.sample(arguments, 2))
        return f"""int g[{ROWS}][{WIDTH}], h[{ROWS}][{WIDTH}], k[{ROWS}][{WIDTH}];
{"".join(self.function(f"f{number}") for number in range(functions))}
int main() {{
    int i = 0, sum = 0;
    while (i < {ROWS * WIDTH}) {{ g[0][i] = i * 7; h[0][i] = i * i; k[0][i] = 5 - i; i = i + 1; }}
    int n = getint();
    while (n > 0) {{
        int d = getint(), e = getint();
{calls}
        n = getint();
    }}
    while (i > 0) {{ i = i - 1; sum = sum * 31 + g[0][i] + h[0][i] * 3 + k[0][i] * 7; }}
    putint(sum);
    return 0;
}}
"""


def program_and_input(seed: int, functions: int = 6) -> tuple[str, str]:
    """The input tries every distance that a batch of eight iterations could span."""
    dice = random.Random(seed)
    rounds = [f"{dice.choice([3, 8, 17, 20])} {d} {dice.choice([-1, 0, 0, 1, 2])}" for d in range(-9, 10)]
    return Generator(seed).program(functions), "\n".join(rounds) + "\n0\n"
