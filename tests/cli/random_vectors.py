"""Writes random SysY programs whose loops and stores can be vectorised, or nearly can.

Every program is well defined while `n` is from 0 to 45 and `m` is from -9 to 9. The same seed gives the same program.
"""

import random
from collections.abc import Sequence

from program_text import input_of_cases

RELATIONS = ["<", "<=", ">", ">=", "==", "!="]
HEADS = ["for (i = 0; i < n; i = i + 1)", "for (i = 0; i != n; i = i + 1)", "for (i = 1; i <= n; i = i + 1)",
         "for (i = n; i > 0; i = i - 1)", "for (i = n; i >= 0; i = i - 1)"]
UNROLLED_HEADS = ["for (i = 0; i < 4; i = i + 1)", "for (i = 7; i >= 0; i = i - 1)"]


def program_of(loops: Sequence[str]) -> str:
    """Runs each loop for each `n` and `m` of the input. No other loop of the program can be vectorised.

    The integers are hashed after each loop, because the next loop might overwrite a wrong value.
    """
    functions = "".join(f"""void work{number}(int p[], int n, int m) {{
int i, s = m * 1000, t = -n;
float x = m;
{loop}
putint(s); putch(32); putint(t); putch(32); putint(i); putch(32); putfloat(x); print_hash();
}}
""" for number, loop in enumerate(loops))
    calls = "".join(f"work{number}({'ab'[number % 2]}, n, m); " for number in range(len(loops)))
    return f"""int a[80], b[80], c[80];
float f[80], h[80];
void print_hash() {{
int i, hash = 0;
for (i = 0; i < 80; i = i + 1) hash = ((hash * 31 + a[i]) * 37 + b[i]) * 41 + c[i];
putch(32); putint(hash); putch(10);
}}
{functions}int main() {{
int cases = getint(), seed = 1, i;
for (; cases > 0; cases = cases - 1) {{
int n = getint(), m = getint();
for (i = 0; i < 80; i = i + 1) {{
seed = seed * 1103515245 + 12345;
a[i] = seed / 65536; b[i] = seed; c[i] = seed % 3; f[i] = seed % 1000 / 7.0; h[i] = seed % 5;
}}
{calls}
putfarray(80, f); putfarray(80, h);
}}
return 0;
}}
"""


def program(seed: int) -> tuple[str, str]:
    """A program and its input."""
    dice = random.Random(seed)

    def element(arrays: str = "abcp") -> str:
        index = dice.choice([*["i + 20"] * 5, "i + 21", "i + 16", "i + 27", "i + 28", "i + 20 + m", "i + 20 - m"])
        return f"{dice.choice(arrays)}[{index}]"

    def atom() -> str:
        return dice.choice([element(), element(), element(), "i", "m", "3", f"{dice.choice('ap')}[30 + m]"])

    def value() -> str:
        return dice.choice([atom(), f"-{atom()}", f"{atom()} {dice.choice('+-*')} {atom()}",
                            f"{atom()} {dice.choice('/%')} {dice.choice([2, 16, 7, 1000000007])}"])

    def statement() -> str:
        name, target, one, relation = dice.choice("st"), element(), atom(), dice.choice(RELATIONS)
        return dice.choice([
            f"{target} = {value()};", f"{target} = {value()};", f"{target} = {target} + a[30 + m];",
            f"{name} = {name} {dice.choice('+-')} {value()};",
            f"if ({one} {relation} {name}) {name} = {one};", f"if ({name} {relation} {one}) {name} = {one};",
            f"if ({one} {relation} {atom()}) {name} = {name} + {dice.choice(['1', 'i', one])};",
            f"if ({one} {relation} {target}) {target} = {one};", f"{name} = {value()};",
            f"if ({one} {relation} m) {target} = 1; else {target} = m;",
            f"{element('fh')} = {element('fh')} {dice.choice('+-*/')} {dice.choice([one, element('fh')])};",
            f"f[i + 20] = h[i + 21] / {one}; if (h[i] {relation} x) h[i] = -h[i];",
            dice.choice([f"{target} = {name};", "s = s + t;", f"{name} = {one} - {name};", "x = x + f[i];"])])

    def loop(heads: Sequence[str], lengths: Sequence[int]) -> str:
        return f"{dice.choice(heads)} {{ {' '.join(statement() for _ in range(dice.choice(lengths)))} }}"

    loops = [loop(HEADS, [1, 2, 2, 3]) for _ in range(10)] + [loop(UNROLLED_HEADS, [1, 1, 2]) for _ in range(4)]
    polynomial = "(" * 12 + "b[i]" + "".join(f" * {element('abc')} + {dice.randrange(1, 9)})" for _ in range(12))
    loops.append(f"{dice.choice(HEADS)} {{ s = s + {polynomial}; {statement()} }}")  # a long body gets fewer lanes
    cases = [(dice.choice([8, 16, 17, dice.randrange(46), dice.randrange(46)]), m) for m in range(-9, 10)]
    return program_of(loops), input_of_cases(cases)
