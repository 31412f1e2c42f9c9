"""Programs that test the legality conditions of the optimiser's passes. test_loop_legality.py has more for loops.

Each expected result is worked out without quadc. It must hold at every level, with addresses of 32 and of 64 bits, and
with only the passes that the case names.
"""

import itertools

from harness import QuadcTest
from integers import INT_MAX, INT_MIN, quotient, remainder, wrap

ENDLESS = "steps"
TRAP = "division by zero"
LOOP_FORM = "sccp,simplify,simplify-flow,rotate,simplify,gvn,comparisons,simplify-flow,dead-code,hoist"


def main(body: str, before: str = "") -> str:
    return ("int a[100], b[100]; void show(int x) { putint(x); putch(32); }\n"
            f"{before}\nint main() {{\nint n = getint(), m = getint(), i, j, s = 0;\n{body}\nreturn 0;\n}}\n")


def quads(body: str, before: str = "") -> str:
    return (f"extern i32 $getint()\nextern void $putint(i32)\n{before}\n"
            f"function i32 @main() {{\nStart: (call, $getint, [], n) (call, $getint, [], m)\n{body}\n}}\n")


class LegalityTest(QuadcTest):
    def check(self, source: str, n: int, m: int, expected: object, passes: str, fault: str = "",
              suffix: str = "sy") -> None:
        """`expected` gives the words of the output. A run with a `fault` must stop with that message."""
        name = self.write(f"case.{suffix}", source)
        runs = [["-O0"], ["-O1"], ["-O2"], ["--passes", passes]]
        if not fault:
            runs.append(["-O2", "--target", "mips"])
        for options in runs:
            with self.subTest(n=n, m=m, options=options):
                done = self.quadc("run", name, "--verify", "--max-steps", 300_000, *options, stdin=f"{n} {m}",
                                  status=None if fault else 0)
                self.assertEqual(done.stdout.split(), str(expected).split())
                self.assertIn(fault, done.stderr)


class Termination(LegalityTest):
    def check_unused_call(self, function: str, n: int, m: int, fault: str = ENDLESS) -> None:
        self.check(main("show(1); f(n, m); show(2);", function), n, m, "1" if fault else "1 2",
                   "simplify,dead-code,tail-recursion,dead-loops,dead-code", fault)

    def test_rankings_that_undo_each_other(self) -> None:
        self.check_unused_call("""int f(int x, int y) { if (x <= 0 || y <= 0 || x > 99 || y > 99) return 0;
            if (x > y) return f(x - 1, y + 1); return f(x + 1, y - 1); }""", 5, 4)

    def test_a_limit_that_moves_with_the_parameter(self) -> None:
        self.check_unused_call("int f(int x, int y) { if (x == y) return 0; return f(x + 1, y + 1); }", 1, 2)

    def test_a_remainder_that_is_passed_in_the_other_place(self) -> None:
        self.check_unused_call("int f(int x, int y) { if (y == 0) return x; return f(x % y, y); }", 7, 3)

    def test_halving_that_stops_at_zero_below_its_limit(self) -> None:
        function = "int f(int x, int y) { if (x == y) return 0; return f(x / 2, y); }"
        self.check_unused_call(function, 8, 3)
        self.check_unused_call(function, 8, 2, "")

    def test_an_exit_test_that_some_iterations_skip(self) -> None:
        self.check_unused_call("void f(int x, int y) { while (1) { x = x + 1; if (y) if (x > 9) break; } }", 0, 0)

    def test_an_index_whose_step_may_be_zero(self) -> None:
        self.check_unused_call("void f(int x, int y) { while (a[x] == 0) x = x + y; }", 0, 0)

    def test_an_index_whose_step_wraps_to_zero(self) -> None:
        self.check_unused_call("void f(int x, int y) { while (a[x * 65536] == 0) x = x + 65536; }", 0, 0)

    def test_an_access_that_some_iterations_skip(self) -> None:
        self.check_unused_call("void f(int x, int y) { while (!y || a[x] == 0) x = x + 1; }", 0, 0)

    def test_a_float_counter_that_stops_growing(self) -> None:
        self.check_unused_call("void f(int x, int y) { float z = x; while (z < y) z = z + 1; }", 2**24, 2**25)

    def test_a_char_counter_that_wraps_below_its_bound(self) -> None:
        self.check_unused_call("void f(int x, int y) { char c = x; while (c < y) c = c + 1; }", 0, 300)

    def test_a_cycle_with_two_entries(self) -> None:
        spin = """function void @f(i32 x) {
            Entry: (j>, x, 0, One) (j, _, _, Two)
            One: (j==, x, 5, End) (j, _, _, Two)
            Two: (j==, x, 6, End) (j, _, _, One)
            End: (ret, _, _, _) }"""
        self.check(quads("(call, @f, [n], _) (call, $putint, [1], _) (ret, 0, _, _)", spin), 1, 0, "",
                   "dead-code,inline,dead-loops,simplify-flow", ENDLESS, "quads")


class Traps(LegalityTest):
    SPIN = "int spin(int x) { if (x == 1) return 0; return spin(x / 2) + spin(x / 3); }"
    DIVIDE = "int divide(int x, int y) { if (x <= 0) return 9 / y; return divide(x - 1, y) / 2; }"

    def test_an_endless_call_stays_after_a_call_that_divides(self) -> None:
        self.check(main("for (i = 0; i < n; i = i + 1) s = s + divide(2, i) + spin(m); show(s);",
                        self.DIVIDE + self.SPIN), 3, 0, "", LOOP_FORM, TRAP)

    def test_a_call_that_divides_stays_after_output(self) -> None:
        self.check(main("for (i = 0; i < n; i = i + 1) { show(i); s = s + divide(2, m); } show(s);", self.DIVIDE),
                   3, 0, "0", LOOP_FORM, TRAP)

    def test_a_guarded_division_in_a_loop_that_is_copied(self) -> None:
        self.check(main("for (i = 0; i < n; i = i + 1) if (i > 500) s = s + i / m; else s = s + 1; show(s);"),
                   400, 0, 400, LOOP_FORM + ",reciprocals,if-convert,split-range,gcm")

    def test_the_least_integer_divided_by_minus_one(self) -> None:
        self.check(main("show(n / m); show(n % m); show(n / -1); show(n / 2 / 1073741824); show(n / 3 < -715827882);"),
                   INT_MIN, -1, f"{INT_MIN} 0 {INT_MIN} -1 0", "simplify,comparisons,ranges,divide")


class DistinctAddresses(LegalityTest):
    """Each activation has its own locals, and a program can tell by comparing their addresses."""

    def test_a_local_that_only_holds_a_constant(self) -> None:
        source = """int f(int *p, int n) { int x = 7; if (n == 0) return (p == &x) + *p; return 2 * f(&x, n - 1); }
                    int main() { int y = 1; return f(&y, 1); }"""
        self.check_status(source, 14, "simplify,constant-objects")

    def test_a_local_whose_address_a_callee_compares(self) -> None:
        source = """int same(int *p, int *q) { return p == q; }
                    int f(int *p, int n) { int x = 7; if (n == 0) return same(p, &x) + 3; return f(&x, n - 1); }
                    int main() { int y = 1; return f(&y, 2); }"""
        self.check_status(source, 3, "simplify,constant-objects,tail-recursion")

    def test_a_frame_whose_address_is_kept_in_a_global(self) -> None:
        source = """int *last;
                    int f(int n) { int x = n; if (n == 0) return (last == &x) + 3; last = &x; return f(n - 1); }
                    int main() { return f(2); }"""
        self.check_status(source, 3, "simplify,tail-recursion")

    def test_a_frame_whose_address_is_passed_as_an_integer(self) -> None:
        source = """int f(int old, int n) {
                        int x = n; if (n == 0) return (old == (int) &x) + 3; return f((int) &x, n - 1); }
                    int main() { return f(0, 2); }"""
        self.check_status(source, 3, "simplify,tail-recursion")

    def check_status(self, source: str, status: int, passes: str) -> None:
        self.write("case.c", source)
        for options in ["-O0"], ["-O1"], ["-O2"], ["--passes", passes], ["-O2", "--target", "mips"]:
            with self.subTest(options=options):
                self.quadc("run", "case.c", "--lang", "minidecaf2020", "--verify", *options, status=status)


class Memory(LegalityTest):
    def test_parameters_that_a_tail_call_exchanges(self) -> None:
        function = """int f(int p[], int q[], int k) { if (k == 0) return p[0];
            p[0] = 1; a[0] = a[0] + 5; q[0] = q[0] + p[0]; return f(q, p, k - 1); }"""
        self.check(main("show(f(b, a, n)); show(a[0]); show(b[0]);", function), 2, 0, "7 6 7",
                   "tail-recursion,simplify,forward-loads,dead-stores,promote")

    def test_a_parameter_that_points_into_an_older_frame(self) -> None:
        function = """int f(int p[], int k) { int own[2] = {k, 0}; p[0] = p[0] + 10;
            if (k == 0) return own[0] + p[0]; return f(own, k - 1); }"""
        self.check(main("show(f(a, n));", function), 2, 0, 11, "simplify,tail-recursion,forward-loads,dead-stores")

    def test_a_main_that_runs_twice(self) -> None:
        source = "int g = 2; int main() { putint(g); g = g - 1; if (g > 0) main(); g = g + 7; putint(g); return 0; }"
        self.check(source, 0, 0, "21714", "forward-loads,dead-stores,localise-globals")

    def test_objects_that_share_a_bit_of_the_summary(self) -> None:
        names = "".join(f"int g{k}[1];" for k in range(200)) + "void f(int k) { if (k) f(k - 1); g0[0] = g0[0] + 1; }"
        uses = "".join(f"s = s + g{k}[m];" for k in range(200))
        self.check(main(f"g192[m] = 5; f(n); {uses} show(s);", names), 2, 0, 8, "forward-loads,constant-objects")

    def test_an_array_in_the_sixty_fifth_parameter(self) -> None:
        parameters = "".join(f"int x{k}, " for k in range(64))
        arguments = "".join(f"x{k}, " for k in range(1, 64))
        function = f"void f({parameters}int p[]) {{ if (x0) f(x0 - 1, {arguments}p); p[0] = p[0] + x63; }}"
        self.check(main(f"a[0] = 1; f({'n, ' * 64}a); show(a[0]);", function), 2, 0, 7, "forward-loads,dead-stores")

    def test_a_clamped_element_beside_the_first(self) -> None:
        source = main("""for (j = 0; j < n; j = j + 1) { a[m + 1] = a[m + 1] + 1;
            for (i = 0; i < n; i = i + 1) if (b[i]) a[m] = a[m] + i; } show(a[0]); b[n] = 1;""")
        self.check(source, 5, -1, 5, LOOP_FORM + ",promote")

    def test_a_promoted_element_that_a_call_reads_before_an_early_exit(self) -> None:
        function = "int peek(int k) { if (k > 0) return peek(k - 1); return a[3]; }"
        self.check(main("""for (i = 0; i < n; i = i + 1) { a[m] = a[m] + 2; if (peek(i) > 5) break; }
            show(i); show(a[3]);""", function), 9, 3, "2 6", LOOP_FORM + ",promote")

    def test_bytes_that_are_stored_and_loaded_again(self) -> None:
        source = main("""c[0] = n; for (i = 1; i < m; i = i + 1) c[i] = c[i - 1] + n;
            if (m > 2) c[7] = n; else c[7] = 1; show(c[7]); show(c[m - 1]);""", "char c[8];")
        self.check(source, 456, 5, f"200 {456 * 5 % 256}", LOOP_FORM + ",forward-loads,carry-loads,split-loads")

    def test_a_byte_store_into_a_word(self) -> None:
        source = quads("""([]=, @g, 0, n) ([]=.i8, @g, 1, m) (=[], @g, 0, x) (call, $putint, [x], _)
            (ret, 0, _, _)""", "global i32 @g[1]")
        self.check(source, 1, 2, 513, "forward-loads,dead-stores,localise-globals", suffix="quads")

    def test_a_conditional_store_between_a_carried_element_and_its_load(self) -> None:
        values = list(range(12))
        for i in range(9):
            if i % 3 == 1:
                values[i + 1] = 50
            values[i + 2] += values[i]
        self.check(main("""for (i = 0; i < 12; i = i + 1) a[i] = i;
            for (i = 0; i < n; i = i + 1) { if (i % 3 == m) a[i + 1] = 50; a[i + 2] = a[i + 2] + a[i]; }
            for (i = 0; i < n + 3; i = i + 1) show(a[i]);"""), 9, 1, " ".join(map(str, values)),
                   LOOP_FORM + ",carry-loads")

    def test_jammed_rows_that_overlap_or_run_backward(self) -> None:
        source = main("""for (i = 0; i < n; i = i + 1) b[i] = i + 1;
            for (i = 0; i < n; i = i + 1) for (j = 0; j < n; j = j + 1)
                a[50 + i * m + j] = a[50 + i * m + j] * 3 + b[j] + i;
            for (i = 0; i < 100; i = i + 1) s = s * 7 + a[i]; show(s);""")
        for row in -6, -1, 0, 5, 6:
            values = [0] * 100
            for i, j in itertools.product(range(6), repeat=2):
                values[50 + i * row + j] = values[50 + i * row + j] * 3 + j + 1 + i
            self.check(source, 6, row, wrap(sum(value * 7 ** (99 - k) for k, value in enumerate(values))),
                       LOOP_FORM + ",jam")

    def test_a_memoised_function_whose_array_changes_between_calls(self) -> None:
        function = "int f(int p[], int k) { if (k < 2) return p[k] + b[0]; return f(p, k - 1) + f(p, k - 2); }"
        self.check(main("a[1] = 1; show(f(a, n)); a[1] = m; show(f(a, n)); b[0] = 1; show(f(b, n));", function),
                   10, 2, "55 110 123", "simplify,memoise,gvn")


class WideAddresses(QuadcTest):
    """`get(rows[m], k)` never runs. Its two indices add up to a valid one in 32 bits, but not in 64."""

    def check(self, statements: str, expected: str) -> None:
        self.write("case.sy", main(f"""int k = getint(); rows[0][0] = 3; rows[1][0] = 4; b[n] = 1; rows[n][0] = 9;
            for (i = 0; i < n; i = i + 1) {{ {statements} }} show(s); show(rows[n - 2][0]);""",
                                   "int rows[100][1]; int get(int p[], int k) { return p[k]; }"))
        for level in "-O0", "-O1", "-O2":
            with self.subTest(level=level):
                done = self.quadc("run", "case.sy", level, "--target", "riscv64", stdin=f"2 {INT_MIN} {INT_MIN}")
                self.assertEqual(done.stdout.split(), expected.split())

    def test_a_pointer_that_two_accesses_share(self) -> None:
        self.check("if (b[i]) s = s + get(rows[m], k + i); s = s * 10 + rows[m + k + i][0];", "34 3")

    def test_a_load_whose_indices_cancel(self) -> None:
        self.check("if (b[i]) s = s + get(rows[m], 1 - m); s = s + i;", "1 3")

    def test_a_promoted_element_whose_indices_cancel(self) -> None:
        self.check("if (b[i]) s = s + get(rows[m], 1 - m); rows[1][0] = rows[1][0] + 1; s = s + rows[1][0];", "11 3")

    def test_a_promoted_element_with_two_names(self) -> None:
        self.check("if (b[i]) s = s + get(rows[m], k); rows[m + k][0] = rows[m + k][0] + 1;", "0 5")


class Arithmetic(LegalityTest):
    def test_nested_formulas_near_the_greatest_integer(self) -> None:
        source = main("""for (i = m; i <= n; i = i + 2) { s = 0; for (j = m; j < i; j = j + 1) s = s + j; }
            show(i); show(s);""")
        self.check(source, INT_MAX - 2, INT_MAX - 8, f"{INT_MAX} {wrap(sum(range(INT_MAX - 8, INT_MAX - 2)))}",
                   LOOP_FORM + ",final-values")

    def test_a_counter_that_wraps_before_it_fails_its_test(self) -> None:
        start = INT_MAX - 600_000
        i, total = start, 0
        while i < INT_MAX - 500_000:
            i, total = wrap(i + 1_000_000), total + 1
        self.check(main("for (i = m; i < n; i = i + 1000000) s = s + 1; show(s);"), INT_MAX - 500_000, start, total,
                   LOOP_FORM + ",final-values,replace-tests,unroll")

    def test_a_split_point_at_either_end_of_the_integers(self) -> None:
        source = main("for (i = n; i > n - 6; i = i - 1) if (i >= m) s = s * 3 + 1; else s = s * 3 + 2; show(s);")
        for n, m in (INT_MIN + 6, INT_MIN), (INT_MAX, INT_MAX), (INT_MIN + 6, INT_MIN + 3):
            self.check(source, n, m, sum((1 if n - k >= m else 2) * 3 ** (5 - k) for k in range(6)),
                       LOOP_FORM + ",split-range")

    def test_reciprocals_and_modular_sums_with_extreme_divisors(self) -> None:
        source = main("""j = 0; for (i = 0; i < 400; i = i + 1) { s = s + (n + i) / m; j = (j + n) % m; }
            show(s); show(j);""")
        for n, m in itertools.product([INT_MIN, INT_MAX - 200], [2, 2**30 + 1, INT_MAX, INT_MIN]):
            residue = 0
            for _ in range(400):
                residue = remainder(wrap(residue + n), m)
            self.check(source, n, m, f"{wrap(sum(quotient(wrap(n + i), m) for i in range(400)))} {residue}",
                       LOOP_FORM + ",reciprocals,modular-sums")

    def test_a_square_and_a_magnitude_that_wrap_to_negative_numbers(self) -> None:
        self.check(main("if (m < 0) m = -m; show(m / 4); show(m % 3); show(n * n / 8); show(n * n >= 0);"),
                   46341, INT_MIN, f"{INT_MIN // 4} -2 {quotient(wrap(46341**2), 8)} 0", "simplify,ranges,divide")

    def test_opposite_tests_of_a_nan_in_a_loop(self) -> None:
        self.check(main("""float x = m; x = x / x; for (i = 0; i < n; i = i + 1) {
            if (x < 1) s = s + 1; if (x >= 1) s = s + 10; if (!(x > 1)) s = s + 100; if (x != x) s = s + 1000; }
            show(s);"""), 3, 0, 3300, LOOP_FORM + ",unswitch,unswitch,thread-jumps,if-convert")

    def test_the_sign_of_zero_in_arguments_keys_and_stores(self) -> None:
        function = """float z[1]; float f(float x, int k) { if (k < 2) return 1 / x;
            if (f(-x, k - 2) == f(x, k - 2)) return 0; return f(x, k - 1); }"""
        self.check(main("z[m] = 0.0; z[m] = -0.0; show(f(z[0], n) < 0); show(f(0.0, n) < 0); show(f(-0.0, n) < 0);",
                        function), 6, 0, "1 0 1", "simplify,forward-loads,arguments,specialise,memoise")

    def test_a_chain_of_tests_longer_than_the_range_analysis_remembers(self) -> None:
        chain = "".join(f"if (n == {k}) s = {k * k}; else " for k in range(1, 80))
        self.check(main(f"if (n >= 0) {{ {chain} s = n - 80; }} show(s / 4); show(s < 0);"), 0, 0, "-20 1",
                   "ranges,thread-jumps,simplify-flow,ranges,divide")
