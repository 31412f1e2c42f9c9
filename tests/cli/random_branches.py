"""Writes random SysY programs full of the short branches that if-conversion and its neighbours look for.

Every program is well defined: indices stay inside their arrays, divisors are not zero, and loops end. The values come
close to both ends of `int`, and the floats include NaN. The same seed gives the same program.
"""

import random

from integers import INT_MAX

KERNELS = 5
VARIABLES = ["s", "t", "u"]
RELATIONS = ["<", "<=", ">", ">=", "==", "!="]


class Kernel:
    """One function with one loop. In it `i` and `k` are from 0 to 15, and `d` is not zero."""

    def __init__(self, dice: random.Random) -> None:
        self.dice = dice

    def element(self) -> str:
        return f"{self.dice.choice('aabp')}[{self.dice.choice(['i', 'i', 'i + 1', 'k', '3'])}]"

    def atom(self) -> str:
        return self.dice.choice([*VARIABLES, *VARIABLES, "x", "x", "n", "i", "0", "1", "-1", "5000", "g"])

    def value(self) -> str:
        dice = self.dice
        return dice.choice([
            self.atom(), self.atom(), f"-({self.atom()})", f"{self.atom()} {dice.choice('++--*')} {self.atom()}",
            f"{self.atom()} {dice.choice('/%')} {dice.choice(['2', '2', '8', '4096', '7', 'd', 'divisors[k]'])}"])

    def range_test(self) -> str:
        dice = self.dice
        name = dice.choice([*VARIABLES, "x", "x"])
        low = dice.choice(["0", "0", "1", "-1", "3", f"-{INT_MAX} - 1"])
        high = dice.choice(["n", "n", "d", "7", "-1", str(INT_MAX)])
        above, below = dice.choice([">=", ">"]), dice.choice(["<", "<="])
        joint, first, second = dice.choice([(" && ", above, below), (" || ", below, above)])
        tests = [f"{name} {first} {low}", f"{name} {second} {high}", self.test()]
        return joint.join(dice.sample(tests, dice.choice([2, 3, 3])))

    def test(self) -> str:
        dice = self.dice
        relation = dice.choice(RELATIONS)
        return dice.choice([f"{self.atom()} {relation} {self.atom()}", f"x {relation} {dice.choice(VARIABLES)}",
                            f"{self.element()} {relation} {self.atom()}", f"f {relation} h", f"{self.atom()} % 2 == 1"])

    def condition(self) -> str:
        dice = self.dice
        return dice.choice([self.test(), self.test(), self.test(), self.range_test(),
                            f"{self.test()} {dice.choice(['&&', '||'])} {self.test()}"])

    def assignment(self, target: str) -> str:
        step = self.dice.choice(["+ 1", "- 1", "+ x", "- x", "- 70000", "+ 2047"])
        return f"{target} = {self.dice.choice([self.value(), self.value(), f'{target} {step}'])};"

    def choice(self, target: str, depth: int) -> str:
        """Nested tests, most of whose sides assign the target."""
        dice = self.dice
        if depth == 0:
            extra = dice.choice(["", "", "", "", self.assignment(dice.choice(VARIABLES)), "f = h;", "h = -f;",
                                 f"t = {self.element()};", self.assignment(self.element())])
            return " ".join(dice.sample([self.assignment(target), extra], 2))
        otherwise = f" else {{ {self.choice(target, dice.randrange(depth))} }}" if dice.random() < 0.6 else ""
        return f"if ({self.condition()}) {{ {self.choice(target, dice.randrange(depth))} }}{otherwise}"

    def statement(self) -> str:
        dice = self.dice
        name, one, other, relation = dice.choice(VARIABLES), self.element(), self.element(), dice.choice(RELATIONS)
        modulus = dice.choice(["1000000007", "2000000011", "7", "d"])
        return dice.choice([
            self.choice(name, 1), self.choice(name, 2), self.choice(name, 3), self.choice(one, 1), self.choice(one, 2),
            f"if ({one} {relation} {other}) {{ int w = {one}; {one} = {other}; {other} = w; }}",
            f"if ({one} {relation} {name}) {one} = {name};",
            f"if ({name} {relation} 0) {name} = {self.value()}; t = t + {name} / 8 + {name} % 7;",
            f"{name} = ({name} + {self.atom()}) % {modulus};",
            f"{name} = {name} * 1103515245 + x; t = t + {name} {dice.choice('/%')} {dice.choice([2, 16, 65536])};",
            f"if ({self.range_test()}) putch(46);"])

    def text(self, name: str) -> str:
        dice = self.dice
        body = "\n".join(self.statement() for _ in range(dice.choice([1, 2, 3])))
        search = f"if (a[k] {dice.choice(RELATIONS)} a[i]) {{ k = i; {dice.choice(['', '', 'p[i] = s;'])} }}"
        return f"""int {name}(int p[], int n, int d, int count) {{
int s = n, t = d, u = 1, k = 2, i, sum = 0;
float f = n;
for (i = 0; i < count; i = i + 1) {{
int x = b[i];
float h = floats[i];
{body}
sum = sum * 31 + s + t * 5 + u * 7;
{dice.choice(['k = (k + 7) % 16;', search])}
}}
putfloat(f);
return sum + k;
}}
"""


def program(seed: int) -> tuple[str, str]:
    """A program and its input."""
    dice = random.Random(seed)
    edges = [0, 1, -1, 2, 3, 7, 8, -8, 5000, 1000000006, INT_MAX, -INT_MAX, -INT_MAX - 1]
    divisors = [dice.choice([1, 2, 3, 7, 10, 64, 2**30, 2**30 + 1, INT_MAX]) for _ in range(16)]
    kernels = "".join(Kernel(dice).text(f"kernel{number}") for number in range(KERNELS))
    calls = "".join(f"putint(kernel{number}({dice.choice('ab')}, n, d, count)); putch(32);\n"
                    for number in range(KERNELS))
    source = f"""int a[17], b[17], g = 3;
const int divisors[16] = {{{", ".join(map(str, divisors))}}};
float floats[16];
{kernels}int main() {{
int rounds, count = getint(), i;
for (rounds = getint(); rounds > 0; rounds = rounds - 1) {{
int n = getint(), d = getint();
for (i = 0; i < count; i = i + 1) {{ a[i] = getint(); b[i] = getint(); floats[i] = a[i] % 3 / (0.0 + b[i] % 2); }}
g = g + n;
{calls}putarray(17, a); putarray(17, b);
}}
return 0;
}}
"""
    numbers = [16, 4]
    for _ in range(4):
        numbers += [dice.choice(edges), dice.choice(edges[1:]), *dice.choices(edges, k=32)]
    return source, " ".join(map(str, numbers))
