"""irsim's three-address code: the simulator, the reader, and the target.

IRSIM_PROGRAMS sets the number of random programs.
"""

import os
import random

from harness import QuadcTest


def lines(text):
    return text.replace("; ", "\n") + "\n"


def main(body):
    return lines(f"FUNCTION main :; {body}; RETURN #0")


# Its ARG lines have a call and a jump between them, and it passes the address of a plain variable.
CALLS = lines("FUNCTION .add :; PARAM p; PARAM b; s := *p + b; *p := s; RETURN b; "
              "FUNCTION main :; DEC a 8; READ x; q := &a + #4; *q := x; ARG *q; ARG #10; ARG &x; t := CALL .add; "
              "IF t > #0 GOTO 1; WRITE #99; LABEL 1 :; ARG &x; t := CALL .add; y := x / #-4; WRITE y; RETURN x")


class SimulatorTest(QuadcTest):
    def run_code(self, code, *options, stdin="", status=0):
        self.write("a.ir", code)
        return self.quadc("run", "a.ir", *options, stdin=stdin, status=status)

    def test_count(self):
        for body, count in {"DEC a 8": 3, "LABEL l :": 3, "GOTO l; LABEL l :": 3, "IF #1 > #2 GOTO l; LABEL l :": 4,
                            "IF #1 < #2 GOTO l; LABEL l :": 3}.items():
            self.assertEqual(self.run_code(main(body), "--stats").stderr, f"instructions: {count}\n", body)
        done = self.run_code(CALLS, "--stats", stdin="2")
        self.assertEqual((done.stdout, done.stderr), ("-4\n", "instructions: 25\n"))

    def test_integers_are_unbounded_and_division_rounds_down(self):
        code = main("READ a; READ b; c := a * a; WRITE c; d := c / b; WRITE d; e := #-7 / #2; WRITE e")
        first, second = 10 ** 25 + 1, -97
        self.assertEqual(self.run_code(code, stdin=f"{first} {second}").stdout.split(),
                         [str(first * first), str(first * first // second), "-4"])

    def test_faults(self):
        for code, complaint in {
            main("x := #1 / #0"): "division by zero", main("p := #2; WRITE *p"): "multiple of 4",
            main("p := #-4; *p := #1"): "outside the memory", main("READ x"): "input has ended",
            main("x := CALL main"): "1 MiB", main("PARAM x"): "no ARG", "FUNCTION main :\nx := #1": "without a RETURN",
            main("x := #2; LABEL l :; x := x * x; GOTO l"): "4096 bits",
        }.items():
            self.assertIn(complaint, self.run_code(code, status=1).stderr)

    def test_errors_in_the_code(self):
        for code, complaint in {
            "FUNCTION main:\n": "1:15: error: expected ':'; blanks", main("x := 1"): "2:6: error: expected",
            main("*p := x + y"): "2:9: error: expected the end of the line", main("GOTO l"): "no label 'l'",
            main("x := CALL f"): "no function 'f'", main("LABEL main :"): "already", main("DEC a 6"): "multiple of 4",
            main("a := #1; DEC a 8"): "first mention", main("READ _a"): "letter", "x := #1\n": "in no function",
            "": "no function 'main'", lines("FUNCTION f :; RETURN x") + main("x := #1"): "takes the two for one",
        }.items():
            self.assertIn(complaint, self.run_code(code, status=1).stderr)

    def test_files_as_editors_save_them(self):
        for saved in ("\ufeff" + CALLS, CALLS.replace("\n", " \r\n"), CALLS.replace(" ", "\t").strip()):
            self.assertEqual(self.run_code(saved, stdin="2\r\n").stdout, "-4\n")

    def test_the_code_means_the_same_on_other_targets(self):
        for target in ("quads", "mips", "irsim"):
            for level in ("-O0", "-O2"):
                self.assertEqual(self.run_code(CALLS, "--target", target, level, "--verify", stdin="2").stdout, "-4\n")

    def test_a_jump_to_the_start_of_a_function(self):
        for code in (main("LABEL top :; READ x; WRITE x; IF x > #0 GOTO top"),
                     main("READ x; WRITE x; IF x > #0 GOTO main")):
            for options in ((), ("-O2", "--verify")):
                self.assertEqual(self.run_code(code, *options, stdin="2 0").stdout, "2\n0\n")

    def test_arguments_that_cannot_be_matched(self):
        callee = lines("FUNCTION f :; PARAM p; RETURN p")
        complaints = {"x := CALL f": "needs 1 value", "LABEL l :; ARG #1; GOTO l": "different numbers"}
        for body, complaint in complaints.items():
            self.assertIn(complaint, self.run_code(callee + main(body), "-O1", status=1).stderr)

    def test_check(self):
        for body, complaint in {"WRITE x": "uninitialised", "x := #-7 / #2": "rounds down",
                                "DEC a 8; p := &a + #8; *p := #1": "array of length 2"}.items():
            self.assertIn(complaint, self.run_code(main(body), "--check", status=1).stderr)

    def test_debugger(self):
        self.write("a.ir", CALLS)
        self.write("a.in", "2")
        session = self.quadc("debug", "a.ir", "--input", "a.in", stdin="b .add\ng\ns 2\nr\nu 3\nr\n").stdout
        self.assertIn("b = 10", session)
        self.assertIn("a: 8 bytes at 0\nx = 2", session)

    def test_a_long_file(self):
        code = main("READ x; " + "; ".join(f"IF x < #{n} GOTO l{n}; x := x + #1; LABEL l{n} :" for n in range(5000))
                    + "; WRITE x")
        self.assertEqual(self.run_code(code, "-O1", stdin="0").stdout, "5000\n")


def random_function(seed):
    """Loops, branches and array accesses, with constants large enough for sums and products to pass 32 bits."""
    choose = random.Random(seed)
    names = ["a", "b", "c", "d"]

    def value(depth):
        if depth == 0 or choose.random() < 0.2:
            return choose.choice([*names, *names, "i", "v[i]", "v[2]", "0", "1", "3", "-5", "65536", "1000000007",
                                  "2147483647", "-2147483648"])
        if choose.random() < 0.15:
            return f"({value(depth - 1)} / {choose.choice([2, -3, 10, 65536])})"
        if choose.random() < 0.25:
            return f"({value(depth - 1)} * {choose.choice(['2', '-7', '65536', '46341', 'i'])})"
        return f"({value(depth - 1)} {choose.choice('+++--<')} {value(depth - 1)})"

    def statement(is_in_loop, depth):
        kind = choose.randrange(7 if depth > 0 else 4)
        if kind < 3:
            return f"{choose.choice([*names, 'v[i]', 'v[1]'])} = {value(2)};"
        if kind == 3:
            return f"write({value(2)});"
        if kind == 4 and not is_in_loop:
            body = " ".join(statement(True, depth - 1) for _ in range(3))
            return f"while (i < {choose.choice(['n', '4'])}) {{ {body} i = i + 1; }} i = 0;"
        test = f"{value(1)} {choose.choice(['<', '>=', '==', '!='])} {value(1)}"
        return f"if ({test}) {{ {statement(is_in_loop, depth - 1)} }} else {{ {statement(is_in_loop, depth - 1)} }}"

    body = "\n".join(statement(False, 2) for _ in range(6))
    return (f"int f{seed}(int a, int b, int n, int v[6]) {{ int c = 7, d = 100000, i = 0;\n{body}\n"
            "write(a); write(b); write(c); write(d); return write(v[1]); }\n")


class TargetTest(QuadcTest):
    def test_optimised_code_does_not_wrap(self):
        for seed in range(int(os.environ.get("IRSIM_PROGRAMS", "20"))):
            self.write("a.cmm", random_function(seed) + "int main() { int v[6], i = 0, a = read(), b = read();"
                       f"while (i < 6) {{ v[i] = read(); i = i + 1; }} return f{seed}(a, b, read(), v); }}")
            self.quadc("course", "nju", "--stage", "ir", "-O0", "a.cmm", "-o", "plain.ir")
            self.quadc("course", "nju", "--stage", "ir", "a.cmm", "-o", "best.ir")
            self.quadc("course", "nju", "--stage", "optimise", "plain.ir", "-o", "better.ir")
            outputs = [self.quadc("run", file, stdin="2000000000 -9 5 -6 70000 8 0 1 5").stdout
                       for file in ("plain.ir", "best.ir", "better.ir")]
            self.assertEqual(outputs[1:], outputs[:1] * 2, f"seed {seed}")

    def test_ranges_do_not_assume_32_bits(self):
        self.write("a.cmm", """int main() { int x = read(), n = read();
            write(x / 65536 > 40000); write(-x / 65536 < -40000); write(x / -65536 < -40000);
            if (x > 0) write(x / 1000000 < 5000);
            if (x > 0 && x < n) write((x - 1000000000 - 1000000000) / 1000 > 500000);
            return 0; }""")
        self.quadc("course", "nju", "--stage", "ir", "-O0", "a.cmm", "-o", "plain.ir")
        self.quadc("course", "nju", "--stage", "ir", "a.cmm", "-o", "best.ir")
        self.quadc("course", "nju", "--stage", "optimise", "plain.ir", "-o", "better.ir")
        for file in ("plain.ir", "best.ir", "better.ir"):
            self.assertEqual(self.quadc("run", file, stdin="10000000000 20000000000").stdout.split(), list("11101"))

    def test_constants_past_32_bits(self):
        self.write("a.ir", main("x := #0 - #2147483648; WRITE x; y := #-12345678901234567890 + #1; WRITE y"))
        self.assertEqual(self.quadc("run", "a.ir", "-O2").stdout, "-2147483648\n-12345678901234567889\n")

    def test_globals_live_in_a_frame(self):
        self.write("a.cm", "int n; int a[3]; void add(int i) { a[i] = a[i] + n; n = n + 1; }"
                           "void main(void) { n = input(); add(1); add(1); output(a[0]); output(a[1]); }")
        for level in ("-O0", "-O2"):
            self.assertEqual(self.quadc("run", "a.cm", "--target", "irsim", level, stdin="4").stdout, "0\n9\n")

    def test_what_the_target_lacks(self):
        self.write("a.sy", "int main() {\n    putch(65);\n    return 0;\n}\n")
        self.assertRegex(self.quadc("a.sy", "--target", "irsim", status=1).stderr, r"a.sy:2:.*cannot call 'putch'")

    def test_indices_are_scaled(self):
        self.write("a.cmm", "int main() { int a[9], i = read(); a[i] = 3; a[i + 1] = 4; return write(a[read()]); }")
        done = self.quadc("run", "a.cmm", "--target", "irsim", "--passes", "scale-indices", "--trace", "passes",
                          stdin="2 3")
        self.assertEqual(done.stdout, "4\n")
        self.assertIn("scale-indices on main", done.stderr)
