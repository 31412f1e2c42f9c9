"""Vectorisation on the target `llvm`. Each program must print what the interpreter prints at -O0."""

import os
import re
import shutil
import unittest
from collections import Counter

import random_vector_quads
import random_vectors
from harness import QuadcTest
from integers import INT_MAX, INT_MIN
from program_text import input_of_cases
from random_vector_quads import prints_of, repeated_twice

PROGRAM_COUNT = int(os.environ.get("QUADC_VECTOR_PROGRAMS", "6"))  # of each kind of random program
UPWARD = "for (i = 0; i < n; i = i + 1)"
DOWNWARD = "for (i = n; i >= 0; i = i - 1)"
LENGTHS = (1, 3, 4, 5, 7, 8, 9, 15, 16, 17)  # around the sizes of batches

# The text that each kind of rewrite leaves in the LLVM code.
REWRITES = {
    "loop": r"\.batch:",
    "four lanes": r"and i64 \S+, -4\n",
    "eight lanes": r"and i64 \S+, -8\n",
    "downward loop": r"mul i64 \S+, -1\n +br label",
    "pointer as counter": r"ashr i64 \S+, 2\n",
    "overlap test": r"icmp ult i64 \S+, (15|31)\n",
    "fixed load": r"\.single:",
    "sum": r"i32 [48]>\n.* add <",
    "minimum": r"i32 [48]>\n.* icmp slt <",
    "maximum": r"i32 [48]>\n.* icmp sgt <",
    "float arithmetic": r"fcmp uno <",
    "division": r"s(div|rem) <",
}


def rewrites_in(code: str) -> Counter[str]:
    found = Counter({name: len(re.findall(pattern, code)) for name, pattern in REWRITES.items()})
    blocks = re.split(r"\n(?=\S+:\n)", code)
    found["neighbouring stores"] = sum(block.count("store <4") for block in blocks if ".batch:" not in block)
    return found


@unittest.skipUnless(shutil.which("lli"), "lli is not installed")
class VectorTest(QuadcTest):
    def rewrites(self, name: str, source: str, numbers: str) -> Counter[str]:
        """Checks the output, and counts the rewrites of each kind. No pass changes a file of quadruples first."""
        self.write(name, source)
        options = ("-O2", "--verify", "--target", "llvm", *(("--passes", "ssa") if name.endswith(".quads") else ()))
        self.assertEqual(self.quadc("run", name, *options, stdin=numbers).stdout.splitlines(),
                         self.quadc("run", name, stdin=numbers).stdout.splitlines())
        return rewrites_in(self.quadc(name, *options, "-o", "-").stdout)


class Boundaries(VectorTest):
    def count(self, *loops: str) -> int:
        """Runs the loops with several lengths `n`, and with each distance `m` near a batch."""
        cases = [(n, 3) for n in (0, *LENGTHS)] + [(33, m) for m in range(-9, 10)]
        return self.rewrites("loops.sy", random_vectors.program_of(loops), input_of_cases(cases))["loop"]

    def test_sums_minima_and_maxima(self) -> None:
        bodies = ["s = s + a[i] * b[i];", "if (a[i] < s) s = a[i]; if (b[i] >= t) t = b[i];",
                  "if (a[i] > m) s = s + 1; else s = s - a[i];"]
        self.assertEqual(self.count(*(f"{UPWARD} {{ {body} }}" for body in bodies)), len(bodies))

    def test_other_values_between_iterations_stay_scalar(self) -> None:
        bodies = ["s = s + a[i]; b[i] = s;", "s = a[i] - s;", "s = s * 3 + a[i];", "if (a[i] < s) { s = a[i]; t = i; }",
                  "s = s + a[i]; if (s < b[i]) s = b[i];", "if (a[i] < s) s = b[i];", "x = x + f[i];",
                  "s = s + a[i]; t = t + s;", "a[i + 1] = a[i] + b[i];"]
        self.assertEqual(self.count(*(f"{UPWARD} {{ {body} }}" for body in bodies)), 0)

    def test_distances_that_are_known_only_at_run_time(self) -> None:
        bodies = ["a[i + 20 + m] = a[i + 20] + i;", "a[i + 20] = b[i]; s = s + a[i + 20 + m];",
                  "a[i + 20] = i; a[i + 20 + m] = b[i];",
                  "if (a[i + 20 + m] + 5 > a[i + 20]) a[i + 20] = a[i + 20 + m] + 5;"]
        loops = [f"{head} {{ {body} }}" for head in (UPWARD, DOWNWARD) for body in bodies]
        self.assertEqual(self.count(*loops), len(loops))

    def test_a_store_that_reaches_a_fixed_load(self) -> None:
        bodies = ["a[i] = a[i] + a[m + 9];", "a[i] = b[i] + 1; s = s + a[m + 9];"]
        loops = [f"{head} {{ {body} }}" for head in (UPWARD, DOWNWARD) for body in bodies]
        self.assertGreaterEqual(self.count(*loops), len(loops))

    def test_values_of_the_last_iteration(self) -> None:
        self.assertEqual(self.count(f"{UPWARD} {{ t = a[i] / 7; b[i] = t + i * 1000000007; }}"), 1)

    def test_the_bits_of_a_computed_nan(self) -> None:
        self.assertEqual(self.count(f"{UPWARD} {{ f[i] = (i - m - 9) / (0.0 + i - m - 9); }}"), 1)

    def test_a_condition_that_guards_a_division_or_a_load(self) -> None:
        bodies = ["if (c[i] != 0) a[i] = b[i] / c[i];", "if (c[i] > 2) s = s + a[i + 100000000];",
                  "if (c[i] > 2) a[i + 100000000] = 1;"]
        self.assertEqual(self.count(*(f"{UPWARD} {{ {body} }}" for body in bodies)), 0)

    def test_indices_that_leave_their_row(self) -> None:
        source = """int d[8][8];
            int main() {
                int cases = getint(), i;
                for (; cases > 0; cases = cases - 1) {
                    int n = getint(), m = getint();
                    for (i = 0; i < n; i = i + 1) d[2][i] = d[1][i + m] * 3 + d[3][m] + i;
                    putarray(64, d[0]);
                }
                return 0;
            }"""
        numbers = input_of_cases([(40, m) for m in range(-8, 17)])
        self.assertGreaterEqual(self.rewrites("rows.sy", source, numbers)["loop"], 1)


def loop_of(body: str, test: str = "<, j, n", step: int = 1) -> str:
    """In the body, `i` counts from `first` and `j` from 0. `end` is where `i` is after `n` iterations."""
    return f"""(=, first, _, i) (=, 0, _, j) (*, n, {step}, end) (+, end, first, end) (j, _, _, L1)
L1: {body} (+, i, {step}, i) (+, j, {step}, j) (j{test}, L1) (j, _, _, L2)
L2: {prints_of(["i", "s", "t", "u"])}"""


class QuadrupleBoundaries(VectorTest):
    def rewrites_of(self, *codes: str, firsts: tuple[int, ...] = (0,)) -> Counter[str]:
        cases = [(n, 3, first) for n in LENGTHS for first in firsts] + [(33, m, 0) for m in range(-9, 10)]
        return self.rewrites("loops.quads", random_vector_quads.program_of(codes), input_of_cases(cases))

    def test_counters_that_wrap(self) -> None:
        body = "(-, i, first, k) ([]=, p, k, i)"
        loops = [loop_of(body, f"{relation}, i, end", step)
                 for relation, step in [("!=", 1), ("<", 1), ("!=", -1), (">", -1)]]
        firsts = (INT_MAX, INT_MAX - 8, INT_MAX - 16, INT_MIN, INT_MIN + 8, INT_MIN + 16)
        self.assertEqual(self.rewrites_of(*loops, firsts=firsts)["loop"], len(loops))

    def test_several_reductions_at_once(self) -> None:
        found = self.rewrites_of(loop_of("(=[], p, j, x) (-, s, x, s) (<, x, t, less) (select, less, [x, t], t) "
                                         "(<=, x, u, less) (select, less, [u, x], u)"))
        self.assertEqual([found[name] for name in ("loop", "sum", "minimum", "maximum")], [1, 1, 1, 1])

    def test_unsigned_minima_and_tests_stay_scalar(self) -> None:
        found = self.rewrites_of(loop_of("(=[], p, j, x) (<u, x, t, less) (select, less, [x, t], t)"),
                                 loop_of("([]=, p, j, i)", "<u, i, end"), firsts=(-5, INT_MAX - 5))
        self.assertEqual(found["loop"], 0)

    def test_operations_without_a_vector_form_stay_scalar(self) -> None:
        operations = ["(/, x, -1, x)", "(%, x, odd, x)", "(<<, x, 33, x)", "(>>, x, j, x)", "(=[].i8, p, j, x)",
                      "(=[].f32, g, j, y) (ftoi, y, _, x)"]
        loops = [loop_of(f"(=[], @b, j, x) {operation} ([]=, @b, j, x)") for operation in operations]
        self.assertEqual(self.rewrites_of(*loops)["loop"], 0)

    def test_nans_infinities_and_negative_zeros(self) -> None:
        operations = [f"({operator}.f32, x, y, z)" for operator in "+-*/"]
        operations += ["(neg.f32, x, _, z)", "(-.f32, 0.0, x, z)", "(*.f32, x, y, z) (+.f32, z, x, z)"]
        operations += [f"({relation}.f32, x, y, holds) (select.f32, holds, [x, y], z)"
                       for relation in random_vector_quads.SIGNED]
        loops = [loop_of(f"(=[].f32, @f, j, x) (=[].f32, h, j, y) {operation} ([]=.f32, @f, j, z)")
                 for operation in operations]
        self.assertEqual(self.rewrites_of(*loops)["loop"], len(loops))

    def test_words_that_overlap_by_a_few_bytes(self) -> None:
        bodies = ["(=[], shifted, 0, x) (+, s, x, s) ([]=, p, j, j)", "(=[], shifted, j, x) ([]=, p, j, x)",
                  "([]=, p, j, j) (=[], shifted, j, x) (+, s, x, s)"]
        loops = [f"(&[].i8, p, m, shifted) {loop_of(body, '!=, i, end', step)}" for body in bodies for step in (1, -1)]
        self.assertEqual(self.rewrites_of(*loops)["loop"], len(loops))

    def stores(self, *between: str, source: str = "@b") -> int:
        """Runs four loads and four stores for each text of `between`, which stands after the second store."""
        loads = " ".join(f"(=[], {source}, {lane}, v{lane}) (+, v{lane}, x0, v{lane})" for lane in range(4))
        stores = [f"([]=, p, {lane}, v{lane})" for lane in range(4)]
        codes = [repeated_twice(" ".join([loads, *stores[:2], text, *stores[2:]])) for text in between]
        return self.rewrites_of(*codes)["neighbouring stores"]

    def test_stores_wait_for_quadruples_that_touch_other_elements(self) -> None:
        self.assertEqual(self.stores("(=[], p, 2, s)", "([]=, p, 4, 9)", "(=[].f32, @f, n, y0)", source="p"), 2)

    def test_stores_do_not_wait_for_quadruples_that_may_touch_their_elements(self) -> None:
        self.assertEqual(self.stores("(=[], p, 1, s)", "(=[], q, 0, s)", "([]=, q, 0, 9)", "([]=.i8, p, 5, 9)",
                                     "([]=, @b, 2, 9)", "(call, @print_hash, [], _)"), 0)

    def test_stores_do_not_wait_for_an_assignment_to_one_of_their_operands(self) -> None:
        self.assertEqual(self.stores("(+, x0, 5, x0)", "(&[], q, 4, q)", source="q"), 0)

    def test_stores_to_the_elements_that_were_loaded(self) -> None:
        self.assertEqual(self.stores("(neg, s, _, s)", source="q"), 1)
        one_by_one = " ".join(f"(=[], q, {lane}, v{lane}) ([]=, p, {lane}, v{lane})" for lane in range(4))
        self.assertEqual(self.rewrites_of(one_by_one)["neighbouring stores"], 0)


class RandomPrograms(VectorTest):
    def check(self, name: str, programs: list[tuple[str, str]]) -> None:
        found: Counter[str] = Counter()
        for seed, (source, numbers) in enumerate(programs):
            with self.subTest(seed=seed):
                found.update(self.rewrites(name, source, numbers))
        self.assertEqual([kind for kind, count in found.items() if count == 0], [], "no program had these rewrites")

    def test_sysy(self) -> None:
        self.check("random.sy", [random_vectors.program(seed) for seed in range(PROGRAM_COUNT)])

    def test_quadruples(self) -> None:
        self.check("random.quads", [random_vector_quads.program(seed) for seed in range(PROGRAM_COUNT)])


if __name__ == "__main__":
    unittest.main()
