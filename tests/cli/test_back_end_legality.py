"""Programs that test the legality conditions of the back end's rewrites. The interpreter gives the right output."""

import itertools

from harness import QuadcTest
from program_text import EXTERNS
from random_quads import random_program
from real_tools import needs_mars, on_mars, on_spim

WITH_FLOATS = ("mips", "riscv64", "llvm")
MACHINES = (*WITH_FLOATS, "riscv32", "mm")
# The optimiser does almost nothing at the second level, so that the back end sees the program as it is written.
LEVELS = (["-O0"], ["-O1", "--passes=dead-code"], ["-O1"], ["-O2"])


class RewriteTest(QuadcTest):
    def check(self, name, text, stdin, targets=MACHINES):
        path = self.write(name, text)
        expected = self.quadc("run", path, stdin=stdin).stdout
        self.assertTrue(expected)
        self.assert_output(path, stdin, expected, targets, LEVELS)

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
