"""Instruction scheduling, and the delayed stores that let it overlap the iterations of an unrolled loop."""

import os

from harness import QuadcTest, figures_in
from random_overlaps import program_and_input

SEEDS = int(os.environ.get("QUADC_SCHEDULING_SEEDS", "3"))
SIMULATED = ("-O2", "--verify", "--machine", "built-in")

FILL = "int i = 0; while (i < 2048) { a[i] = i * i; b[i] = 7 - i; i = i + 1; }"
PRINT = "int sum = 0; i = 0; while (i < 2048) { sum = sum * 3 + a[i] + b[i]; i = i + 1; } putint(sum);"


def program(statement: str) -> str:
    """Runs the statement for each i below n. The numbers n and d come from the input, again and again until n is 0."""
    return f"""int a[2048], b[2048];
int main() {{
    {FILL}
    int n = getint(), s = 0;
    while (n > 0) {{
        int d = getint();
        i = 0;
        while (i < n) {{ {statement} i = i + 1; }}
        n = getint();
    }}
    {PRINT} putint(s);
    return 0;
}}
"""


class Scheduling(QuadcTest):
    def run_as_interpreted(self, text: str, stdin: str, architecture: str = "rv64gc_zba_zbb") -> str:
        """Returns the remarks."""
        self.write("a.sy", text)
        done = self.quadc("run", "a.sy", *SIMULATED, f"-march={architecture}", "--remarks", stdin=stdin)
        self.assertEqual(done.stdout, self.quadc("run", "a.sy", stdin=stdin).stdout, text)
        return done.stderr

    def cycles_for_each(self, statement: str) -> float:
        self.write("a.sy", program(statement))
        said = [self.quadc("run", "a.sy", *SIMULATED, "-march=rv64gc", "--stats", stdin=f"{n} 900 " * 4 + "0").stderr
                for n in (400, 800)]
        fewer, more = (figures_in(text)["cycles"] for text in said)
        return (more - fewer) / 1600

    def test_the_iterations_of_a_batch_overlap(self) -> None:
        """One after another, each would wait at least seven cycles for its load and its product."""
        for statement in ("a[i] = a[i] + b[i] * d;", "a[i] = a[i] + a[i + d] * d;"):
            self.assertLess(self.cycles_for_each(statement), 4, statement)

    def test_a_branch_does_not_wait_for_its_load(self) -> None:
        self.assertLess(self.cycles_for_each("if (b[i] == d) { s = s / d + a[s]; }"), 3.5)

    def test_every_distance_between_a_load_and_a_store(self) -> None:
        distances = "".join(f"{n} {d} " for d in range(-25, 26) for n in (16, 19)) + "0"
        for statement in ("a[i + 99] = a[i + 99 + d] * 3 + 1;", "a[99 - i] = a[99 - i + d] * 3 + 1;",
                          "a[2 * i + 99] = a[2 * i + 99 + d] * 3 + a[2 * i + 100 + d];",
                          "a[i + 99] = i + s; s = s + a[i + 99 + d];", "a[i * d + 999] = a[i * d + 999] * 3 + 1;",
                          "a[i + 99] = a[d + 99] * 3 + i;", "a[99 - i] = a[d + 99] * 3 + i;",
                          "a[2 * i + 99] = a[i + d + 99] * 3 + 1;", "a[i + 99] = a[2 * d + 120 - i] * 3 + 1;"):
            with self.subTest(statement):
                self.assertIn("if a test at run time", self.run_as_interpreted(program(statement), distances))

    def test_a_load_that_may_need_the_store_stays_after_it(self) -> None:
        for statement in ("a[i + 20] = a[i * d + 20] * 3 + 1;", "a[i + 20] = a[i + 19] * 3 + a[b[i] + 30];"):
            with self.subTest(statement):
                said = self.run_as_interpreted(program(statement), "19 0 19 3 19 -1 0")
                self.assertIn("it may read what they store", said)

    def test_every_trip_count_of_a_loop_with_a_half_batch(self) -> None:
        statement = "int j = 0; while (j < i) { a[j + 30] = a[j + 30 + d] * 3 + j; s = s * 3 + j; j = j + 1; }"
        self.run_as_interpreted(program(statement), "".join(f"26 {d} " for d in range(-6, 3)) + "0")

    def test_parameters_still_overlap_after_the_last_pass_renumbers_the_functions(self) -> None:
        self.write("a.sy", """int a[4], b[4], c[4];
            int unused(int p[], int q[]) { return p[0] + q[0]; }
            int also_unused() { return unused(b, c); }
            int f(int p[], int q[], int x) { p[0] = x * x * x; return q[0] * x; }
            int main() { putint(f(a, a, getint())); return 0; }""")
        done = self.quadc("run", "a.sy", *SIMULATED, "--target", "riscv64", "--passes", "unused", stdin="3")
        self.assertEqual(done.stdout, "81")

    def test_random_overlaps(self) -> None:
        said = ""
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                said += self.run_as_interpreted(*program_and_input(seed), "rv32im_zba" if seed % 3 == 2 else "rv64gcb")
        self.assertIn("stores delayed", said)
        self.assertIn("it may read what they store", said)
