"""Large programs of any size and several shapes. Each reads its input, so nothing folds away.

Unless a function says otherwise, its program is SysY, and C too.
"""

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


def for_each(count: int, line: str) -> str:
    """One copy of the line for each number below `count`, which replaces every `#`."""
    return "".join(f"    {line}\n".replace("#", str(number)) for number in range(count))


def with_variables(count: int, body: str) -> str:
    """The body may use the variables v0, v1 and so on. All of them are read afterwards."""
    return main_around(for_each(count, "int v# = 0;") + body + for_each(count, "c = c * 3 + v#;"))


def loop_around(body: str) -> str:
    return f"    while (a > 0) {{\n    a = a - 1;\n{body}    }}\n"


def guarded_updates(count: int) -> str:
    """When one test fails, so do all the later ones."""
    return with_variables(count, loop_around(for_each(count, "if (b > #) v# = v# + a;")))


def guarded_globals(count: int) -> str:
    updates = loop_around(for_each(count, "if (b > #) g# = g# + a;"))
    return for_each(count, "int g#;") + main_around(updates + for_each(count, "c = c * 3 + g#;"))


def many_breaks(count: int) -> str:
    return with_variables(count, loop_around(for_each(count, "v# = v# + a + #; if (v# == b * 9) break;")))


def loops_in_a_row(count: int) -> str:
    """When one loop does not run, nor do the later ones."""
    return with_variables(count, for_each(count, "i = 0; while (i < a) { v# = v# * b + i; i = i + 1; }"))


def else_if_variables(arms: int) -> str:
    """Each arm assigns a different variable."""
    return with_variables(arms, for_each(arms, "if (a == #) v# = b; else") + "    b = 0;\n")


def nested_loops(depth: int) -> str:
    """Each variable would need a phi in every loop around its assignment."""
    return with_variables(depth, for_each(depth, "while (a > #) { a = a - 1; v# = v# + b;") + "    }\n" * depth)


def scattered_gotos(labels: int) -> str:
    """MiniC. Each variable would need a phi at nearly every label. A jump uses up one unit of `n`, so it ends."""
    lines = "".join(f"L{label}: v{label} := v{label * 31 % labels} + x;"
                    f" if v{label} < n then n := n - 1; goto L{label * 7919 % labels} end;\n"
                    for label in range(labels))
    return f"read n; read x;\n{lines}write v1; write v{labels - 1}; write n\n"


def overlapping_gotos(labels: int) -> str:
    """MiniC. The dominance frontier of each label holds all the earlier ones."""
    jumps = "".join(f"if v < n then goto L{label} end;\n" for label in reversed(range(labels)))
    return "read n; read x;\n" + for_each(labels, "L#: v := v + x;") + jumps + "write v\n"


def inheritance_chain(classes: int) -> str:
    """NullCat. Each class extends the one before, and calls a method of the first."""
    derived = "".join(f"class C{number} : C{number - 1} {{ fn m{number}(): Int {{ return m0() + {number} }} }}\n"
                      for number in range(1, classes))
    return f"class C0 {{ fn m0(): Int {{ return 1 }} }}\n{derived}fn main() {{ println(new C0().m0()) }}\n"


def koopa_blocks(count: int) -> str:
    """Koopa. Each block passes a value to the next or leaves, and they stand in the reverse of the order of running."""
    blocks = [f"%b{n}(%p{n}: i32):\n  %v{n} = add %p{n}, %step\n  br %v{n}, %b{n + 1}(%v{n}), %exit({n})\n"
              for n in reversed(range(count))]
    return (f"decl @getint(): i32\nfun @main(): i32 {{\n%entry:\n  %step = call @getint()\n  jump %b0(1)\n"
            f"{''.join(blocks)}%b{count}(%last: i32):\n  ret %last\n%exit(%where: i32):\n  ret %where\n}}\n")
