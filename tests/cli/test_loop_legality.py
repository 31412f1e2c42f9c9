"""Programs that test the legality conditions of the loop passes. Each must behave at every level as it is written."""

import re

from harness import QuadcTest
from integers import INT_MAX, INT_MIN

ENDLESS = "steps"
TRAP = "division by zero"


def main(body: str, before: str = "int a[100], b[100];") -> str:
    return f"{before}\nint main() {{\nint n = getint(), m = getint(), i, j, s = 0;\n{body}\nreturn 0;\n}}\n"


class LegalityTest(QuadcTest):
    LEVELS = ["-O0", "-O1", "-O2"]

    def assert_runs(self, source: str, n: int, m: int, output: str, fault: str = "", target: str = "quads") -> None:
        self.write("loop.sy", source)
        for level in self.LEVELS:
            with self.subTest(level=level, n=n, m=m):
                done = self.quadc("run", "loop.sy", level, "--verify", "--target", target, "--max-steps", 100_000,
                                  stdin=f"{n} {m}", status=None if fault else 0)
                self.assertEqual(done.stdout, output)
                self.assertIn(fault, done.stderr)


class Estimates(LegalityTest):
    def test_a_store_whose_estimated_frequency_is_zero(self) -> None:
        tests = " || ".join(f"s == j * 10 + {k}" for k in range(10))
        self.assert_runs(main(f"""s = n - 13; for (i = 0; i < n; i = i + 1) {{
            a[0] = a[0] + 2;
            for (j = 0; j < 120; j = j + 1) if ({tests}) break;
            if (j == 120) a[m] = 50;
        }} putint(a[0]);"""), 4, 1, "8")


class WrapAround(LegalityTest):
    def test_a_first_step_that_wraps(self) -> None:
        loop = "i = {}; while (1) {{ if (i < m) s = s * 3 + 1; else s = s * 5 + 2; i = i {}; if (i {} n) break; }}"
        self.assert_runs(main(loop.format(INT_MAX, "+ 1", ">=") + "putint(s);"), INT_MIN + 2, 0, "22")
        self.assert_runs(main(loop.format(f"-{INT_MAX} - 1", "- 1", "<=") + "putint(s);"), INT_MAX - 2, 0, "37")

    def test_an_index_whose_end_wraps_in_a_loop_with_an_early_exit(self) -> None:
        self.assert_runs(main("""for (i = 0; i < n; i = i + 1) {
            a[4 * i] = i + 5; s = s * 10 + a[4 * n]; if (i == m) break;
        } putint(s);"""), 2**30 + 1, 3, "666")

    def test_an_index_whose_end_wraps_in_a_loop_that_traps(self) -> None:
        self.assert_runs(main("""for (i = 0; i < n; i = i + 1) {
            a[4 * i] = i + 5; putint(a[4 * n]); s = s + 9 / (m - i);
        } putint(s);"""), 2**30 + 1, 3, "0666", TRAP)

    def test_an_end_pointer_that_wraps_in_a_loop_that_traps(self) -> None:
        self.assert_runs(main("""for (i = 0; i < 9; i = i + 1) a[i] = m - i;
            for (i = 0; i < n; i = i + 1) { s = s + 12 / a[i]; putint(s); }"""), 2**30 + 2, 3, "41022", TRAP)

    def test_an_end_pointer_that_wraps_in_a_loop_whose_call_never_returns(self) -> None:
        before = "int a[100] = {1, 2, 3}; void show(int x) { if (x < 0) show(-x); putint(x); while (x == 0) {} }"
        self.assert_runs(main("for (i = 0; i < n; i = i + 1) show(a[i]); putint(9);", before), 2**30 + 2, 0, "1230",
                         ENDLESS, "mips")

    def test_elements_that_are_neighbours_only_by_wrapping(self) -> None:
        self.assert_runs(main("""a[m] = 4; a[m + 2] = 5;
            for (i = 0; i < n; i = i + 1) s = s + a[i * 1431655766] * a[i * 1431655766 + 2];
            putint(s);"""), 1, 0, "20")

    def test_a_product_of_the_outer_variable_with_two_inner_ones(self) -> None:
        self.assert_runs(main("""for (i = 0; i < n; i = i + 1) {
            int k = m;
            for (j = 0; j < n; j = j + 1) { a[(k - j) * i + j] = a[(k - j) * i + j] * 2 + i + b[j]; k = k + 1; }
        } for (i = 0; i < 7; i = i + 1) { putint(a[i]); putch(32); } b[m] = 1;"""), 4, 1, "0 1 4 11 11 7 3 ")


class LoopsThatMayNotEnd(LegalityTest):
    def test_an_unused_loop_with_an_inclusive_bound(self) -> None:
        source = main("putint(1); for (i = m; i <= n; i = i + 1) s = s + 1; putint(2);")
        self.assert_runs(source, INT_MAX, INT_MAX - 3, "1", ENDLESS)
        self.assert_runs(source, INT_MAX - 1, INT_MAX - 3, "12")

    def test_an_unused_loop_that_steps_over_its_bound(self) -> None:
        self.assert_runs(main("for (i = m; i != n; i = i + 2) s = s + 1; putint(2);"), 7, 0, "", ENDLESS)

    def test_an_unused_loop_that_stands_still(self) -> None:
        self.assert_runs(main("while (n != 1) n = n / 2; putint(2);"), 0, 0, "", ENDLESS)

    def test_an_endless_loop_inside_an_unused_one(self) -> None:
        self.assert_runs(main("for (i = 0; i < n; i = i + 1) while (i == m) {} putint(2);"), 7, 3, "", ENDLESS)

    def test_an_endless_loop_inside_one_with_a_formula(self) -> None:
        self.assert_runs(main("for (i = 0; i < n; i = i + 1) { for (j = i; j != m; j = j * j) {} s = s + i; }"
                              "putint(s);"), 3, 0, "", ENDLESS)

    def test_a_formula_for_a_loop_that_never_ends(self) -> None:
        source = main("for (i = m; i < n; i = i + 2) s = s + 1; putint(s);")
        self.assert_runs(source, INT_MAX, INT_MAX - 9, "", ENDLESS)
        self.assert_runs(source, INT_MAX, INT_MAX - 8, "4")

    def test_a_replaced_test_for_a_loop_that_never_ends(self) -> None:
        self.assert_runs(main("for (i = m; i <= n; i = i + 1) s = s * 3 + 1; putint(s);"), INT_MAX, INT_MAX - 3, "",
                         ENDLESS, "mips")


class EarlyLoads(LegalityTest):
    """The address of `p[m]` is invalid, and the program does not reach it, or not at once."""

    LEVELS = [*LegalityTest.LEVELS, "--passes=simplify,promote", "--passes=rotate,simplify,simplify-flow,promote"]

    def function(self, body: str) -> str:
        # The recursion keeps `f` from being inlined, so it does not know its array.
        return main("f(rows[n % 2], n, m);", f"""int rows[2][100];
            void f(int p[], int n, int m) {{
                int i, j;
                if (n < 0) {{ f(p, -n, m); f(p, m, -n); putch(0); }}
                {body}
            }}""")

    def test_output_comes_first(self) -> None:
        self.assert_runs(self.function("for (i = 0; i < n; i = i + 1) { putint(7); p[m] = p[m] + i; }"), 5, 10**8, "7",
                         "address")

    def test_an_endless_loop_comes_first(self) -> None:
        body = """for (i = 0; i < n; i = i + 1) {
            for (j = i; ; j = j * j) if (j > 1) break;
            p[m] = p[m] + j;
        }"""
        self.assert_runs(self.function(body), 5, 10**8, "", ENDLESS)

    def test_an_inner_loop_leaves_the_nest_first(self) -> None:
        body = """for (i = 0; ; i = i + 1) {
            for (j = i; ; j = j + 1) {
                if (j % 4 == 3) { p[m] = p[m] + 1; if (j > i + 5) break; }
                if (j * j == n) return;
            }
        }"""
        self.assert_runs(self.function(body), 4, 10**8, "")

    def test_a_store_to_a_constant_that_never_runs(self) -> None:
        self.write("constant.quads", """const i32 @table[2] = [3, 4]
            extern i32 $getint()
            export function i32 @main() {
            Start: (call, $getint, [], n) (=, 0, _, i) (j, _, _, Body)
            Body:  (=[], @table, n, v) (j==, v, i, Done) (j, _, _, Test)
            Test:  (j<, i, 0, Store) (j, _, _, Next)
            Store: ([]=, @table, n, i) (j, _, _, Next)
            Next:  (+, i, 1, i) (j, _, _, Body)
            Done:  (ret, i, _, _)
            }""")
        self.quadc("run", "constant.quads", "--passes", "simplify,promote", "--target", "llvm", stdin="1", status=4)


class Timers(QuadcTest):
    def test_work_stays_between_the_timer_calls_of_a_loop(self) -> None:
        cases = (("a[m] = a[m] + i;", "[]="), ("b[0] = b[0] / 2 + i * m;", "*"), ("b[0] = b[0] + i / m;", "/"))
        for work, operation in cases:
            with self.subTest(work):
                self.write("timed.sy", main(f"for (i = 0; i < n; i = i + 1) {{ starttime(); {work} stoptime(); }}"
                                            "putint(a[1] + b[0]);"))
                quads = self.quadc("timed.sy", "-O2", "--emit", "quads").stdout
                timed = re.findall(r"call, \$_sysy_starttime(.*?)call, \$_sysy_stoptime", quads, re.DOTALL)
                self.assertTrue(timed)
                for part in timed:
                    self.assertIn(f"({operation},", part)
                self.assertEqual(self.quadc("run", "timed.sy", "-O2", stdin="5 1").stdout,
                                 self.quadc("run", "timed.sy", stdin="5 1").stdout)
