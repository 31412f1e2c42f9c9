"""Large SysY programs that are C too, of any size and several shapes. Each reads its input, so nothing folds away."""

from collections.abc import Callable

LINES_PER_PIECE = 10


def piece(number: int) -> str:
    """Ten lines of ordinary work on the variables a, b, c and i, and the array table."""
    return f"""    a = (a * {number % 89 + 3} + b) % {number % 977 + 23};
    if (a < b && c != {number % 31}) {{
        b = b - a / {number % 7 + 2};
    }} else c = c + table[{number % 64}];
    i = 0;
    while (i < c % 8) {{
        table[i + {number % 56}] = table[i] + a * i;
        i = i + 1;
    }}
    b = b + table[{number * 7 % 64}] - c;
"""


def main_around(body: str) -> str:
    return f"int main() {{\n    int a = getint(), b = getint(), c = getint(), i;\n{body}    return a + b + c;\n}}\n"


def many_functions(lines: int) -> str:
    """Functions of two pieces each. Each calls its predecessor twice, so that all are used and few are inlined."""
    parts = ["int table[64];\nint f0(int a, int b) { return a - b; }\n"]
    count = lines // (2 * LINES_PER_PIECE + 5)
    for number in range(1, count + 1):
        parts.append(f"""int f{number}(int a, int b) {{
    int c = a + b, i;
{piece(2 * number)}{piece(2 * number + 1)}    if (a > {number}) return f{number - 1}(b, c) + 1;
    return f{number - 1}(c, a) - b;
}}
""")
    return "".join(parts) + main_around(f"    a = f{count}(a, b);\n")


def one_function(lines: int) -> str:
    return "int table[64];\n" + main_around("".join(map(piece, range(lines // LINES_PER_PIECE))))


def many_statements(count: int) -> str:
    """In one block."""
    forms = ("a = a * b + {};", "b = b - c + a;", "table[{} % 64] = a;", "c = table[b % 2 + {} % 60 + 1];")
    return "int table[64];\n" + main_around("".join(f"    {forms[step % 4].format(step)}\n" for step in range(count)))


def long_sum(terms: int) -> str:
    added = "".join(f"\n        + {'abc'[term % 3]} / {term + 1}" for term in range(terms))
    return main_around(f"    a = a{added};\n")


def else_if_chain(arms: int) -> str:
    return main_around("".join(f"    if (a == {arm}) b = c * {arm}; else\n" for arm in range(arms)) + "    b = 0;\n")


def many_locals(count: int) -> str:
    """All of them are live at once."""
    declared = "".join(f"    int v{number} = getint();\n" for number in range(count))
    return main_around(declared + "".join(f"    a = a * 3 + v{number};\n" for number in range(count)))


def tiny_functions(count: int) -> str:
    defined = "".join(f"int f{number}(int x) {{ return x * x + {number}; }}\n" for number in range(count))
    return defined + main_around("".join(f"    a = f{number}(a);\n" for number in range(count)))


SHAPES: dict[str, Callable[[int], str]] = {
    "lines in many functions": many_functions,
    "lines in one function": one_function,
    "statements in one block": many_statements,
    "terms of a sum": long_sum,
    "`else if`s": else_if_chain,
    "live locals": many_locals,
    "one-line functions": tiny_functions,
}
