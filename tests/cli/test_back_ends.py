"""The RISC-V and MIPS back ends at the edges of their instructions' reach, and beside code that gcc compiled."""

import itertools
import re

from harness import ROOT, QuadcTest
from integers import INT_MAX, INT_MIN, wrap
from program_text import EXTERNS
from real_tools import on_spim

TARGETS = ("riscv64", "riscv32", "mips")
EDGES = (INT_MIN, INT_MIN + 1, -65536, -32769, -32768, -2049, -2048, -1, 0, 1, 2047, 2048, 32767, 32768, 65535, 65536,
         INT_MAX - 1, INT_MAX)


def lines_of(values):
    return "".join(f"{value}\n" for value in values)


class BackEndTest(QuadcTest):
    def check(self, path, stdin, expected, *options, levels=("-O0", "-O1"), targets=TARGETS):
        self.assert_output(path, stdin, expected, targets, [(level, *options) for level in levels])

    def check_on_spim(self, path, stdin, expected):
        for level in ("-O0", "-O1"):
            self.quadc(path, "--target=mips", level, "-o", "code.s")
            self.assertEqual(on_spim(self.folder / "code.s", stdin), expected)

    def check_quadruples(self, pieces):
        """Each piece makes r from x. For each edge value of x, a hash of the results must be the interpreter's."""
        body = "".join(f"    {piece} (*, hash, 31, hash) (+, hash, r, hash)\n" for piece in pieces)
        path = self.write("edges.quads", f"""{EXTERNS}function i32 @main() {{
    (=, {len(EDGES)}, _, left)
L1: (call, $getint, [], x) (=, 0, _, hash)
{body}    (call, $putint, [hash], _) (call, $putch, [10], _)
    (-, left, 1, left) (j>, left, 0, L1)
    (ret, 0, _, _)
}}
""")
        expected = self.quadc("run", path, "--target=quads", stdin=lines_of(EDGES)).stdout
        self.assertEqual(len(expected.split()), len(EDGES))
        self.check(path, lines_of(EDGES), expected)

    def test_every_relation_with_edge_constants(self):
        pieces = []
        for relation, constant in itertools.product("== != < <= > >= <u <=u >u >=u".split(), EDGES):
            label = f"L{len(pieces) + 2}"
            pieces += [f"({relation}, x, {constant}, r)", f"({relation}, {constant}, x, t) (select, t, [left, 7], r)",
                       f"(=, 1, _, r) (j{relation}, x, {constant}, {label}) (=, 0, _, r) {label}:"]
        self.check_quadruples(pieces)

    def test_arithmetic_with_edge_constants(self):
        constants = (*EDGES, 2, 16, 4096, 2**30, 3, 7, 10, -3, -7, 31, 33, 1000, 998244353)
        pieces = [f"({op}, x, {constant}, r)" for op in "+ - * *hi & | ^ << >> >>> / %".split()
                  for constant in constants if constant != 0 or op not in "/%"]
        pieces += [f"(+, x, left, r) ({op}, r, {constant}, r)" for op in "/%" for constant in (2, 7, 2048, 2**16)]
        self.check_quadruples(pieces + [f"(-, {constant}, x, r)" for constant in constants])

    def test_branches_over_much_code(self):
        steps = 2000
        body = "".join(f"cells[{step % 7}] = cells[{(step + 1) % 7}] + cells[n];\n" for step in range(steps))
        path = self.write("far.sy", f"""int cells[7] = {{1, 2, 3}};
int main() {{
    int n = getint();
    while (n >= 0) {{
        if (n != 1) {{ {body} }}
        n = n - 1;
    }}
    putint(cells[0]);
    return 0;
}}""")
        cells = [1, 2, 3, 0, 0, 0, 0]
        for n, step in itertools.product((2, 0), range(steps)):
            cells[step % 7] = wrap(cells[(step + 1) % 7] + cells[n])
        self.check(path, "2\n", str(cells[0]))
        self.check_on_spim(path, "2\n", str(cells[0]))

    def test_jumps_over_more_than_a_mebibyte(self):
        steps = 45_000
        path = self.write("farther.sy", f"""int main() {{
    int n = getint(), sum = 0;
    while (n > 0) {{
        if (n != 2) {{ {"sum = sum + n + 100000;" * steps} }}
        n = n - 1;
    }}
    putint(sum);
    return 0;
}}""")
        self.assertRegex(self.quadc(path, "-o", "-").stdout, r"jump \.L\w+, t6")
        self.check(path, "3\n", str(wrap(steps * (3 + 1 + 200_000))), levels=["-O0"], targets=["riscv64"])

    def test_steps_too_long_for_an_offset(self):
        steps = "".join(f"(&[], p{row}, 9000, p{row + 1}) ([]=, p{row + 1}, 1, n) (=[], p{row + 1}, 0, t)"
                        "(*, n, 3, n) (+, n, t, n)\n" for row in range(5))
        path = self.write("column.quads", f"""{EXTERNS}global i32 @cells[50000] = [9002: 1, 27002: 2, 45002: 3]
function i32 @main() {{
    (call, $getint, [], n) (&[], @cells, n, p0)
    {steps}
    (=[], @cells, 45003, t) (+, n, t, n) (call, $putint, [n], _) (ret, 0, _, _)
}}
""")
        self.check(path, "2\n", str(588 + 195), "--passes=dead-code")

    def test_hundreds_of_arguments_above_a_large_frame(self):
        count = 700
        parameters = ", ".join(f"int p{index}" for index in range(count))
        rotated = ", ".join(f"p{(index + 1) % count}" for index in range(count))
        weighted = " + ".join(f"p{index} * {index}" for index in range(count))
        path = self.write("many.sy", f"""int spin(int turns, {parameters}) {{
    int low[9000], high[9000];
    low[turns] = p1; high[8999 - turns] = p1;
    if (turns == 0) return {weighted};
    return spin(turns - 1, {rotated}) + low[turns] - high[8999 - turns];
}}
int main() {{ putint(spin(getint(), {", ".join(map(str, range(count)))})); return 0; }}
""")
        expected = str(sum((index + 3) % count * index for index in range(count)))
        self.check(path, "3\n", expected)
        self.check_on_spim(path, "3\n", expected)

    def test_offsets_on_both_sides_of_every_limit(self):
        places = (0, 511, 512, 8191, 8192, 16383, 16384, 19999)
        stores = "".join(f"{name}[{place}] = n + {place}; " for name in ("near", "far", "local") for place in places)
        sums = " + ".join(f"items[n + {place - 5}]" for place in places)
        path = self.write("offsets.sy", f"""int near[20000], far[20001];
void show(int items[], int n) {{ putint({sums}); putch(10); }}
int main() {{
    int local[20000], n = getint();
    {stores}
    show(near, n); show(far, n); show(local, n);
    return 0;
}}""")
        expected = lines_of([sum(places) + 5 * len(places)] * 3)
        self.check(path, "5\n", expected)
        self.check_on_spim(path, "5\n", expected)

    def test_a_huge_zeroed_array_takes_no_room_in_the_file(self):
        path = self.write("huge.sy", """int cells[50000000] = {}, after = 4;
int main() { int n = getint(); cells[n] = after; putint(cells[49999999] + cells[n - 1]); return 0; }""")
        self.check(path, "49999999\n", "4")
        self.assertLess(len(self.quadc(path, "-o", "-").stdout), 5000)

    def test_globals_beyond_the_machine_are_refused(self):
        path = self.write("vast.sy", "int a[400000000], b[400000000];\nint main() { return a[getint()] + b[1]; }")
        for target in TARGETS:
            self.assertIn("has room for", self.quadc(path, "--target", target, status=1).stderr)

    def test_long_names_that_differ_only_at_the_end(self):
        name = "v" * 2000
        path = self.write("names.sy", f"""int f(int {name}a) {{
    int {name}b = 2, {name}c[1] = {{3}}, {name}d[1] = {{4}};
    while ({name}a < 5) {name}a = {name}a + {name}b;
    return {name}a + {name}c[0] * {name}d[0];
}}
int main() {{ putint(f(getint())); return 0; }}""")
        self.check(path, "1", "17", targets=(*TARGETS, "llvm"))

    def test_the_linker_is_spared_relaxing_a_huge_program(self):
        path = self.write("huge.sy", f"int g;\nint main() {{\n{'g = g + 1;' * 40000}putint(g); return 0; }}")
        self.assertIn(".option norelax", self.quadc(path, "-o", "-").stdout)
        self.check(path, "", "40000", levels=("-O0",), targets=("riscv64", "riscv32"))

    def test_main_may_call_itself(self):
        path = self.write("again.sy", "int n;\nint main() { n = n + 1; if (n < 3) putint(main()); return n % 3; }")
        self.check(path, "", "00")

    def test_calls_to_and_from_gcc_keep_the_convention(self):
        types = ["f32" if index % 3 else "i32" for index in range(30)]
        c_types = [{"f32": "float", "i32": "int"}[name] for name in types]
        names = [f"p{index}" for index in range(len(types))]
        self.write("relay.quads", f"""extern f32 $check({", ".join(reversed(types))})
export function f32 @relay({", ".join(f"{kind} {name}" for kind, name in zip(types, names))}) {{
    (call.f32, $check, [{", ".join(reversed(names))}], t1)
    (+.f32, t1, p1, t2) (itof, p0, _, t3) (+.f32, t2, t3, t4) (ret.f32, t4, _, _)
}}
""")
        declared = [f"{kind} {name}" for kind, name in zip(c_types, names)]
        self.write("peer.c", f"""float relay({", ".join(declared)});
float check({", ".join(reversed(declared))}) {{
    return {" && ".join(f"{name} == {index - 9}" for index, name in enumerate(names))} ? 50 : 0;
}}
int main(int count, char** words) {{
    double kept = count / 3.0;
    return relay({", ".join(str(index - 9) for index in range(len(names)))}) + (kept * 3 == count);
}}
""")
        for level in ("-O0", "-O1"):
            self.quadc("relay.quads", level, "-o", "relay.s")
            self.call("riscv64-linux-gnu-gcc", "-O1", "-fno-schedule-insns", "-static", "peer.c", "relay.s")
            self.call("qemu-riscv64", "a.out", status=50 - 8 - 9 + 1)

    def test_assembly_carries_source_lines_and_quadruples(self):
        path = self.write("twice.sy", "int main() {\n    return getint() * 2;\n}\n")
        for target in TARGETS:
            text = self.quadc(path, "--target", target, "-o", "-").stdout
            self.assertRegex(text, r"#( //)? line 2: return getint\(\) \* 2;\n(.*\n)*    #( //)? \(\*, t1, 2, t2\)\n")

    def test_each_traced_hole_is_filled(self):
        for target in TARGETS:
            program = ROOT / "docs/examples/gcd.sy"
            trace = self.quadc(program, "--target", target, "--trace", "backpatch", "-o", "code").stderr
            made = re.findall(r"hole at (\d+) waits for (.*)", trace)
            filled = re.findall(r"fill hole at (\d+), now that (.*) is \d+", trace)
            self.assertIn("the frame size of main", dict(made).values())
            self.assertEqual(sorted(made), sorted(filled))
