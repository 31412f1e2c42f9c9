"""Optimisations that save time on a pipelined processor: if-conversion, short branches, and their neighbours."""

import os
import re
import shutil
import unittest

import random_branches
from harness import QuadcTest, figures_in
from integers import INT_MAX, INT_MIN

EDGES = [0, 1, -1, 2, -2, 3, -3, 47, 48, 57, 58, 255, -256, 1000000006, 1000000007, INT_MAX, INT_MIN, INT_MIN + 1]
RISCV = ("--target", "riscv64", "--machine", "built-in")
PROGRAM_COUNT = int(os.environ.get("QUADC_BRANCH_PROGRAMS", "30"))  # of the random ones


def program(body: str, before: str = "") -> str:
    """Runs the body for each `x` of the array `a`, which holds the input, and prints `s` and the arrays."""
    return f"""int a[2001], b[2001];
{before}
int main() {{
    int n = getarray(a), s = 0, t = 0, i;
    for (i = 0; i < n; i = i + 1) {{
        int x = a[i];
        {body}
    }}
    putint(s); putch(32); putint(t); putch(32); putarray(n, a); putarray(n, b);
    return 0;
}}
"""


def scattered(count: int) -> list[int]:
    """Numbers from 0 to 10006 in an order that a branch predictor cannot learn."""
    return [pow(5, index * index, 10007) for index in range(count)]


class BranchTest(QuadcTest):
    def check(self, source: str, numbers: list[int], *options: str) -> str:
        """Checks that the output is that of -O0, and returns the remarks."""
        self.write("branch.sy", source)
        text = " ".join(map(str, [len(numbers), *numbers]))
        options = ("-O2", "--verify", "--remarks", *(options or RISCV))
        done = self.quadc("run", "branch.sy", *options, stdin=text)
        self.assertEqual(done.stdout, self.quadc("run", "branch.sy", stdin=text).stdout)
        return done.stderr

    def mispredictions(self, body: str, *options: str) -> int:
        """Those of `main`, without the library's."""
        report = self.check(program(body), scattered(400) + EDGES, *RISCV, "--profile", *options)
        return int(re.findall(r"(?m)(\d+) +\d+  main$", report)[0])


class IfConversion(BranchTest):
    def test_tests_of_data_are_no_longer_mispredicted(self) -> None:
        for body in ["if (x < 5000) { s = s + x; t = x; }",
                     "if (x % 2 == 0) s = s + x; else s = s - x;",
                     "if (x > 3000 && a[0] < 2) b[i] = 1; else b[i] = 0;",
                     "if (x > a[i + 1]) b[i] = b[i] + 1; else b[i] = b[i] - 2;",
                     "int y = b[i] + 5000; if (x > y) { a[i] = b[i]; b[i] = x; }"]:
            with self.subTest(body):
                self.assertLess(self.mispredictions(body), 30)
                self.assertGreater(self.mispredictions(body, "--disable-pass", "if-convert"), 100)

    def test_a_maximum_within_one_array_is_always_stored(self) -> None:
        for update in ["if (b[t - w] + x > b[t]) b[t] = b[t - w] + x;", "b[t] = max(b[t], b[t - w] + x);"]:
            with self.subTest(update):
                source = program(f"int w = x % 50 + 1; for (t = 500; t >= w; t = t - 1) {update}",
                                 "int max(int x, int y) { if (x > y) return x; return y; }")
                self.assertIn("stores delayed", self.check(source, scattered(40)))

    def test_a_test_of_the_counter_stays_a_branch(self) -> None:
        report = self.check(program("if (i % 4 == 0) { s = s * x + 1; t = t + x; }"), scattered(50))
        self.assertNotIn("[if-convert]", report)

    def test_a_guarded_load_or_division_is_not_run_early(self) -> None:
        self.check(program("if (x >= 0 && x < 2001) s = s + b[x]; if (x != 0) t = t + 100 / x;"), EDGES)

    def test_a_conditional_store_to_an_unknown_array_stays_conditional(self) -> None:
        before = "void raise(int p[], int x) { int y = p[0]; if (y < x) p[0] = x; }"
        options = (*RISCV, "-march=rv64gc_zbb", "--disable-pass", "inline", "--disable-pass", "specialise")
        self.assertNotIn("[if-convert]", self.check(program("raise(a, x); raise(b, i);", before), EDGES, *options))

    def test_old_values_go_back_to_elements_that_may_be_one(self) -> None:
        body = "int k = i - i % 2; if (a[k] >= a[i]) { int y = a[k]; a[k] = a[i]; a[i] = y; }"
        self.assertIn("[if-convert]", self.check(program(body), EDGES, *RISCV, "-march=rv64gc_zbb"))

    def test_not_a_number_fails_a_test_and_its_opposite(self) -> None:
        body = """float f = x % 3; f = f / f; if (f < 2) s = s * 3; else s = s + 1;
            if (f >= 2) t = t + 5; else t = t + 4;"""
        self.assertIn("[if-convert]", self.check(program(body), EDGES))


class Arithmetic(BranchTest):
    def test_the_sign_of_a_hash_value_is_not_mispredicted(self) -> None:
        self.assertLess(self.mispredictions("s = s * 31 + x; t = t + s % 256 + s / 8 + s % 2 + s / 2;"), 30)

    def test_a_modular_sum_is_not_mispredicted(self) -> None:
        self.assertLess(self.mispredictions("s = (s + x) % 10007;"), 30)

    def test_halves_of_negative_numbers(self) -> None:
        for options in (RISCV, ("--target", "mips")):
            self.check(program("b[i] = x / 2; a[i] = x % 2; s = s * 3 + x;"), EDGES, *options)

    def test_an_odd_number_outside_a_loop(self) -> None:
        before = "int odd(int x) { if (x % 2 == 1) { putch(65); return 1; } return x % 2 != 1; }"
        self.check(program("s = s * 3 + odd(x);", before), EDGES, *RISCV, "--disable-pass", "inline")

    def test_division_by_the_elements_of_a_constant_array(self) -> None:
        body = "int k; for (k = 0; k < n; k = k + 1) s = s * 31 + x / d[k % 9] + x % d[k % 9] * 7;"
        table = "const int d[9] = {{{}, 2, 3, 7, 10, 1024, 1073741824, 1073741825, 2147483647}};"
        for options in (RISCV, ("--target", "quads")):
            self.assertIn("[reciprocal-tables]", self.check(program(body, table.format(1)), EDGES, *options))
        self.assertNotIn("[reciprocal-tables]", self.check(program(body, table.format(-5)), EDGES))


class RangeTests(BranchTest):
    def test_both_bounds_in_one_comparison(self) -> None:
        for test in ["x >= 48 && x <= 57", "x < 0 || x >= t", "x <= t && x != 3 && x > 0", "x > -3 && x < 1000000007"]:
            body = f"int k; t = x; for (k = 0; k < n; k = k + 1) {{ x = a[k]; if ({test}) putch(65 + k); }}"
            with self.subTest(test):
                self.assertIn("[range-tests]", self.check(program(body), EDGES))

    def test_bounds_that_cannot_be_merged(self) -> None:
        for test in ["x >= 0 && x <= t", "x >= -5 && x <= 2147483646", "x >= 0 && i < t"]:
            source = program(f"if ({test}) putch(65 + i);").replace("t = 0", "t = a[0]")
            with self.subTest(test):
                self.assertNotIn("[range-tests]", self.check(source, [INT_MAX, *EDGES]))


class Memory(BranchTest):
    def test_the_least_element_is_carried_in_a_variable(self) -> None:
        self.assertIn("[split-loads]", self.check(program("if (x < a[s]) s = i;"), scattered(50)[1:] + EDGES))
        self.check(program("if (x < a[s]) s = i; a[i / 2] = a[i / 2] + 7000;"), scattered(50)[1:])

    def test_a_table_of_results_that_never_repeat_is_given_up(self) -> None:
        source = """int a[20];
            int count(int i, int left) {
                if (i == 0) return left > 0;
                return count(i - 1, left) + count(i - 1, left - a[i]);
            }
            int main() { int n = getarray(a); putint(count(n - 1, 50000)); return 0; }"""
        weights = [2**index for index in range(17)]
        report = self.check(source, weights, *RISCV, "--stats")
        self.assertIn("[memoise]", report)
        plain = self.check(source, weights, *RISCV, "--stats", "--disable-pass", "memoise")
        self.assertLess(figures_in(report)["instructions"], 2 * figures_in(plain)["instructions"])


class Recursion(BranchTest):
    def test_a_deep_recursion_keeps_its_table(self) -> None:
        self.write("deep.sy", """int f(int n) { if (n < 2) return n; return (f(n - 1) + f(n - 2)) % 10007; }
            int main() { putint(f(getint())); return 0; }""")
        before, last = 0, 1
        for _ in range(12000):
            before, last = last, (before + last) % 10007
        self.assertEqual(self.quadc("run", "deep.sy", "-O2", *RISCV, stdin="12000").stdout, str(before))

    def test_base_cases_are_tested_before_the_call(self) -> None:
        before = """void walk(int low, int high) {
                int kept[2];
                if (low >= high || b[low] > 40) return;
                kept[low % 2] = b[low] + high;
                walk(low, (low + high) / 2); b[low] = kept[low % 2]; walk((low + high) / 2 + 1, high);
            }"""
        self.assertIn("tests for its base cases", self.check(program("walk(0, i);", before), EDGES))

    def test_a_counter_stays_in_a_register_between_the_inlined_levels(self) -> None:
        before = """int calls;
            int ackermann(int m, int n) {
                calls = calls + 1;
                if (m == 0) return n + 1;
                if (n == 0) return ackermann(m - 1, 1);
                return ackermann(m - 1, ackermann(m, n - 1));
            }"""
        source = program("s = s * 3 + ackermann(x / 10, x % 10); t = t * 3 + calls;", before)
        self.assertRegex(self.check(source, [0, 5, 10, 19, 20, 27, 30, 33]), r"remark: .*\[promote\]")

    def test_the_last_levels_return_without_a_frame(self) -> None:
        before = """int sum;
            void move(int n, int from, int to, int spare) {
                if (n == 0) return;
                move(n - 1, from, spare, to); sum = sum * 3 + from - to; move(n - 1, spare, to, from);
            }"""
        source = program("move(x, 1, 2, i); s = sum;", before)
        for options in (RISCV, ("--target", "mips")):
            self.check(source, list(range(11)), *options)
        code = self.quadc("branch.sy", "-O2", "--target", "riscv64", "-o", "-").stdout
        pieces = re.split(r"(?m)^\.L\w+:", re.sub("#.*", "", code[code.index("\nmove:"):]))
        self.assertTrue(any(re.search(r"sw .*sum", piece) and "ret" in piece and "sp" not in piece for piece in pieces))

    def test_a_side_effect_before_the_base_case_happens_once(self) -> None:
        before = "int leaves(int n) { putch(65 + n); if (n < 2) return 1; return leaves(n - 1) * leaves(n - 2) + 1; }"
        self.assertNotIn("base cases", self.check(program("s = s + leaves(i % 7);", before), EDGES))


@unittest.skipUnless(shutil.which("lli"), "lli is not installed")
class Vectors(BranchTest):
    def has_vector_store(self, body: str, before: str = "") -> bool:
        self.check(program(body, before), [*EDGES, *scattered(30), *EDGES], "--target", "llvm")
        return "store <" in self.quadc("branch.sy", "-O2", "--target", "llvm", "-o", "-").stdout

    def test_neighbouring_elements(self) -> None:
        for body in ["b[i] = x * n + a[i + 1] / 8;", "if (x > n) b[i] = x; else b[i] = x % 4;", "a[i] = a[i + 1] - x;"]:
            with self.subTest(body):
                self.assertTrue(self.has_vector_store(body))

    def test_the_sign_of_a_computed_nan(self) -> None:
        body = "f[i] = x / (a[i + 1] * 0.0) * 0; }\n for (i = 0; i < n; i = i + 1) { putfloat(f[i]);"
        self.assertTrue(self.has_vector_store(body, "float f[2001];"))

    def test_elements_that_may_overlap(self) -> None:
        for body in ["a[i + 1] = x * 3 + 1;", "a[i + 3] = x + 1;"]:
            with self.subTest(body):
                self.assertFalse(self.has_vector_store(body))


class RandomBranches(QuadcTest):
    def test_optimising_keeps_the_output(self) -> None:
        machines = [RISCV, (*RISCV, "-march=rv64gc_zba_zbb"), ("--target", "mips")]
        remarks = ""
        for seed in range(PROGRAM_COUNT):
            source, numbers = random_branches.program(seed)
            self.write("random.sy", source)
            expected = self.quadc("run", "random.sy", stdin=numbers).stdout
            options = ("-O2", "--verify", "--remarks", *machines[seed % 3])
            with self.subTest(seed=seed):
                done = self.quadc("run", "random.sy", *options, stdin=numbers)
                self.assertEqual(done.stdout, expected)
                remarks += done.stderr
        for name in ["if-convert", "range-tests", "reciprocal-tables", "modular-sums", "split-loads"]:
            self.assertIn(f"[{name}]", remarks)
