"""Writes random SysY programs whose loops can be vectorised, or nearly can.

Every program is well defined while `n` is from 0 to 45 and `m` is from -9 to 9. The same seed gives the same program.
"""

import random
from collections.abc import Sequence

RELATIONS = ["<", "<=", ">", ">=", "==", "!="]
HEADS = ["for (i = 0; i < n; i = i + 1)", "for (i = 0; i != n; i = i + 1)", "for (i = 1; i <= n; i = i + 1)",
         "for (i = n; i > 0; i = i - 1)", "for (i = n; i >= 0; i = i - 1)"]


def program_of(loops: Sequence[str]) -> str:
    """Runs each loop for each `n` and `m` of the input. No other loop of the program can be vectorised."""
    functions = "".join(f"""void work{number}(int p[], int n, int m) {{
int i, s = m * 1000, t = -n;
float x = m;
{loop}
putint(s); putch(32); putint(t); putch(32); putint(i); putch(32); putfloat(x); putch(10);
}}
""" for number, loop in enumerate(loops))
    calls = "".join(f"work{number}({'ab'[number % 2]}, n, m); " for number in range(len(loops)))
    return f"""int a[80], b[80], c[80];
float f[80], h[80];
{functions}int main() {{
int cases = getint(), seed = 1, i;
for (; cases > 0; cases = cases - 1) {{
int n = getint(), m = getint();
for (i = 0; i < 80; i = i + 1) {{
seed = seed * 1103515245 + 12345;
a[i] = seed / 65536; b[i] = seed; c[i] = seed % 3; f[i] = seed % 1000 / 7.0; h[i] = seed % 5;
}}
{calls}
putarray(80, a); putarray(80, b); putarray(80, c); putfarray(80, f); putfarray(80, h);
}}
return 0;
}}
"""


def input_of(cases: Sequence[tuple[int, int]]) -> str:
    return f"{len(cases)} " + " ".join(f"{n} {m}" for n, m in cases)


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
            f"{target} = {value()};", f"{target} = {value()};", f"{name} = {name} {dice.choice('+-')} {value()};",
            f"if ({one} {relation} {name}) {name} = {one};", f"if ({name} {relation} {one}) {name} = {one};",
            f"if ({one} {relation} {atom()}) {name} = {name} + {dice.choice(['1', 'i', one])};",
            f"if ({one} {relation} {target}) {target} = {one};", f"{name} = {value()};",
            f"if ({one} {relation} m) {target} = 1; else {target} = m;",
            f"{element('fh')} = {element('fh')} {dice.choice('+-*/')} {dice.choice([one, element('fh')])};",
            dice.choice([f"{target} = {name};", "s = s + t;", f"{name} = {one} - {name};", "x = x + f[i];"])])

    loops = [f"{dice.choice(HEADS)} {{ {' '.join(statement() for _ in range(dice.choice([1, 2, 2, 3])))} }}"
             for _ in range(10)]
    cases = [(dice.choice([8, 16, 17, dice.randrange(46), dice.randrange(46)]), m) for m in range(-9, 10)]
    return program_of(loops), input_of(cases)
