"""Programs that the scalar and control-flow passes could get wrong, and shapes that strain SSA construction."""

import re
import sys

from harness import ROOT, QuadcTest

sys.path.insert(0, str(ROOT / "tests" / "bench"))
import large_programs  # noqa: E402

READS_A_PAIR = """extern i32 $getint()
extern void $putint(i32)
export function i32 @main() {{
    (call, $getint, [], x) (call, $getint, [], y)
    {}
    (call, $putint, [r], _) (ret, 0, _, _)
}}
"""


class RangesTest(QuadcTest):
    def check(self, name, program, expected):
        self.write(name, program)
        for options in (["-O0"], ["-O2"], ["--passes", "ranges"]):
            for stdin, output in expected.items():
                with self.subTest(options=options, stdin=stdin):
                    self.assertEqual(self.quadc("run", name, "--verify", *options, stdin=stdin).stdout, output)

    def test_an_interval_found_under_a_branch_does_not_apply_after_it(self):
        self.check("a.sy", """int main() {
            int x = getint();
            if (x < 0) return 0;
            int half = x / 2;
            if (half < 10) putint(half % 10);
            putch(32);
            putint(half / 10);
            return 0;
        }""", {"8": "4 0", "200": " 10"})

    def test_a_signed_and_an_unsigned_test_do_not_prove_equality(self):
        quads = "(=, 2, _, r) (j>, x, y, end) (j<u, x, y, end) (==, x, y, r) end:"
        self.check("a.quads", READS_A_PAIR.format(quads), {"-1 1": "0", "3 3": "1", "1 2": "2"})

    def test_zero_is_not_above_a_negative_number(self):
        quads = "(=, 2, _, r) (j!=, x, 0, end) (>u, x, -1, r) end:"
        self.check("a.quads", READS_A_PAIR.format(quads), {"0 0": "0", "1 0": "2"})


class ReassociationTest(QuadcTest):
    def test_a_sum_that_cancels_is_reported_as_a_change(self):
        self.write("a.sy", "int main() { int x = getint(), y = getint(); putint(x + y - y); return 0; }")
        done = self.quadc("run", "a.sy", "--passes", "reassociate", "--print-after", "reassociate", "--verify",
                          stdin="5 7")
        self.assertEqual(done.stdout, "5")
        self.assertIn("after reassociate", done.stderr)


class TimerTest(QuadcTest):
    def check(self, timed, afterwards, operations, output):
        """Exactly these arithmetic operations stay between the timer calls."""
        self.write("a.sy", f"""int main() {{
            int a = getint(), b = getint();
            starttime();
            int t = {timed};
            stoptime();
            putint({afterwards});
            return 0;
        }}""")
        options = ("--passes", "simplify,reassociate,comparisons,cheap-tests,dead-code")
        quads = self.quadc("a.sy", *options, "--emit", "quads").stdout
        between = re.search(r"call, \$\w*starttime(.*)call, \$\w*stoptime", quads, re.DOTALL)[1]
        self.assertEqual(re.findall(r"\(([-+*/%]),", between), operations)
        self.assertEqual(self.quadc("run", "a.sy", *options, stdin="45 7").stdout, output)

    def test_a_sum_is_not_rebuilt_across_a_timer(self):
        self.check("a * 7", "t + b * 7", ["*"], "364")

    def test_a_division_does_not_move_into_a_remainder_after_the_timer(self):
        self.check("a / b", "a - t * b", ["/"], "3")

    def test_a_remainder_does_not_move_into_a_test_after_the_timer(self):
        self.check("a % 15", "t == 0", ["%"], "1")


class LargeFunctionTest(QuadcTest):
    """Each program is large enough to reach a limit on phis or on jump threading."""

    def check(self, name, program, inputs):
        self.write(name, program)
        optimised = self.quadc(name, "-O2", "--verify", "--emit", "quads").stdout
        self.write("optimised.quads", optimised)
        results = set()
        for stdin in inputs:
            plain = self.quadc("run", name, "-O0", stdin=stdin, status=None)
            done = self.quadc("run", "optimised.quads", stdin=stdin, status=plain.returncode)
            self.assertEqual((done.stdout, done.stderr), (plain.stdout, ""))
            results.add((done.stdout, done.returncode))
        self.assertGreater(len(results), 1)
        return optimised

    def test_guarded_updates(self):
        self.check("a.sy", large_programs.guarded_updates(150), ["3 0 1", "4 77 1", "6 500 2"])

    def test_loops_in_a_row(self):
        self.check("a.sy", large_programs.loops_in_a_row(60), ["0 3 1", "5 4 1"])

    def test_a_variable_for_each_else_if(self):
        self.check("a.sy", large_programs.else_if_variables(2000), ["0 3 1", "1999 4 1", "5000 1 2"])

    def test_nested_loops(self):
        self.check("a.sy", large_programs.nested_loops(200), ["0 3 1", "390 5 1", "1000 7 2"])

    def test_scattered_gotos_give_code_of_linear_size(self):
        program = large_programs.scattered_gotos(500)
        optimised = self.check("a.min", program, ["0 1", "300 2", "2000 5"])
        self.assertLess(optimised.count("\n"), 50 * program.count("\n"))

    def test_overlapping_gotos(self):
        self.check("a.min", large_programs.overlapping_gotos(100), ["0 1", "1000 3"])
