"""The passes that work for the cache: each acts where it should, refuses where it must, and keeps the output."""

import collections
import os
import random
import re

import random_nests
from harness import QuadcTest
from program_text import input_of_cases

ON_RISCV = ("--target", "riscv64", "--machine", "built-in")
PASSES = ("interchange", "tile", "fuse", "jam", "pad-rows")

# The sizes lie on both sides of the least that is reordered, and of the batches of unroll-and-jam.
SIZES = [(0, 0), (1, 20), (15, 16), (16, 16), (17, 23), (24, 17)]
COLUMNS = "for (j = 0; j < n; j = j + 1) for (i = 0; i < m; i = i + 1) "
ROWS = "for (i = 0; i < m; i = i + 1) for (j = 0; j < n; j = j + 1) "


def program(body: str, before: str = "") -> str:
    """Runs the body for each pair `n m` of the input. Each matrix has m + 2 rows and n + 2 columns in use."""
    return f"""int a[1100][1100], b[1100][1100], c[2000];
{before}
int main() {{
    int i, j, k, rounds = getint();
    for (; rounds > 0; rounds = rounds - 1) {{
        int n = getint(), m = getint(), s = 0;
        for (i = 0; i < m + 2; i = i + 1) for (j = 0; j < n + 2; j = j + 1) {{
            if (rounds < 0) putch(0);
            a[i][j] = (i * 7 + j * j) % 19 - 4;
            b[i][j] = i - j;
        }}
        starttime();
        {body}
        stoptime();
        for (i = 0; i < m + 2; i = i + 1) for (j = 0; j < n + 2; j = j + 1) s = s * 31 + a[i][j] + 3 * b[i][j] + c[j];
        putint(s); putch(10);
    }}
    return 0;
}}
"""


class LocalityTest(QuadcTest):
    def remarks(self, source: str, pairs: list[tuple[int, int]], *options: str) -> str:
        """Checks that optimising keeps the output, and returns the remarks."""
        self.write("nest.sy", source)
        self.input = input_of_cases(pairs)
        expected = self.quadc("run", "nest.sy", stdin=self.input).stdout
        done = self.quadc("run", "nest.sy", "-O2", "--verify", "--remarks", *ON_RISCV, *options, stdin=self.input)
        self.assertEqual(done.stdout, expected)
        return done.stderr

    def assert_acts(self, name: str, body: str, pairs: list[tuple[int, int]] = SIZES, before: str = "") -> None:
        self.assertRegex(self.remarks(program(body, before), pairs), rf"remark: .*\[{name}\]")

    def assert_refuses(self, name: str, body: str, reason: str = "") -> None:
        remarks = self.remarks(program(body), SIZES)
        self.assertNotRegex(remarks, rf"remark: .*\[{name}\]")
        if reason:
            self.assertRegex(remarks, rf"missed: .*{reason}.*\[{name}\]")


class Interchange(LocalityTest):
    def test_a_walk_down_columns(self) -> None:
        self.assert_acts("interchange", COLUMNS + "a[i][j] = a[i][j] * 3 + b[i][j]; s = i * 100 + j;")

    def test_dependences_that_keep_their_order(self) -> None:
        self.assert_acts("interchange", COLUMNS + "a[i + 1][j + 1] = a[i][j] + a[i + 1][j] * 3 + a[i][j + 1];")

    def test_a_dependence_that_would_be_reversed(self) -> None:
        self.assert_refuses("interchange", COLUMNS + "a[i][j + 1] = a[i + 1][j] * 3;", "may depend")

    def test_a_sum_of_integers_over_the_whole_nest(self) -> None:
        self.assert_acts("interchange", COLUMNS + "if (a[i][j] > 0) s = s + a[i][j] * j;")

    def test_other_recurrences_over_the_whole_nest(self) -> None:
        self.assert_refuses("interchange", "float f = 0;" + COLUMNS + "f = f + a[i][j] * 1000.1; s = f;")
        self.assert_refuses("interchange", COLUMNS + "{ s = s + a[i][j]; b[i][j] = s; }")

    def test_a_sum_of_floats_for_each_column_in_one_strip_or_more(self) -> None:
        self.assert_acts("interchange", """for (j = 0; j < n; j = j + 1) {
            float f = c[j] % 5; int scale = b[0][j] / 3;
            for (i = 0; i < m; i = i + 1) f = f * 0.7 + a[i][j] * scale;
            c[j] = f * 1000; s = s * 3 + c[j] + scale; }""", [*SIZES, (512, 16), (513, 16)])

    def test_the_values_of_a_variable_before_and_after_the_last_iteration(self) -> None:
        self.assert_acts("interchange", """for (j = 0; j < n; j = j + 1) { int x = 1, y = j, old = 3;
            for (i = 0; i < m; i = i + 1) { old = x; x = y; y = old + a[i][j]; }
            c[j] = x * 3 + y + old * 7; }""")

    def test_a_row_that_is_chosen_for_each_column(self) -> None:
        function = """int column(int j, int m, int row[]) { int i, t = 0;
            for (i = 0; i < m; i = i + 1) t = t + a[i][j];
            row[j] = t; return t + row[1]; }"""
        self.assert_acts("interchange", "for (j = 0; j < n; j = j + 1) c[j] = column(j, m, b[(a[0][j] + 4) % 3]);",
                         before=function)

    def test_an_index_that_leaves_its_row(self) -> None:
        body = "for (j = 0; j < n * 50; j = j + 1) for (i = 0; i < m; i = i + 1) a[i][j] = a[i][j] * 3 + j;"
        self.assert_acts("interchange", body, [(22, 16), (23, 16)])

    def test_rows_whose_length_is_read(self) -> None:
        body = COLUMNS.replace("j < n", "j < 20 + n / 99") + "d[i * n + j] = d[i * n + j] * 3 + j;"
        self.assert_acts("interchange", body + "for (i = 0; i < 600; i = i + 1) s = s * 7 + d[i];",
                         [(0, 17), (19, 17), (20, 17), (21, 17)], "int d[1000000];")

    def test_calls(self) -> None:
        function = """int digits(int x) { int n = x; for (; x != 0; x = x / 3) { n = n * 2 + x % 3 * (n % 5);
            n = n + x % 7 * (n % 11) + x % 13 * (n % 17) + x % 19 * (n % 23) + x % 29 * (n % 31); } EXTRA return n; }"""
        body = """for (j = 0; j < n; j = j + 1) { int t = digits(j);
            for (i = 0; i < m; i = i + 1) t = t * 3 + a[i][j]; c[j] = digits(t); }"""
        for extra, acts in (("", True), ("putch(46);", False)):
            remarks = self.remarks(program(body, function.replace("EXTRA", extra)), SIZES, "--disable-pass", "inline")
            self.assertEqual("loops interchanged" in remarks, acts)

    def test_parameters_that_may_overlap(self) -> None:
        function = f"""void add(int p[][1100], int q[][1100], int n, int m, int depth) {{ int i, j;
            {COLUMNS} p[i][j + 1] = p[i][j + 1] * 3 + q[i + 1][j];
            if (depth > 0) {{ add(q, p, n, m, depth - 1); add(p, p, n, m, depth - 1); putch(46); }} }}"""
        self.assert_acts("interchange", "add(a, b, n, m, n % 2 + 1);", before=function)

    def test_a_target_without_a_cache(self) -> None:
        self.write("nest.sy", program(COLUMNS + "a[i][j] = b[i][j];"))
        remarks = self.quadc("nest.sy", "-O2", "--remarks", "--target", "mips", "-o", "nest.s").stderr
        self.assertNotRegex(remarks, r"\[(interchange|tile|fuse|merge-arrays|pad-arrays)\]")


class Tiling(LocalityTest):
    def test_a_transposition(self) -> None:
        self.assert_acts("tile", ROWS + "b[i][j] = b[i][j] * 3 + a[j][i] + j;", [*SIZES, (16, 128), (16, 129)])

    def test_a_transposition_in_place(self) -> None:
        self.assert_refuses("tile", ROWS + "a[i][j] = a[j][i] + 1;", "may depend")


class Fusion(LocalityTest):
    def test_a_result_that_is_used_at_once(self) -> None:
        self.assert_acts("fuse", ROWS + "b[i][j] = a[i][j] + i;" + ROWS + "s = s + b[i][j] * a[i][j];")

    def test_a_second_loop_that_must_run_behind(self) -> None:
        self.assert_acts("fuse", ROWS + "b[i][j] = a[i][j] * 3 + a[i + 1][j];" + ROWS + "a[i][j] = b[i + 2][j];",
                         [(5, m) for m in range(6)])

    def test_a_second_loop_that_is_shorter(self) -> None:
        self.assert_acts("fuse", ROWS + "b[i][j] = a[i][j] + i;" + ROWS.replace("i = 0", "i = 2") +
                         "a[i][j] = b[i - 1][j] * 3;", [(5, m) for m in range(6)])

    def test_a_second_loop_that_needs_every_row(self) -> None:
        self.assert_refuses("fuse", ROWS + "b[i][j] = a[i][j] + i;" + ROWS + "a[i][j] = a[i][j] + b[m - 1][j];",
                            "may depend")


class UnrollAndJam(LocalityTest):
    def test_independent_recurrences_run_side_by_side(self) -> None:
        self.assert_acts("jam", """for (i = 0; i < m; i = i + 1) { float f = 0, g = 1;
            for (j = 0; j < n; j = j + 1) f = f * 0.5 + a[i][j];
            for (j = 0; j < n; j = j + 1) g = g * 0.25 + f * b[i][j];
            c[i] = g * 100; s = s * 3 + c[i]; }""")

    def test_iterations_that_skip_the_inner_loop(self) -> None:
        self.assert_acts("jam", """for (i = 0; i < m; i = i + 1) { if (b[i][0] % 11 == 9) continue;
            for (j = 0; j < n; j = j + 1) c[j] = c[j] * 3 + a[i][j]; s = s * 5 + i; }""")

    def test_a_trip_count_that_depends_on_where_an_earlier_loop_stopped(self) -> None:
        body = """for (i = 0; i < m; i = i + 1) { int last; float f = 0; k = 0; j = 0;
            while (1) { last = k; k = k + 1; if (a[i][k] <= 0) break; }
            while (1) { f = f * 0.5 + b[0][j]; j = j + 1; if (j - 1 + LAST >= n) break; }
            c[i] = f * 100 + last; }"""
        self.assert_refuses("jam", body.replace("LAST", "last"))
        self.assert_acts("jam", body.replace("LAST", "2"))

    def test_two_nested_loops_are_shared(self) -> None:
        body = """for (i = 0; i < n - 4; i = i + 1) { int t = 0;
            for (k = 0; k < m; k = k + 1) { for (j = 0; j < m % 5; j = j + 1) t = t + a[k][i + j] * b[k][j]; STEP }
            c[i] = t; s = s * 3 + t; }"""
        self.assert_acts("jam", body.replace("STEP", "t = t * 3;"))
        remarks = self.remarks(program(body.replace("STEP", "b[k + 1][0] = t;")), SIZES)
        self.assertRegex(remarks, r"missed: .*may depend.*\[jam\]")

    def test_a_column_that_lies_beyond_the_part_of_the_row_that_is_read(self) -> None:
        body = """for (j = m; j < n; j = j + 1) { int t = 0;
            for (k = 0; k < n / 3; k = k + 1) t = t + a[m][k] * b[k][j]; a[m][j] = t; }"""
        self.assert_acts("jam", body, [(21, m) for m in (6, 7, 8)])


class Layout(LocalityTest):
    LIST = """int key[20000], next[20000], other[20000];
        int main() { int n = getint(), i, p, s = 0;
            for (i = 1; i < n; i = i + 1) { key[i * 7 % n] = i; next[i * 7 % n] = (i - 1) * 7 % n; other[i] = i; }
            key[19999] = 5; next[19999] = (n - 1) * 7 % n;
            for (i = 0; i < n; i = i + 1) for (p = 19999 - i / n; p != 0; p = next[p]) s = s * 3 + key[p];
            putint(s + other[n / 2]); EXTRA return 0; }"""

    def test_the_fields_of_a_list_are_merged(self) -> None:
        self.assertRegex(self.remarks(self.LIST.replace("EXTRA", ""), [(50, 0)] * 50), "'key' and 'next' interleaved")

    def test_an_array_that_the_library_reads_is_not_merged(self) -> None:
        self.assertNotIn("interleaved", self.remarks(self.LIST.replace("EXTRA", "putarray(9, key);"), [(50, 0)] * 50))

    TABLE = """int t[64][1024];
        int main() { int rounds = getint(), s = 0;
            for (; rounds > 0; rounds = rounds - 1) { int n = getint(), first = getint(), i, j, k;
                for (i = n; i > 0; i = i - 1) for (j = i; j < n; j = j + 1) for (k = i; k <= j; k = k + 1)
                    t[i][first + j] = t[i][first + j] * 3 + t[i][first + k] + t[k + 1][first + j] + k;
                for (i = 0; i < 2200; i = i + 1) s = s * 7 + t[1][i + i / 1100 * 9000]; }
            putint(s); EXTRA return 0; }"""

    def test_rows_are_padded_though_an_index_may_leave_them(self) -> None:
        pairs = [(12, first) for first in (0, -1, -2, 1012, 1013, 1020)]
        self.assertIn("'t' padded from 1024 to 1040", self.remarks(self.TABLE.replace("EXTRA", ""), pairs))

    def test_rows_that_the_library_reads_are_not_padded(self) -> None:
        self.assertNotIn("[pad-rows]", self.remarks(self.TABLE.replace("EXTRA", "putarray(1100, t[1]);"), [(12, 0)]))

    def test_padding_does_not_take_a_program_past_the_limit_on_its_data(self) -> None:
        # Together the two arrays take exactly the 2,032 MiB for which the target has room.
        source = self.TABLE.replace("t[64][1024]", "t[131072][1024], rest[389120][1024]")
        self.write("huge.sy", source.replace("EXTRA", "getarray(rest[1]); putint(rest[s][0]);"))
        self.quadc("huge.sy", "-O2", "--target", "riscv64", "-o", "huge.s")

    def test_arrays_start_in_different_sets(self) -> None:
        self.write("sum.sy", "int a[4096], b[4096], c[4096];\n"
                   "int main() { getarray(a); getarray(b); getarray(c); putint(a[1] + b[2] + c[3]); return 0; }")
        code = self.quadc("sum.sy", "-O2", "--target", "riscv64", "-o", "-").stdout
        sizes = [int(size) for size in re.findall(r"\.balign 64\n\w+:\n +\.space (\d+)", code)]
        self.assertEqual(len({sum(sizes[:count]) % 8192 for count in range(3)}), 3)


class Narrowing(LocalityTest):
    BYTES = ("1", "255", "m % 2 + 1", "(m * i % 128 + 128) % 256", "i % 256")
    OTHERS = ("256", "-1", "m % 2", "i % 257", "i % 256 - 1", "t[i] + 1")
    PAIRS = [(0, 0), (1, 1), (7, -3), (8, 4), (300, -77), (601, 2**31 - 1)]

    @staticmethod
    def source(body: str) -> str:
        return f"""int t[9000];
            int main() {{ int rounds = getint(), s = 0;
                for (; rounds > 0; rounds = rounds - 1) {{ int n = getint(), m = getint(), i, k = 0;
                    if (n < 0 || n > 1000) return 1;
                    {body}
                    for (i = 0; i < 2100; i = i + 1) s = s * 3 + t[i];
                    putint(s + t[8999]); }}
                return 0; }}"""

    def is_narrowed(self, body: str, *options: str) -> bool:
        return "[narrow-arrays]" in self.remarks(self.source(body), self.PAIRS, *options)

    def test_only_values_from_0_to_255(self) -> None:
        for value in self.BYTES + self.OTHERS:
            with self.subTest(value):
                body = f"for (i = 0; i < n; i = i + 1) t[i] = {value}; t[8999 - n % 2] = 7;"
                self.assertEqual(self.is_narrowed(body), value in self.BYTES)

    def test_a_branch_that_limits_the_value(self) -> None:
        self.assertTrue(self.is_narrowed("if (n < 256) t[n] = n;"))
        self.assertFalse(self.is_narrowed("if (n < 301) t[n] = n;"))

    def test_an_array_that_the_library_uses(self) -> None:
        self.assertFalse(self.is_narrowed("t[n] = 1; putarray(9, t);"))

    def test_random_loops_over_the_bytes(self) -> None:
        loops = ["for (i = {low}; i < n; i = i + {step}) t[i + {far}] = {value};",
                 "for (i = n; i >= {low}; i = i - {step}) if (t[i]) t[i + {far}] = {value};",
                 "for (i = {low}; i < n; i = i + {step}) s = s * 3 + t[i] + t[i + {step}] * 5 - t[i + {far}];",
                 "for (i = {low}; i < n; i = i + 1) {{ s = s + t[i]; t[i + {step}] = {value}; }}",
                 "for (i = 0; i < n; i = i + 1) {{ s = s + t[k]; if (t[k] != t[i + {far}]) k = k + 1; }} k = 0;"]
        passes: collections.Counter[str] = collections.Counter()
        for seed in range(int(os.environ.get("SEEDS", 16))):
            dice = random.Random(seed)
            body = "".join(loop.format(low=dice.randrange(3), step=dice.randint(1, 3), far=dice.choice([0, 1, 2, 999]),
                                       value=dice.choice(self.BYTES * 9 + self.OTHERS))
                           for loop in [loops[0], *dice.choices(loops, k=4)])
            with self.subTest(seed=seed):
                names = re.findall(r"remark: .*\[([\w-]+)\]", self.remarks(self.source(body), self.PAIRS))
                passes.update(names if "narrow-arrays" in names else [])
        self.assertEqual([name for name in ("carry-loads", "reduce-indices", "replace-tests") if not passes[name]], [])


class RandomNests(QuadcTest):
    def test_optimising_keeps_the_output(self) -> None:
        first, count = (int(os.environ.get(name, default)) for name, default in (("FIRST_SEED", 0), ("SEEDS", 24)))
        changes: collections.Counter[str] = collections.Counter()
        for seed in range(first, first + count):
            source, numbers = random_nests.program(seed)
            self.write("random.sy", source)
            expected = self.quadc("run", "random.sy", stdin=numbers).stdout
            with self.subTest(seed=seed):
                done = self.quadc("run", "random.sy", "-O2", "--verify", "--remarks", *ON_RISCV, stdin=numbers)
                self.assertEqual(done.stdout, expected)
                changes.update(re.findall(r"remark: .*\[([\w-]+)\]", done.stderr))
        self.assertEqual([name for name in PASSES if changes[name] == 0], [])
