"""Loop vectorisation on the target `llvm`. Each program must print what the interpreter prints at -O0."""

import os
import shutil
import unittest

import random_vectors
from harness import QuadcTest

PROGRAM_COUNT = int(os.environ.get("QUADC_VECTOR_PROGRAMS", "6"))  # of the random ones
UPWARD = "for (i = 0; i < n; i = i + 1)"
DOWNWARD = "for (i = n; i >= 0; i = i - 1)"


@unittest.skipUnless(shutil.which("lli"), "lli is not installed")
class VectorTest(QuadcTest):
    def vectorised_loops(self, source: str, numbers: str) -> int:
        """Checks the output, and counts the loops that run in batches."""
        self.write("loops.sy", source)
        options = ("-O2", "--verify", "--target", "llvm")
        self.assertEqual(self.quadc("run", "loops.sy", *options, stdin=numbers).stdout,
                         self.quadc("run", "loops.sy", stdin=numbers).stdout)
        return self.quadc("loops.sy", *options, "-o", "-").stdout.count(".batch:")


class Boundaries(VectorTest):
    def count(self, *loops: str) -> int:
        """Runs the loops with lengths `n` around the sizes of batches, and with each distance `m` near a batch."""
        cases = [(n, 3) for n in (0, 1, 3, 4, 5, 7, 8, 9, 15, 16, 17)] + [(33, m) for m in range(-9, 10)]
        return self.vectorised_loops(random_vectors.program_of(loops), random_vectors.input_of(cases))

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


class RandomLoops(VectorTest):
    def test_vectors_keep_the_output(self) -> None:
        vectorised = 0
        for seed in range(PROGRAM_COUNT):
            with self.subTest(seed=seed):
                vectorised += self.vectorised_loops(*random_vectors.program(seed))
        self.assertGreater(vectorised, 2 * PROGRAM_COUNT)


if __name__ == "__main__":
    unittest.main()
