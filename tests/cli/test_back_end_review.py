"""Attempts to break the conditions under which the back end's rewrites are legal. The interpreter gives the answers."""

import itertools
import unittest

from harness import ROOT, QuadcTest
from random_quads import random_program
from real_tools import MARS_JAR, on_mars, on_spim, output_of

WITH_FLOATS = ("mips", "riscv64", "llvm")
MACHINES = (*WITH_FLOATS, "riscv32", "mm")
# The optimiser does almost nothing at the second level, so that the back end sees the program as it is written.
LEVELS = (["-O0"], ["-O1", "--passes=dead-code"], ["-O1"], ["-O2"])
EXTERNS = "extern i32 $getint()\nextern void $putint(i32)\n"

needs_mars = unittest.skipUnless(MARS_JAR, "MARS_JAR does not name the course's 2025 MARS")


class ConditionTest(QuadcTest):
    def check(self, name, text, stdin, targets=MACHINES):
        path = self.write(name, text)
        expected = self.quadc("run", path, stdin=stdin).stdout
        self.assertTrue(expected)
        for target, level in itertools.product(targets, LEVELS):
            with self.subTest(target=target, level=level):
                done = self.quadc("run", path, "--verify", "--target", target, *level, stdin=stdin)
                self.assertEqual(done.stdout, expected)

    def test_random_quadruples(self):
        for seed, has_floats in itertools.product(range(2), (False, True)):
            with self.subTest(seed=seed, has_floats=has_floats):
                self.check("a.quads", *random_program(seed, has_floats), WITH_FLOATS if has_floats else MACHINES)

    def test_a_tail_call_keeps_its_arguments_and_what_they_point_to(self):
        names = [f"p{n}" for n in range(11)]
        parameters = ", ".join(f"int {name}" for name in names)
        self.check("a.sy", f"""int sum(int a[], int n) {{
    int own[8] = {{9, 9, 9, 9, 9, 9, 9, 9}};
    if (n == 0) return own[a[0] % 8] - 9;
    return sum(a, n - 1) + a[n - 1];
}}
int lends(int x) {{ int a[3] = {{x, x + 1, x + 2}}; return sum(a, 3); }}
int two(int a, int b) {{ putint(a); return a - 2 * b; }}
int swaps(int a, int b) {{ return two(b, a); }}
int discards(int a, int b) {{ two(a, b); return b; }}
int narrows({parameters}) {{ if (p0 > 3) return p10; return two(p10, p9); }}
int rotates({parameters}) {{
    if (p0 > 9) return narrows({", ".join(names[::-1])});
    return rotates({", ".join(names[1:])}, p0);
}}
int main() {{
    int x = getint();
    putint(lends(x)); putint(swaps(x, 5)); putint(discards(x, 6));
    putint(rotates(x, 2, 3, 4, 10, 6, 7, 8, 9, 1, 2)); putint(narrows(x, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2));
    return 0;
}}""", "1\n")

    def test_a_bound_far_past_the_array_still_compares_rightly(self):
        self.check("a.sy", """int a[6] = {1, 2, 3, 4, 5, 0};
int up(int v[], int n) { int s = 0, i = 0; while (i < n) { if (!v[i]) break; s = s + v[i]; i = i + 1; } return s; }
int down(int v[], int n) { int s = 0, i = 4; while (i > n) { s = s + v[i]; if (v[i] < 2) break; i = i - 1; } return s; }
int main() {
    int k = getint();
    while (k) { int n = getint(); putint(up(a, n)); putch(32); putint(down(a, n)); putch(10); k = k - 1; }
    return 0;
}""", "7\n2147483647\n-2147483648\n1073741824\n-1073741823\n536870912\n1073741826\n3\n")

    def test_a_division_stays_behind_the_test_of_its_divisor(self):
        self.check("a.sy", """int main() {
    int zero = getint(), n = getint(), s = 0, i = 0;
    while (i < n) { if (zero) s = s + n / zero + n % zero; if (i > n) s = s + n / 0; s = s + n / 7; i = i + 1; }
    putint(s);
    return 0;
}""", "0\n20\n")

    def test_offsets_at_the_limit_of_an_instruction_in_a_large_frame(self):
        places = [0, 511, 512, 8190, 8191, 8192, 16382, 16383, 16384, 16999]
        stores = "".join(f"a[{place}] = p{n} + {place}; a[i + {place}] = a[{place}] * 3;"
                         for n, place in enumerate(places))
        loads = "".join(f"putint(a[{place}]);" for place in places)
        self.check("a.sy", f"""int f(int i, {", ".join(f"int p{n}" for n in range(10))}) {{
    if (i > 0) return p9 + p8;
    int a[17000]; {stores} {loads}
    return f(i + 1, p9, p8, p7, p6, p5, p4, p3, p2, p1, a[8192]) + p9;
}}
int main() {{ putint(f(getint(), 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)); return 0; }}""", "0\n")

    def test_a_variable_that_is_never_assigned_keeps_one_value(self):
        self.check("a.quads", EXTERNS + """function i32 @main() {
    local i32 &a[4]
    (call, $getint, [], n) (j==, n, 0, L1) (=, 5, _, x)
L1: (+, x, 1, before) (call, $putint, [n], _) (-, before, x, t) (call, $putint, [t], _)
    (+, x, 0, copy) (==, x, copy, t) (call, $putint, [t], _)
    (+, n, 1, n) (j<, n, 3, L1)
    (ret, 0, _, _)
}
""", "0\n")


class FloatTest(QuadcTest):
    def check_on(self, machine):
        source = self.write("a.sy", """int main() {
    float zero = getint(), v[6] = {zero / zero, 1 / zero, -1 / zero, -zero, 1e30 * (zero + 1e30), zero - 2.75};
    int i, j, whole = v[5];
    for (i = 0; i < 6; i = i + 1) for (j = 0; j < 6; j = j + 1) {
        float a = v[i], b = v[j];
        printf("%d%d%d%d%d%d%d ", a == b, a != b, a < b, a <= b, a > b, a >= b, a * b - a > 0);
    }
    putint(whole);
    return 0;
}""")
        expected = self.quadc("run", source, stdin="0\n").stdout
        for level in LEVELS[0], LEVELS[-1]:
            self.quadc(source, "--target=mips", *level)
            self.assertEqual(machine(self.folder / "a.s", "0\n"), expected)

    def test_nans_and_infinities_on_spim(self):
        self.check_on(on_spim)

    @needs_mars
    def test_nans_and_infinities_on_mars(self):
        self.check_on(on_mars)


LINKER_NAMES = """
_GLOBAL_OFFSET_TABLE_ _DYNAMIC _end end etext edata _edata __bss_start __global_pointer _gp __start
__eoth __ehdr_start _init _fini fcsr dyn rne v8 x31 pc hi20 pcrel_hi plt sizeof L0 Main MAIN f_Main g_ e5 b1 x0
""".split()
LONG_NAMES = ["n" * 3000 + "1", "n" * 3000 + "2"]
TEXTS = ["是回文 é", "tab\there", "form\ffeed\v\x01\x7f", "\u2028\u0085", '# \\"', "\\\\", " padded ", "$t0 %% @x", "'",
         ".eqv a b", "\\n" * 200, '\\"' * 200, "//", "/*", "a\\\\"]
# The comment that quotes a line is cut after 100 bytes.
REMARKS = ["\f\v\x1a\x7f li $v0, 10", "\u2028\u0085 syscall", "#NO_APP", "* memory 1 1", "%:define x",
           *("x" * n + end + " more" for n in range(84, 89) for end in ("\\", "??/", "质", "/*"))]


class AwkwardTextTest(QuadcTest):
    def programs(self, target, name):
        names = [*LINKER_NAMES, *LONG_NAMES]
        arrays = "".join(f"int {each}[2] = {{0, {n}}};\n" for n, each in enumerate(names))
        functions = "".join(f"int {each}(int n) {{ return n + {n}; }}\n" for n, each in enumerate(names))
        rest = "".join(f'printf("{text}");\n' for text in TEXTS) + "".join(f"show(0); // {r}\n" for r in REMARKS)
        for (declarations, use), level in itertools.product(((arrays, "[1]"), (functions, "(0)")), LEVELS[:2]):
            uses = "".join(f"show({each}{use});\n" for each in names)
            source = self.write("a.sy", f'void show(int n) {{ printf("%d ", n); }}\n{declarations}'
                                        f"int main() {{\n{uses}{rest}return 0; }}")
            self.quadc(source, "--target", target, *level, "-o", name)
            yield self.folder / name, self.quadc("run", source).stdout

    def test_spim(self):
        for code, expected in self.programs("mips", "a.s"):
            self.assertEqual(on_spim(code), expected)

    @needs_mars
    def test_mars(self):
        for code, expected in self.programs("mips", "a.s"):
            # MARS prints each byte as one character, so it garbles whatever is not ASCII.
            self.assertEqual(*(text.encode("ascii", "ignore") for text in (on_mars(code), expected)))

    def test_the_minimachine(self):
        for code, expected in self.programs("mm", "a.mm"):
            self.assertEqual(self.quadc("run", code).stdout, expected)

    def test_lli(self):
        for code, expected in self.programs("llvm", "a.ll"):
            library = ROOT / "runtime/course_library.ll"
            self.assertEqual(output_of("lli", "-extra-module", library, code, folder=self.folder), expected)

    def test_gnu_as_and_clang(self):
        for code, expected in self.programs("riscv64", "a.s"):
            self.assertEqual(self.quadc("run", code, "--target=riscv64").stdout, expected)
            for compiler in (["riscv64-linux-gnu-gcc"], ["clang", "--target=riscv64-linux-gnu"]):
                output_of(*compiler, "-c", "-trigraphs", "-w", "-x", "assembler-with-cpp", code, folder=self.folder)
