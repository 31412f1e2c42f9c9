"""The loop passes and memoisation: each acts where it should, gains by it, refuses where it must, and says why."""

import re

import random_loops
from harness import QuadcTest
from integers import INT_MAX, INT_MIN
from program_text import input_of_cases

ARRAYS = "int a[2000], b[2000], c[2000];\n"
FILL = "for (i = 0; i < 2000; i = i + 1) { a[i] = i * i % 101 - 30; b[i] = i % 7; }"
CHECKSUM = "for (i = 0; i < 2000; i = i + 1) s = s * 31 + a[i] + c[i];"


def program(body: str, before: str = "") -> str:
    """Runs the body for each pair `n m` of the input, and prints `s`. It has arrays if it mentions them."""
    has_arrays = re.search(r"\b[abc]\[", body + before)
    return f"""{ARRAYS}{before}
int main() {{
    int i, j, k, s = 0, rounds = getint();
    {FILL if has_arrays else ""}
    for (; rounds > 0; rounds = rounds - 1) {{
        int n = getint(), m = getint();
        s = 0;
        {body}
        putint(s); putch(10);
    }}
    {CHECKSUM if has_arrays else ""}
    putint(s);
    return 0;
}}
"""


class LoopTest(QuadcTest):
    def run_both(self, source: str, pairs: list[tuple[int, int]], *options: str) -> str:
        """Checks that optimising keeps the output, and returns the remarks and statistics."""
        self.write("loop.sy", source)
        self.input = input_of_cases(pairs)
        expected = self.quadc("run", "loop.sy", stdin=self.input).stdout
        done = self.quadc("run", "loop.sy", "--verify", "--remarks", "--stats", *options, stdin=self.input)
        self.assertEqual(done.stdout, expected)
        return done.stderr

    def assert_gains(self, name: str, body: str, pairs: list[tuple[int, int]], before: str = "",
                     level: str = "-O2") -> None:
        report = self.run_both(program(body, before), pairs, level, "--target", "mips")
        self.assertRegex(report, rf"remark: .*\[{name}\]")
        without = self.quadc("run", "loop.sy", level, "--target", "mips", "--stats", "--disable-pass", name,
                             stdin=self.input).stderr
        cycles = [float(re.findall(r"FinalCycle: (\S+)", text)[0]) for text in (report, without)]
        self.assertLess(*cycles)

    def assert_refuses(self, name: str, reason: str, body: str, pairs: list[tuple[int, int]], before: str = "") -> None:
        self.assertRegex(self.run_both(program(body, before), pairs, "-O2"), rf"missed: .*{reason}.*\[{name}\]")

    def assert_right(self, body: str, pairs: list[tuple[int, int]], before: str = "") -> None:
        self.run_both(program(body, before), pairs, "-O2")


SHORT_AND_LONG = [(n, 3) for n in (-1, 0, 1, 2, 3, 7, 8, 9, 16, 17, 400)]


class Rotation(LoopTest):
    def test_a_loop_tests_last(self) -> None:
        self.assert_gains("rotate", "for (i = 0; i < n; i = i + 1) s = s * m + i;", SHORT_AND_LONG, level="-O1")

    def test_a_test_of_several_blocks_with_effects(self) -> None:
        self.assert_right("i = 0; while (say(i) < n || say(-i) > m) { s = s + i; i = i + 1; }",
                          [(3, 0), (0, -5), (0, 0)], "int say(int x) { putint(x); return x; }")


class InvariantCodeMotion(LoopTest):
    def test_invariant_loads_and_divisions_leave(self) -> None:
        self.assert_gains("hoist", "for (i = 0; i < n; i = i + 1) s = s * 3 + a[m] / m;", SHORT_AND_LONG, level="-O1")

    def test_a_guarded_division_stays(self) -> None:
        self.assert_refuses("hoist", "might trap", "for (i = 0; i < n; i = i + 1) if (a[i] > 99) s = s + n / m;",
                            [(9, 0)])

    def test_a_guarded_load_stays(self) -> None:
        self.assert_refuses("hoist", "may not reach", "for (i = 0; i < n; i = i + 1) if (a[i] > 99) s = s + b[m];",
                            [(9, 400_000_000)])

    def test_output_comes_before_a_trap(self) -> None:
        self.write("trap.sy", program("for (i = 0; i < n; i = i + 1) { putint(7); s = s + n / m; }"))
        self.assertEqual(self.quadc("run", "trap.sy", "-O2", stdin="1 5 0", status=None).stdout, "7")


class LoopDeletion(LoopTest):
    def test_unused_work_goes(self) -> None:
        self.assert_gains("dead-loops", "k = n; while (k > 1) k = k / 3; s = m;", SHORT_AND_LONG, level="-O1")

    def test_an_endless_loop_stays(self) -> None:
        self.write("endless.sy",
                   "int main() { int i = getint(), s = 0; while (i < 10) s = s + 1; putint(i); return 0; }")
        self.assertEqual(self.quadc("run", "endless.sy", "-O2", stdin="10").stdout, "10")
        stopped = self.quadc("run", "endless.sy", "-O2", "--max-steps", 10_000, stdin="9", status=None)
        self.assertEqual(stopped.stdout, "")
        self.assertIn("steps", stopped.stderr)


class FinalValues(LoopTest):
    def test_sums_of_induction_variables(self) -> None:
        self.assert_gains("final-values", "for (i = m; i <= n; i = i + 2) s = s + i * m + 5;",
                          [*SHORT_AND_LONG, (INT_MAX - 2, INT_MAX - 9), (INT_MIN + 9, INT_MIN)])

    def test_a_count_beyond_the_greatest_int(self) -> None:
        self.write("sum.sy", program("for (i = m; i < n; i = i + 1) s = s + i;"))
        total = sum((-2_000_000_000, 2_100_000_000)) * 4_100_000_001 // 2
        output = self.quadc("run", "sum.sy", "-O2", stdin="1 2100000001 -2000000000", timeout=20).stdout
        self.assertEqual(int(output.split()[0]) % 2**32, total % 2**32)

    def test_halving_and_doubling_past_all_the_bits(self) -> None:
        pairs = [(n, m) for n in (0, 1, 7, 8, 10, 11, 31, 32, 33, 70) for m in (INT_MIN, -1, -1000, INT_MAX)]
        for step in ("/ 2", "/ 16", "* 8"):
            with self.subTest(step):
                self.assert_gains("final-values", f"s = m; for (i = 0; i < n; i = i + 1) s = s {step};", pairs)

    def test_a_loop_that_tests_last(self) -> None:
        self.assert_gains("final-values", "i = m; while (1) { s = s + i; i = i + 1; if (i >= n) break; }",
                          SHORT_AND_LONG)

    def test_a_counter_that_wraps_past_its_bound(self) -> None:
        self.assert_refuses("final-values", "might overflow", "for (i = m; i < n; i = i + 999999) s = s + 1;",
                            [(INT_MAX - 5000, INT_MAX - 6000), (50, 0)])


class ScalarPromotion(LoopTest):
    def test_an_element_is_stored_once(self) -> None:
        self.assert_gains("promote", "for (i = 0; i < n; i = i + 1) { c[m] = c[m] + a[i]; if (i == 300) break; }",
                          SHORT_AND_LONG)

    def test_an_element_is_loaded_again_after_a_rare_store(self) -> None:
        self.assert_gains("promote", "for (i = 0; i < n; i = i + 1) if (a[m] > b[i] && a[i] > 60) a[i] = a[i] - a[m];",
                          [(400, 8), (400, 10), (400, 7)])

    def test_an_element_that_the_loop_may_never_reach(self) -> None:
        pairs = [(400, 5), (400, 6), (8, 400_000_000), (8, -1)]
        for also in ("", "c[m + 1] = c[m + 1] + 1;"):
            body = f"for (i = 0; i < n; i = i + 1) if (a[i] > 20) {{ c[m] = c[m] + i; {also} }}"
            self.assert_gains("promote", body, pairs)

    def test_an_element_that_a_walk_through_its_array_misses(self) -> None:
        for header in ("i = m + 1; i < n; i = i + 1", "i = 0; i < m; i = i + 1", "i = n; i > m; i = i - 1"):
            with self.subTest(header):
                self.assert_gains("promote", f"for ({header}) a[i] = a[i] - a[m] * b[i];", [(400, 200), (0, 0), (3, 1)])
        for header in ("i = m; i < n; i = i + 1", "i = 0; i <= m; i = i + 1", "i = n; i >= m; i = i - 1"):
            with self.subTest(header):
                self.assert_right(f"for ({header}) {{ a[i] = a[i] + 5; s = s * 3 + a[m]; }}", [(40, 20), (3, 1)])

    def test_an_element_that_the_loop_also_reaches_by_index(self) -> None:
        self.assert_refuses("promote", "other accesses",
                            "for (i = 0; i < n; i = i + 1) { a[m] = s; s = s + a[i] + 1; }", SHORT_AND_LONG)


class Unswitching(LoopTest):
    def test_an_invariant_test_leaves(self) -> None:
        self.assert_gains("unswitch", "for (i = 0; i < n; i = i + 1) if (m > 2) c[i] = i; else s = s + a[i];",
                          [*SHORT_AND_LONG, (50, 0)])

    def test_not_a_number_fails_both_tests(self) -> None:
        self.assert_right("float x = m; x = x / m; for (i = 0; i < n; i = i + 1) "
                          "{ if (x < 2) c[i] = 1; if (x >= 2) s = s + a[i]; }", [(9, 0), (5, 1)])


class Signs(LoopTest):
    def test_digits_of_either_sign(self) -> None:
        self.assert_gains("version-signs", "for (; n != 0; n = n / 2) s = s * 3 + n % 2;",
                          [(n, 0) for n in (0, 1, -1, 123456789, INT_MAX, INT_MIN, -77)])


class Splitting(LoopTest):
    def test_each_relation_in_each_direction(self) -> None:
        pairs = [(300, m) for m in (INT_MIN, -1, 0, 1, 150, 299, 300, 301, INT_MAX)]
        for relation in ("<", "<=", ">", ">="):
            for header in ("i = 0; i < n; i = i + 1", "i = n; i >= 0; i = i - 1"):
                with self.subTest(relation=relation, header=header):
                    self.assert_gains("split-range",
                                      f"for ({header}) if (i {relation} m) c[i] = c[i] + m; else s = s + a[i];", pairs)


class FullUnrolling(LoopTest):
    def test_a_table_folds_into_the_code(self) -> None:
        self.assert_gains("unroll-fully", "for (i = 0; i < 4; i = i + 1) s = s + a[n + i + 1] * weights[i];",
                          SHORT_AND_LONG, "const int weights[4] = {1, 0, -2, 8};")

    def test_a_doubling_counter_and_a_side_exit(self) -> None:
        self.assert_gains("unroll-fully",
                          "for (i = 1; i < 100; i = i * 2) { if (i > n) break; s = s + m / i; } s = s + i;",
                          SHORT_AND_LONG)

    def test_a_large_body_stays_rolled(self) -> None:
        self.assert_refuses("unroll-fully", "100 iterations",
                            "for (i = 0; i < 100; i = i + 1) s = (s * s + m) * (s - n) / 7;", [(1, 2)])


class Unrolling(LoopTest):
    def test_every_remainder(self) -> None:
        self.assert_gains("unroll", "for (i = 0; i < n; i = i + 1) s = s + a[i];", [(n, 0) for n in (*range(20), 999)])

    def test_bounds_at_the_ends_of_int(self) -> None:
        pairs = [(INT_MAX - 3, INT_MAX - 40), (INT_MIN + 2, INT_MIN), (INT_MIN, INT_MAX), (INT_MAX, INT_MIN), (20, -20)]
        self.assert_right("for (i = m; i < n; i = i + 3) { s = s * 5 + i; if (i == INT_MIN + 90) break; }", pairs,
                          f"const int INT_MIN = -{INT_MAX} - 1;")

    def test_variables_that_change_places(self) -> None:
        self.assert_gains("unroll", "while (m != 0) { k = n % m; n = m; m = k; } s = n;",
                          [(832040, 514229), (1346269, 832040), (5, 0), (-12, 18), (4, 2)])

    def test_a_number_that_outlives_its_quotient(self) -> None:
        self.assert_gains("unroll", "for (; n > 0; n = n / 10) s = s + n % 10;",
                          [(n, 0) for n in (0, 7, 42, 123456789, INT_MAX)])

    def test_an_uncounted_loop(self) -> None:
        self.assert_refuses("unroll", "cannot be counted", "for (i = n; a[i] != m; i = i + 1) s = s + i;", [(0, 19)])


class Jamming(LoopTest):
    NEST = "for (i = 0; i < n; i = i + 1) for (j = 0; j < n; j = j + 1) "
    SIZES = [(n, 0) for n in (0, 1, 3, 4, 5, 11, 22)]

    def test_inner_products(self) -> None:
        self.assert_gains("jam", self.NEST + "{ int t = 0; for (k = 0; k < n; k = k + 1) "
                          "t = t + a[i * n + k] * b[k * n + j]; c[i * n + j] = t; s = s * 3 + t; }", self.SIZES)

    def test_updates_of_one_row(self) -> None:
        self.assert_gains("jam", self.NEST + "c[j] = c[j] * 3 + a[i * n + j];", self.SIZES)

    def test_rows_that_overlap_at_run_time(self) -> None:
        self.assert_gains("jam", self.NEST + "c[i * m + j] = c[i * m + j] * 3 + b[j];",
                          [(9, 0), (9, 2), (9, 8), (40, 40)])

    def test_columns_of_the_array_that_is_written(self) -> None:
        nest = self.NEST + ("{ int t = 0; for (k = 0; k < n; k = k + 1) t = t + b[i * 32 + k] * a[k * 32 + j];"
                            "a[i * 32 + COLUMN] = t; }")
        self.assert_gains("jam", nest.replace("COLUMN", "j"), self.SIZES)
        self.assert_refuses("jam", "may depend", nest.replace("COLUMN", "j + 1"), self.SIZES)

    def test_a_dependence_between_iterations(self) -> None:
        self.assert_refuses("jam", "may depend", self.NEST + "a[j] = a[j + 1] + b[j] + i;", self.SIZES)


class CarriedLoads(LoopTest):
    def test_a_stencil(self) -> None:
        self.assert_gains("carry-loads", "for (i = 1; i < n; i = i + 1) c[i] = a[i - 1] + a[i + 1] * m;",
                          SHORT_AND_LONG)

    def test_a_recurrence_going_down(self) -> None:
        self.assert_gains("carry-loads", "for (i = n; i > 0; i = i - 1) a[i] = a[i + 1] + a[i + 2] + a[i];",
                          SHORT_AND_LONG)

    def test_a_store_in_between(self) -> None:
        self.assert_refuses("carry-loads", "a store may",
                            "for (i = 1; i < n; i = i + 1) { s = s + a[i - 1] * a[i]; a[b[i]] = s; }", SHORT_AND_LONG)


class Remainders(LoopTest):
    def test_sums_in_and_out_of_range(self) -> None:
        addends = (0, 1000002, 1000003, 2000005, 2000006, -5, INT_MAX, INT_MIN)
        self.assert_gains("modular-sums", "for (i = 0; i < n; i = i + 1) s = (s + m) % 1000003;",
                          [(900, 1234), *((9, m) for m in addends)])

    def test_a_divisor_whose_double_overflows(self) -> None:
        pairs = [(5, m) for m in (-7, 1_400_000_000, -1_400_000_000, 2**30, INT_MAX, INT_MIN)]
        self.assert_gains("modular-sums", "for (i = 0; i < n; i = i + 1) s = (s + m) % 1500000001;",
                          [(900, 77), *pairs])

    def test_a_variable_divisor_of_either_sign(self) -> None:
        self.assert_gains("modular-sums", "for (i = 0; i < n; i = i + 1) s = (s + 1) % m;",
                          [(900, 17), *((9, m) for m in (1, 2, -1, -4, INT_MAX, INT_MIN))])

    def test_reciprocals_of_all_sizes(self) -> None:
        divisors = [1, -1, -7, INT_MIN, INT_MAX, 641, *(2**k + d for k in (2, 9, 16, 30) for d in (-2, -1, 0, 1))]
        self.assert_gains("reciprocals", f"k = -{INT_MAX} - 1; for (i = 0; i < n; i = i + 1) "
                          "{ s = s * 3 + k / m + (k - 1) / m + i / m; k = k * 69069 + 1; }",
                          [(200, m) for m in divisors])


class StrengthReduction(LoopTest):
    def test_a_column_is_walked_by_a_pointer(self) -> None:
        self.assert_gains("reduce-indices", "for (i = 0; i < n; i = i + 1) s = s + a[i * m + 2];", SHORT_AND_LONG)

    def test_indices_that_step_unevenly(self) -> None:
        merge = ("i = 0; j = m; k = 9; while (i < n && j < 900) { if (a[i] < a[j + 1000]) { c[k] = a[i]; i = i + 1; }"
                 "else { c[k - 1] = a[j + 1000]; j = j + 2; } k = k + 1; } s = i * j + k;")
        self.assert_gains("follow-indices", merge, SHORT_AND_LONG)

    def test_an_uneven_index_that_steps_without_an_access(self) -> None:
        body = "k = m; for (i = 0; i < n; i = i + 1) { if (b[i] > 2) k = k + 1; if (k >= 0 && k < 99) s = s + a[k]; }"
        self.assertNotIn("[follow-indices]", self.run_both(program(body), [(400, 3), (400, INT_MAX - 5)], "-O2"))

    def test_a_product_becomes_a_sum(self) -> None:
        self.assert_gains("reduce-products", "for (i = 0; i < n; i = i + 1) s = s / 2 + i * m;",
                          [*SHORT_AND_LONG, (9, INT_MAX)])

    def test_the_counter_goes_but_keeps_its_final_value(self) -> None:
        self.assert_gains("replace-tests", "for (i = m; i <= n; i = i + 1) c[i] = a[i]; s = i;", SHORT_AND_LONG)

    def test_an_index_that_wraps_where_an_address_does_not(self) -> None:
        body = "for (i = 0; i < n; i = i + 1) { k = i * m + 5; if (k >= 0 && k < 100) s = s + a[k]; }"
        self.run_both(program(body + body.replace("* m", "* 1073741824")), [(30, 2**30), (30, 3)], "-O2", "--target",
                      "riscv64")

    def test_a_bound_far_beyond_the_array(self) -> None:
        self.assert_right("for (i = 0; i < n; i = i + 1) { if (a[i] == m) break; s = s + 1; }",
                          [(2**30 + 2, 19), (INT_MAX, 19)])


class Memoisation(LoopTest):
    def test_two_arguments(self) -> None:
        self.assert_gains("memoise", "s = choose(n, m);", [(14, 7), (9, 0), (13, 4)],
                          "int choose(int n, int k) { if (k == 0 || k == n) return 1; "
                          "return choose(n - 1, k - 1) + choose(n - 1, k); }")

    def test_memory_and_fixed_arguments_change_between_calls(self) -> None:
        self.assert_gains("memoise",
                          "s = paths(a, n, m); a[3] = a[3] + 1; s = s * 7 + paths(a, n, m) + paths(b, n, m + 1);",
                          [(15, 1), (15, 2)], "int paths(int t[], int n, int m) { if (n < 2) return m; "
                          "return paths(t, n - 1, m) + paths(t, n - 2, m) * t[n]; }")

    def test_floats(self) -> None:
        self.assert_gains("memoise", "s = mean(m, n) * 1000;", [(14, 1), (14, -3)],
                          "float mean(float x, int n) { if (n < 1) return x; "
                          "return mean(x + 1, n - 1) / 4 + mean(x, n - 1); }")

    def test_side_effects(self) -> None:
        self.assert_refuses("memoise", "side effects", "s = count(n);", [(5, 0)],
                            "int count(int n) { putint(n); if (n < 2) return 1; return count(n - 1) + count(n - 2); }")


class RandomLoops(QuadcTest):
    def test_optimising_keeps_the_output(self) -> None:
        for seed in range(40):
            source, numbers = random_loops.program(seed)
            self.write("random.sy", source)
            expected = self.quadc("run", "random.sy", stdin=numbers).stdout
            target = ("quads", "mips", "mm")[seed % 3]
            with self.subTest(seed=seed, target=target):
                done = self.quadc("run", "random.sy", "-O2", "--verify", "--target", target, stdin=numbers)
                self.assertEqual(done.stdout, expected)
