"""Output, traps, calls that never return and timers keep their order when a program is optimised."""

import re

from harness import QuadcTest, figures_in

LEVELS = ("-O0", "-O1", "-O2")
FIB = "int fib(int n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }"


class StoppingTest(QuadcTest):
    def assert_stops(self, source: str, stdin: str, output: str, reason: str) -> None:
        """At every level, the program prints exactly that output, and is then stopped for that reason."""
        self.write("a.sy", source)
        for level in LEVELS:
            with self.subTest(source=source, level=level):
                done = self.quadc("run", "a.sy", level, "--verify", "--max-steps", 20000, stdin=stdin, status=1)
                self.assertEqual(done.stdout, output)
                self.assertIn(reason, done.stderr)

    def assert_never_ends(self, source: str, stdin: str, output: str) -> None:
        self.assert_stops(source, stdin, output, "stopped after")

    def assert_traps(self, source: str, stdin: str, output: str) -> None:
        self.assert_stops(source, stdin, output, "division by zero")

    def test_an_unused_call_that_never_returns_stays(self) -> None:
        for function, stdin in (
                ("int f(int n) { while (1) {} return 0; }", "0"),
                ("int f(int n) { while (n != 0) n = n - 2; return n; }", "7"),
                ("int f(int n) { int i = 0; while (i <= n) i = i + 1; return 1; }", "2147483647"),
                ("int f(int n) { return f(n); }", "0"),
                ("int f(int n) { if (n == 0) return 0; return f(n - 2) + f(n - 4); }", "7"),
                ("int f(int n) { if (n < 0) return 0; return f(n / 2) * 2 + 1; }", "9"),
                ("void g(int n) { while (n) {} } int f(int n) { g(n); return 5; }", "1")):
            self.assert_never_ends(function + "int main() { putint(1); f(getint()); putint(2); return 0; }", stdin, "1")

    def test_a_call_with_constant_arguments_that_never_returns_stays(self) -> None:
        self.assert_never_ends("""int f(int n) { if (n == 1) return 7; return f(n * n); }
            int main() { putint(f(1)); f(0); putint(2); return 0; }""", "", "7")

    def test_an_endless_call_does_not_move_ahead_of_output(self) -> None:
        self.assert_never_ends("""int f(int n) { if (n == 0) return 1; return f(n) / 2; }
            int main() { int n = getint(), i; for (i = 0; i < n; i = i + 1) { putint(i); putint(f(n)); } return 0; }""",
                               "5", "0")

    def test_output_does_not_move_ahead_of_an_endless_call(self) -> None:
        self.write("a.sy", """int f(int n) { if (n == 0) return 0; while (n == 1) {} return f(n - 2) / 2; }
            int main() { int n = getint(); putch(65); n = f(n); putch(66); return n; }""")
        done = self.quadc("run", "a.sy", "-O2", "--target", "mips", "--max-steps", 20000, stdin="3", status=1)
        self.assertEqual(done.stdout, "A")

    def test_a_division_does_not_move_ahead_of_an_endless_loop(self) -> None:
        self.assert_never_ends("""int main() {
            int n = getint(), d = getint(), m = getint(), s = 0, i;
            for (i = 0; i < n; i = i + 1) { int k = i; while (k != 1) k = k * k + m; s = s * k + n / d; putint(s); }
            return s; }""", "5 0 0", "")

    def test_tail_recursion_keeps_a_division_after_the_output(self) -> None:
        self.assert_traps("""int f(int n, int d) { if (n == 0) return 0; putint(n); return f(n - 1, d) + n / d; }
            int main() { int n = getint(); return f(n, getint()); }""", "3 0", "321")

    def test_a_division_that_is_used_stays_before_later_output(self) -> None:
        for use in ("putint(q + d);", "if (d < 5) putint(q);"):
            body = f"int d = getint(); putint(1); int q = 9 / d; putint(2); {use} return 0;"
            self.assert_traps(f"int main() {{ {body} }}", "0", "1")


class ReturningTest(QuadcTest):
    def steps(self, source: str, stdin: str) -> int:
        self.write("a.sy", source)
        done = self.quadc("run", "a.sy", "-O2", "--verify", "--stats", "--max-steps", 100000, stdin=stdin)
        return figures_in(done.stderr)["instructions"]

    def test_an_unused_call_that_is_proved_to_return_is_deleted(self) -> None:
        for function in (FIB.replace("fib", "f"),
                         "int f(int n) { int s = 1, i; for (i = 0; i < n; i = i + 1) s = s * s + i; return s; }",
                         "int f(int n) { if (n == 0) return 1; return f(n - 1) / 2 + f(n - 1) * n; }"):
            with self.subTest(function):
                self.assertLess(self.steps(function + "int main() { f(getint()); return 0; }", "1000"), 10)

    def test_a_call_that_may_not_return_still_leaves_its_loop(self) -> None:
        source = """int collatz(int n) {
                if (n == 1) return 1; return collatz(n / 2 + n % 2 * (n * 5 / 2 + 2)) / 2 + n; }
            int main() { int n = getint(), s = 0, i;
                for (i = 0; i < 100; i = i + 1) s = s * 3 + collatz(n); putint(s); return 0; }"""
        self.assertLess(self.steps(source, "27"), 3000)


class TimerTest(QuadcTest):
    def products(self, body: str) -> list[int]:
        """Counts the multiplications before, between and after the two timer calls in the optimised program."""
        self.write("a.sy", f"int main() {{ int a = getint(), b = getint(), c = 0, i; {body} return 0; }}")
        expected = self.quadc("run", "a.sy", stdin="3 4").stdout
        self.assertEqual(self.quadc("run", "a.sy", "-O2", "--verify", stdin="3 4").stdout, expected)
        quads = self.quadc("a.sy", "-O2", "--disable-pass", "unroll", "--emit", "quads").stdout
        return [part.count("(*,") for part in re.split(r"\(call, \$_sysy_st\w+time", quads)]

    def test_timed_work_stays_inside(self) -> None:
        self.assertEqual(self.products("starttime(); c = a * b; stoptime(); if (a > 0) putint(c);"), [0, 1, 0])
        self.assertEqual(self.products("starttime(); c = a * b; stoptime(); putint(c + a + b);"), [0, 1, 0])
        self.assertEqual(self.products("putint(a * b); starttime(); c = a * b; stoptime(); putint(c);"), [1, 1, 0])
        loop = "for (i = 0; i < b; i = i + 1) { starttime(); c = a * b; stoptime(); putint(c); }"
        self.assertEqual(self.products(loop), [0, 1, 0])

    def test_other_work_stays_outside(self) -> None:
        self.assertEqual(self.products("c = a * b; starttime(); if (a > 0) putint(c); stoptime();"), [1, 0, 0])
        self.assertEqual(self.products("starttime(); putint(a * b); stoptime(); putint(a * b);"), [0, 1, 1])

    def test_a_timed_call_does_not_use_the_work_of_an_earlier_one(self) -> None:
        def steps(calls: str) -> int:
            self.write("a.sy", FIB + f"int main() {{ int n = getint(); {calls} return 0; }}")
            done = self.quadc("run", "a.sy", "-O2", "--stats", stdin="30")
            self.assertEqual(set(done.stdout.split()), {"832040"})
            return figures_in(done.stderr)["instructions"]

        timed = "starttime(); putint(fib(n)); stoptime(); putch(10);"
        self.assertGreater(steps(timed + timed), 1.9 * steps(timed))
