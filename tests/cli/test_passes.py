"""The optimiser's passes, one class to a folder: each gains where it should, and holds back where it must."""

import random
import re

from harness import QuadcTest
from integers import INT_MAX, INT_MIN
from program_text import input_of_cases

SMALL = [(0, 0), (1, 2), (7, 3), (3, 7), (12, 12), (9, 1)]
EDGES = SMALL + [(-1, 1), (-8, -3), (INT_MAX, 1), (INT_MIN, -1), (INT_MIN, INT_MAX), (5, INT_MIN)]


def program(body: str, before: str) -> str:
    """Runs the body for each pair `n m` of the input, and prints `s`."""
    return f"""{before}
int main() {{
    int rounds;
    for (rounds = getint(); rounds > 0; rounds = rounds - 1) {{
        int n = getint(), m = getint(), s = 0, i;
        {body}
        putint(s); putch(10);
    }}
    return 0;
}}
"""


class PassTest(QuadcTest):
    def run_optimised(self, *options: str) -> str:
        """Checks that the output is that of -O0, and returns the remarks and statistics."""
        done = self.quadc("run", "pass.sy", "-O2", "--verify", "--remarks", "--stats", *options, stdin=self.input)
        self.assertEqual(done.stdout, self.expected)
        return done.stderr

    def check(self, body: str, before: str = "", pairs: list[tuple[int, int]] = EDGES, *options: str) -> str:
        self.write("pass.sy", program(body, before))
        self.input = input_of_cases(pairs)
        self.expected = self.quadc("run", "pass.sy", stdin=self.input).stdout
        return self.run_optimised(*(options or ("--target", "mips")))

    def assert_gains(self, name: str, body: str, before: str = "", pairs: list[tuple[int, int]] = EDGES,
                     without: str = "", target: str = "mips") -> None:
        """`without` names passes that would do the same work, or take away the chance."""
        options = ["--target", target] + (["--disable-pass", without] if without else [])
        reports = [self.check(body, before, pairs, *options), self.run_optimised(*options, "--disable-pass", name)]
        measure = "FinalCycle" if target == "mips" else "instructions"
        self.assertLess(*[float(re.findall(rf"{measure}: (\S+)", report)[0]) for report in reports])


class ScalarTest(PassTest):
    def test_simplify(self):
        self.assert_gains("simplify", "s = n / 5 / 7 + (m - m / n * n);", pairs=SMALL[1:])
        self.assert_gains("simplify", "if (n * m % 2 == 0) putch(65);")
        self.check("s = -(n - m) + n / -3 + n % -5 + n / 65536 / 32768 + m / 5 / 7 + m % 12 % 4 + (5 - (n + 2)) * 3;")

    def test_float_arithmetic_keeps_its_rounding(self):
        self.check("float x = n; putfloat(x + 1e20 - 1e20); putfloat(x / 3); putfloat(x / 0.25); putfloat(x * 0);")

    def test_comparisons(self):
        self.assert_gains("comparisons", "if (n % 8 == 0) putch(65); if (n / 30 >= 100) putch(66);")
        tests = [f"n / 7 {relation} {bound}" for relation in "< <= > >=".split() for bound in (-2, -1, 0, 1, 2**29)]
        tests += ["n % 2 == 1", "n % 4 != 3", "n % 4 == -1", "n + 5 == 3", "n - m != 0", "-n == 8", "!(n < m) == 2"]
        self.check("".join(f"putint({test});" for test in tests), pairs=EDGES + [(n, 0) for n in range(-22, 16)])

    def test_not_a_number_fails_both_ways(self):
        self.check("float x = n; x = x / x; int less = x < 1; if (!less) s = 1; putint(!(x >= 1)); putint(x == x);")

    def test_sccp(self):
        body = "int k = 1; for (i = 0; i < n; i = i + 1) { if (k != 1) k = getint(); s = s * 3 + i / k; }"
        self.assert_gains("sccp", body, pairs=SMALL, without="ranges")

    def test_gvn(self):
        self.assert_gains("gvn", "s = n * m; if (n > 2) putint(m * n);")

    def test_dead_code(self):
        self.assert_gains("dead-code",
                          "int unused = 1; for (i = 0; i < n; i = i + 1) { unused = unused * m; putch(65); }",
                          pairs=SMALL, target="quads")
        self.check("f(n); s = g;", "int g; int f(int x) { if (x > 0 && x < 20) f(x - 1); g = g + 1; return g; }")

    def test_phis_that_exchange_values(self):
        self.check("int a = 1, b = 2, c = 3; for (i = 0; i < n; i = i + 1) { s = a; a = b; b = c; c = s; }"
                   "putint(a * 100 + b * 10 + c);", pairs=SMALL)

    def test_reassociate(self):
        self.assert_gains("reassociate", "int t = n + m; s = n - t + m * 9 - t + n * 9 + m;")

    def test_ranges(self):
        self.assert_gains("ranges", "if (n > 0 && n < 10) { if (n < 20) s = n % 11; }")
        self.check("if (n > 0) { if (n + 1 > 0) s = 1; s = s + n * 4 / 4; }")

    def test_gcm(self):
        self.assert_gains("gcm", "int t = n * m; if (n == 7) putint(t);")
        self.check("for (i = 0; i < 9 + n % 2; i = i + 1) if (m > 0) s = s + n / m;")


class ControlTest(PassTest):
    def test_simplify_flow(self):
        self.assert_gains("simplify-flow", "if (n * m > 5) { if (n * n > 7) s = 0; }", without="if-convert")

    def test_thread_jumps(self):
        body = "int found = 0; if (n > m) { putch(65); found = 1; } if (found) putch(66);"
        self.assert_gains("thread-jumps", body)

    def test_flag_tested_two_blocks_on(self):
        self.assert_gains("thread-jumps", """int stop = 0; i = 0;
            while (!stop) { if (i * i > n * 50) stop = 1; else i = i + 1; if (i == 20) stop = 1; } s = i;""",
                          pairs=SMALL, target="mm")

    def test_if_convert(self):
        self.assert_gains("if-convert", "s = n; if (n < m) s = s + 1;")
        for relation in "< <= > >= == !=".split():
            self.check(f"""s = n; if (n {relation} m) s = m; putint(s); if (n {relation} 3) s = s - 1; putint(s);
                if (n {relation} m) s = 0; else s = 1; putint(s); if (m {relation} 0) s = n; else s = n + 1;""")


class MemoryTest(PassTest):
    def test_split_arrays(self):
        body = "int a[2] = {n, m}; for (i = 0; i < n; i = i + 1) { a[0] = a[0] * a[1]; } s = a[0];"
        self.assert_gains("split-arrays", body, pairs=SMALL, without="promote")

    def test_forward_loads(self):
        body = "if (n > m) a[n] = 1; else { a[n] = m; putch(65); } s = a[n] + a[n + 1];"
        self.assert_gains("forward-loads", body, "int a[20];", SMALL)

    def test_aliases(self):
        before = """int a[20], b[20];
            int f(int x[], int y[], int n) { if (n > 3) return f(y, x, n - 4) * 2; x[n] = 1; y[n] = 2; return x[n]; }"""
        self.check("a[n] = 5; a[m] = 6; s = a[n] + f(a, a, n) * 10 + f(a, b, m) * 100 + a[0];", before, SMALL)

    def test_a_store_of_the_same_value_changes_no_alias(self):
        body = "s = a[n]; a[m] = s; a[n] = s; a[m + 1] = n;"
        self.assertIn("store of the value already there", self.check(body, "int a[20] = {1, 2, 3, 4};", SMALL))

    def test_bytes_are_truncated(self):
        self.check("c[m] = n * 77; s = c[m]; char d[2]; d[0] = n * 99; s = s + d[0];", "char c[20];", SMALL)

    def test_initial_values_last_until_a_write(self):
        self.check("s = a[1] + a[2]; a[n] = m;", "int a[20] = {1, 2, 3};", SMALL)

    def test_dead_stores(self):
        self.assert_gains("dead-stores", "a[n] = 1; putch(65); a[n] = m; s = a[m];", "int a[20];", SMALL)
        self.check("a[n] = 1; s = a[m]; a[n] = 2; putarray(3, a); a[1] = n;", "int a[20];", SMALL)

    def test_split_loads(self):
        before = "int a[30] = {5, 3, 8, 1, 9, 2, 7, 4, 6, 0, 5, 3, 8, 1};"
        body = "i = n; if (m > 0 && a[i + 1] < a[i]) { i = i + 1; s = 1; } putint(a[i]); a[m] = n;"
        self.assert_gains("split-loads", body, before, SMALL)
        self.check("i = n; if (a[m] < a[i]) { a[n + 1] = 0; i = m; } s = a[i];", before, SMALL + [(1, 2), (2, 3)])

    def test_split_stores(self):
        body = "int best = a[n]; if (m > best) best = m; a[n] = best; s = a[m];"
        self.assert_gains("split-stores", body, "int a[20] = {9, 9, 9, 9, 9, 9, 9, 9, 9, 9};", SMALL)
        self.check("int best = a[n]; a[m] = 4; if (m > best) best = m; a[n] = best; s = a[n];", "int a[20];", SMALL)

    def test_sink_stores(self):
        before = """int f(int n) { int a[8] = {}; if (n < 2) return n;
            a[n % 8] = f(n / 2); return a[3] * f(n / 3) + a[n % 5]; }"""
        self.assert_gains("sink-stores", "s = f(n);", before, SMALL, without="memoise")

    def test_share_addresses(self):
        self.assert_gains("share-addresses", "if (a[n] > m) putch(65); else putch(66); a[n] = n;", "int a[30];", SMALL,
                          target="riscv64")

    def test_localise_globals(self):
        self.assert_gains("localise-globals", "g = g * 3 + n; s = g;", "int g = 4;", without="promote")

    def test_constant_objects(self):
        self.assert_gains("constant-objects", "int a[4] = {5, 6, 7, 8}; s = a[n % 4];", pairs=SMALL)
        self.assert_gains("constant-objects", "log[n] = m;", "int log[20];", SMALL, without="dead-stores")
        self.check("int a[4] = {5, 6, 7, 8}; s = a[n % 4]; a[1] = 9; s = s + a[m % 4];", pairs=SMALL)


class CallTest(PassTest):
    WALK = "int walk(int n, int d) { if (n < 2) return n; putint(n / d); return walk(n - 1, d) - walk(n - 2, d); }"

    def test_inline(self):
        self.assert_gains("inline", "s = f(n, m) + f(m, 3);", "int f(int a, int b) { if (a > b) return a; return b; }")

    def test_large_frames_stay_apart(self):
        before = "int f(int n) { int a[100000]; a[n] = n; a[7] = 1; return a[n]; }"
        self.assertIn("frame too large", self.check("s = f(n);", before, SMALL))

    def test_a_large_caller_keeps_its_calls(self):
        before = "int f(int x) {" + "putint(x); x = x * x + 1;" * 20 + "return x; }"
        before += "int large(int x) {" + "putint(x); x = x * x + 3;" * 2100 + "return f(x); }"
        self.assertIn("caller is too large", self.check("s = large(n);", before, SMALL[:2]))

    def test_inline_recursion(self):
        self.assert_gains("inline-recursion", "s = walk(n, m + 1);", self.WALK, SMALL)

    def test_tail_recursion(self):
        for step in ("f(n - 1, m + n)", "f(n - 1, m) + n", "n * f(n - 1, m)", "f(m % n, n - 1) - 3"):
            before = f"int f(int n, int m) {{ if (n == 0) return m; return {step}; }}"
            self.assert_gains("tail-recursion", "s = f(n, m);", before, SMALL, without="inline-recursion")

    def test_recursion_that_is_no_loop(self):
        before = """int g;
            int minus(int n) { if (n == 0) return 1; return n - minus(n - 1); }
            int later(int n) { if (n == 0) return 0; g = g + 1; return later(n - 1) + g; }
            int mixed(int n) { if (n == 0) return 1; if (n % 2) return mixed(n - 1) * 2; return mixed(n - 1) + 3; }
            int frame(int p[], int n) { int a[2] = {n, n}; if (n == 0) return p[0]; return frame(a, n - 1); }"""
        self.check("int a[1] = {m}; putint(minus(n)); putint(later(n)); putint(mixed(n)); s = frame(a, n);",
                   before, SMALL)

    def test_evaluate_calls(self):
        before = """const int t[2] = {3, 4};
            int f(int n) { int a[2]; if (n < 2) return t[n]; a[n % 2] = f(n - 1); return a[n % 2] - f(n - 2) * 2; }"""
        self.assert_gains("evaluate-calls", "s = f(9);", before, SMALL)

    def test_calls_are_evaluated_before_a_table_hides_their_purity(self):
        before = """int fib(int n) { if (n < 2) return 1; return fib(n - 1) + fib(n - 2); }
            int twice(int n) { putch(65); return fib(fib(n) + 2); }"""
        self.assertNotIn("[memoise]", self.check("s = twice(4);", before))

    def test_calls_that_cannot_be_evaluated(self):
        before = """int spin(int n) { while (n != 1) n = n * n + 2; return n; }
            int fault(int n) { if (n > 0) return fault(n - 1) / 2; return 1 / n; }"""
        self.assertIn("takes too long", self.check("if (n == 99) s = spin(2) + fault(3);", before))

    def test_specialise(self):
        self.assert_gains("specialise", "s = walk(n, 1) + walk(m, 2);", self.WALK, SMALL)

    def test_arguments(self):
        self.assert_gains("arguments", "s = walk(n, 1);", self.WALK, SMALL)

    def test_unused(self):
        self.write("unused.sy", "int spare[9]; int idle() { return spare[1]; } int main() { return getint(); }")
        self.assertNotRegex(self.quadc("unused.sy", "-O1", "--emit", "quads").stdout, "spare|idle")

    def test_merge_output(self):
        self.assert_gains("merge-output", 'putch(65); putint(-12); s = n * m; printf("b\\n"); putint(n); putch(66);')


class CostTest(PassTest):
    def test_gains(self):
        self.assert_gains("divide", "s = n / 7 + m / 1000;")
        self.assert_gains("cheap-tests", "for (i = 0; i < 50 + n % 2; i = i + 1) if ((m + i) % 21 == 0) putch(65);")

    def test_a_quotient_and_its_remainder_take_one_division(self):
        for body in ("s = n % m * 9 + n / m;", "i = n / m; s = (n - i * m) * 9 + i;"):
            with self.subTest(body):
                self.assertRegex(self.check(body, "", [(100, 7), (-100, 7), (5, -9)]), r"Division: 3\n")

    def test_multiply(self):
        self.write("ten.sy", "int main() { return getint() * 10; }")
        self.assertNotIn("(*,", self.quadc("ten.sy", "-O1", "--target", "mips", "--emit", "quads").stdout)
        self.assertIn("(*,", self.quadc("ten.sy", "-O1", "--target", "mm", "--emit", "quads").stdout)

    def test_shorten_lives(self):
        body = "i = 0; while (i < n) { int old = i; i = i + 1; putint(old * m); }"
        self.assert_gains("shorten-lives", body, pairs=SMALL, without="unroll,reduce-products")

    def test_constants_on_every_kind_of_value(self):
        dice = random.Random(1)
        constants = [*range(2, 34), 45, 100, 127, 641, 1000, 65535, 65536, 1000000007, 2**30, 2**30 + 1, INT_MAX]
        constants += [-2, -7, -16, -INT_MAX] + [dice.randrange(2, 2**bits) for bits in range(8, 32, 2)]
        values = {near + step for c in constants for near in (c, -c, INT_MAX // c * c, -(INT_MAX // c * c))
                  for step in (-1, 0, 1)} | {0, INT_MIN}
        pairs = [(value, dice.randrange(INT_MIN, INT_MAX)) for value in sorted(values) if INT_MIN <= value <= INT_MAX]
        uses = ["n / C", "n % C", "n * C", "(n % C == 0)"]
        for dividend in ("n", "n % 1000", "n % 70000", "n % 1073741824 + 1073741823", "(n % 3 + 2) * 9"):
            for use in uses:
                body = f"n = {dividend};" + "".join(f"s = s * 3 + {use.replace('C', str(c))};" for c in constants)
                self.check(body, pairs=pairs)


class AloneTest(PassTest):
    """Each pass meets a program on which it acts. Most loop passes act only on a loop that has been rotated."""

    DECLARATIONS = """int a[400] = {5, 3, 8, 1, 9, 2, 7, 4, 6, 0, 5, 3, 8, 1}, b[400], g = 4;
        int fib(int n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }
        int sum(int n) { if (n == 0) return 0; return n + sum(n - 1); }
        int scaled(int n, int factor) { return n * factor; }
        int early(int n) { int t[2] = {n, 3}; if (n < 2) return n; return t[n % 2]; }"""
    LOOP = "for (i = 0; i < n; i = i + 1) "
    ROTATED = "simplify,dead-code,simplify-flow,rotate,simplify,simplify-flow,hoist"
    FOR_CACHES = ("interchange", "tile", "fuse", "merge-arrays", "narrow-arrays", "pad-arrays",
                  "pad-rows")  # see test_locality.py
    # For each pass: the body of the program, and the passes that must run first.
    CASES = {
        "ssa": ("if (n > m) s = 1;", ""),
        "leave-ssa": ("if (n > m) s = 1;", ""),
        "simplify": ("s = (n + 3) - (n - 4);", ""),
        "comparisons": ("i = n < m; if (i) s = 5;", ""),
        "sccp": ("i = 1; if (i == 1) s = n; else s = m;", ""),
        "gvn": ("s = n * m + m * n;", ""),
        "dead-code": ("i = n * m; s = n;", ""),
        "reassociate": ("s = n * 9 + m * 9 - n;", ""),
        "ranges": ("if (n < 10) { if (n < 20) s = 1; }", ""),
        "gcm": ("i = n * m; if (n == 7) s = i;", ""),
        "simplify-flow": ("if (n > m) { } s = n;", ""),
        "thread-jumps": ("i = 0; if (n > m) { putch(65); i = 1; } if (i) putch(66);", "simplify,simplify-flow"),
        "if-convert": ("s = n; if (n < m) s = s + 1;", "simplify,simplify-flow"),
        "split-arrays": ("int t[2] = {n, m}; s = t[0] - t[1];", ""),
        "forward-loads": ("a[n] = m; s = a[n] + a[m];", ""),
        "dead-stores": ("a[n] = 1; a[n] = m; s = a[m];", ""),
        "split-loads": ("i = n; if (a[m] < a[i]) i = m; s = a[i];", "simplify"),
        "split-stores": ("i = a[n]; if (m > i) i = m; a[n] = i; s = a[m];", "simplify"),
        "sink-stores": ("s = early(n);", ""),
        "share-addresses": ("i = 1; if (i) s = a[n + 1];", ""),
        "localise-globals": ("g = g * 3 + n; s = g;", ""),
        "constant-objects": ("s = a[n];", ""),
        "inline": ("s = scaled(n, m);", ""),
        "inline-recursion": ("s = fib(n);", ""),
        "tail-recursion": ("s = sum(n);", ""),
        "evaluate-calls": ("s = fib(9);", ""),
        "specialise": ("s = scaled(n, 2) + scaled(m, 3);", ""),
        "arguments": ("s = scaled(n, 2) + scaled(m, 2);", ""),
        "unused": ("s = fib(n);", ""),
        "merge-output": ("putch(65); putint(-12);", "simplify"),
        "memoise": ("s = fib(n);", ""),
        "divide": ("s = n * 50 / 7;", ""),
        "multiply": ("s = n * 10;", ""),
        "shorten-lives": ("i = n + 1; putint(n * m); s = i;", ""),
        "cheap-tests": (LOOP + "if ((m + i) % 21 == 0) putch(65);", ROTATED),
        "rotate": (LOOP + "s = s * m + i;", ""),
        "hoist": (LOOP + "s = s * 3 + n * m;", ""),
        "dead-loops": (LOOP + "{ } s = m;", ""),
        "final-values": (LOOP + "s = s + i;", ROTATED),
        "promote": (LOOP + "g = g + a[i]; s = g;", ROTATED),
        "version-signs": ("for (n = n * 99 - 300; n != 0; n = n / 2) s = s * 3 + n % 2;", ROTATED),
        "unroll-fully": ("for (i = 0; i < 4; i = i + 1) s = s * m + a[i];", ROTATED),
        "unswitch": (LOOP + "if (m > 2) b[i] = i; else s = s + a[i] + b[i];", ROTATED),
        "split-range": (LOOP + "if (i < m) b[i] = b[i] + m; else s = s + a[i] + b[i];", ROTATED),
        "jam": (LOOP + "{ int j; for (j = 0; j < n; j = j + 1) b[j] = b[j] * 3 + a[i * n + j]; } s = b[0];",
                ROTATED + ",ranges,simplify-flow"),
        "carry-loads": (LOOP + "s = s * 3 + a[i] * a[i + 1];", ROTATED),
        "range-tests": ("if (n >= 3 && n < 9) putch(65);", "simplify,simplify-flow"),
        "modular-sums": (LOOP + "s = (s + m) % 1000003;", ROTATED),
        "reciprocals": (LOOP + "s = s * 3 + (i - 5) / m + s / m;", ROTATED),
        "reduce-indices": (LOOP + "s = s + a[i * m + 2];", ROTATED),
        "follow-indices": ("int k = 0;" + LOOP + "{ s = s + a[k]; if (a[k] > i) k = k + 1; }", ROTATED),
        "reduce-products": (LOOP + "s = s / 2 + i * m;", ROTATED),
        "replace-tests": (LOOP + "s = s * 3 + a[i];", ROTATED + ",reduce-indices,dead-code"),
        "unroll": (LOOP + "s = s + a[i];", ROTATED),
    }

    def test_every_listed_pass_has_a_case(self):
        names = [line.split()[0] for line in self.quadc("--list-passes").stdout.splitlines()]
        names.remove("reciprocal-tables")  # it does not pay on MIPS, and test_branches.py has it
        self.assertCountEqual(names, [*self.CASES, "scale-indices", *self.FOR_CACHES])  # see also test_irsim.py

    def test_every_listed_pass_runs_alone(self):
        for name, (body, preparation) in self.CASES.items():
            with self.subTest(name):
                self.write("pass.sy", program(body, self.DECLARATIONS))
                self.input = "4  0 0  1 2  7 3  12 9"
                self.expected = self.quadc("run", "pass.sy", stdin=self.input).stdout
                options = ("--target", "mips", "--trace", "passes", "--passes")
                trace = self.run_optimised(*options, name)
                if preparation:
                    trace = self.run_optimised(*options, f"{preparation},{name}")
                self.assertRegex(trace, rf"(?m)(^|\s){name} on .*: \d+ -> \d+ quadruples")


class OptionTest(QuadcTest):
    def setUp(self):
        super().setUp()
        self.write("a.sy", "int twice(int x) { return x + x; }\nint main() {\n    return twice(getint()) * 1;\n}\n")

    def quads(self, *options, status=0):
        return self.quadc("a.sy", "--emit", "quads", *options, status=status)

    def test_choosing(self):
        self.assertIn("@twice,", self.quads("-O2", "--disable-pass", "inline").stdout)
        self.assertNotIn("twice", self.quads("--passes", "inline,unused").stdout)
        self.assertIn("did you mean 'inline'", self.quads("--passes", "inlin", status=2).stderr)
        self.assertIn("cannot be disabled", self.quads("-O1", "--disable-pass", "ssa", status=2).stderr)

    def test_a_remark_is_made_once(self):
        self.write("a.sy", "int a[99]; int main() { int i; for (i = getint(); i < 99; i = i + 1) a[i] = i * i / 7;"
                           "return a[getint()]; }")
        remarks = self.quads("-O2", "--remarks").stderr
        self.assertIn("loop unrolled", remarks)
        self.assertEqual(remarks.count("divided by 7"), 1)

    def test_watching(self):
        self.assertIn("# after inline on main", self.quads("-O1", "--print-after", "inline").stderr)
        self.assertRegex(self.quads("-O1", "--print-after", "inline", "--print-changes").stderr, r"\n-.*@twice")
        self.assertRegex(self.quads("-O1", "--remarks").stderr, r"a.sy:3:\d+: remark: inlined 'twice' into 'main'")
        self.assertRegex(self.quads("-O1", "--trace", "passes").stderr, r"inline on main: \d+ -> \d+ quadruples")
        self.assertRegex(self.quads("-O1", "--time-passes").stderr, r"\ngvn +[\d.]+ +\d+ +\d+\n")
