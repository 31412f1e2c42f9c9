"""`-march=`: the names that it takes, and the Zba and Zbb instructions that it allows."""

import re

from harness import QuadcTest
from program_text import EXTERNS

VALUES = [0, 1, -1, 3, 4, 5, 6, 127, 128, 255, 32768, 65535, 65536, -65536, 2**31 - 1, -2**31, 0x12345678]
RELATIONS = ["<", "<=", ">", ">=", "<u", "<=u", ">u", ">=u"]

# Each computes r from a and b, and should use the instruction before it.
PATTERNS = [
    ("min", "(<, a, b, c) (select, c, [a, b], r)"),
    ("max", "(<, a, b, c) (select, c, [b, a], r)"),
    ("minu", "(>u, a, b, c) (select, c, [b, a], r)"),
    ("maxu", "(>=u, a, b, c) (select, c, [a, b], r)"),
    ("min", "(<, a, 5, c) (select, c, [a, 4], r)"),
    ("max", "(<, a, 0, c) (neg, a, _, n) (select, c, [n, a], r)"),
    ("andn", "(^, b, -1, n) (&, a, n, r)"),
    ("orn", "(^, b, -1, n) (|, n, a, r)"),
    ("xnor", "(^, a, b, n) (^, n, -1, r)"),
    ("zext.h", "(&, a, 65535, r)"),
    ("sext.b", "(<<, a, 24, n) (>>, n, 24, r)"),
    ("sext.h", "(<<, a, 16, n) (>>, n, 16, r)"),
    ("rori", "(<<, a, 5, n) (>>>, a, 27, c) (|, n, c, r)"),
    ("sh2add", "(&, a, 3, n) (=[], @table, n, r)"),
]

# These look like the patterns, and most of them are none.
NEAR_MISSES = [f"({relation}, a, 5, c) (select, c, [{values}], r)" for relation in RELATIONS
               for other in (3, 4, 5, 6) for values in (f"a, {other}", f"{other}, a")]
NEAR_MISSES += [f"({relation}, a, 0, c) (neg, a, _, n) (select, c, [{values}], r)" for relation in RELATIONS
                for values in ("a, n", "n, a")]
NEAR_MISSES += ["(<<, a, 5, n) (>>>, a, 26, c) (|, n, c, r)", "(<<, a, 5, n) (>>, a, 27, c) (|, n, c, r)",
                "(<<, a, 16, n) (>>, n, 24, r)", "(<=, a, 2147483647, c) (select, c, [a, -2147483648], r)"]
NEAR_MISSES += [f"(*, a, {factor}, n) (+, n, b, c) {use}" for factor in (2, 3, 5, 8, 9, 10, 11, 45, 100)
                for use in ("(>>, c, 1, r)", "(<, c, a, r)", "(-, c, 7, r)")]


def program(bodies: list[str]) -> str:
    """For each pair of numbers in the input, prints what each body computes."""
    lines = [EXTERNS + "global i32 @table[4] = [7, 8, 9, 10]"]
    for number, body in enumerate(bodies):
        lines += [f"export function i32 @f{number}(i32 a, i32 b) {{", body.replace(") (", ")\n("),
                  "(ret, r, _, _)", "}"]
    lines += ["export function i32 @main() {", "(call, $getint, [], left)", "L1:", "(call, $getint, [], a)",
              "(call, $getint, [], b)"]
    for number in range(len(bodies)):
        lines += [f"(call, @f{number}, [a, b], r)", "(call, $putint, [r], _)", "(call, $putch, [32], _)"]
    lines += ["(-, left, 1, left)", "(j>, left, 0, L1)", "(ret, 0, _, _)", "}"]
    return "\n".join(lines) + "\n"


class March(QuadcTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.sy", "int a[9]; int main() { int i = getint(); a[i] = i; putint(a[getint()]); return 0; }")

    def code(self, *words: str) -> str:
        return self.quadc("a.sy", "-O2", "-o", "-", *words).stdout

    def test_the_default_uses_no_optional_extension(self) -> None:
        self.assertNotIn("sh2add", self.code())
        self.assertNotIn("sh2add", self.code("-march=rv64gc_zbb"))

    def test_level_0_keeps_the_textbooks_translation(self) -> None:
        self.assertNotIn("sh2add", self.quadc("a.sy", "-march=rv64gc_zba", "-o", "-").stdout)

    def test_names(self) -> None:
        for typed, meant in [("rv64gc", "rv64imafdc"), ("rv64imafd_zba", "rv64imafd_zba"),
                             ("rv64gcb", "rv64imafdc_zba_zbb"), ("rv32im_zbb_zba", "rv32im_zba_zbb"),
                             ("rv64i2p1_m2p0_a2p1_f2p2_d2p2_zicsr2p0_zba1p0_zvl128b", "rv64imafd_zba")]:
            with self.subTest(typed):
                self.assertIn(f'.attribute arch, "{meant}"', self.code(f"-march={typed}"))
        self.assertEqual(self.code("--march", "rv64gc_zba"), self.code("-march=rv64gc_zba", "--target", "riscv64"))

    def test_refusals(self) -> None:
        for words, said in [(["-march=native"], "must begin with rv32i"), (["-march=rv32e"], "32 registers"),
                            (["-march=rv32i"], "extension 'm'"), (["-march=rv64imac"], "'f' and 'd'"),
                            (["-march=rv64gc_zbaa"], "did you mean 'zba'"),
                            (["-march=rv32im", "--target", "riscv64"], "is for the target riscv32"),
                            (["-march=rv64gc", "--target", "mips"], "not for mips")]:
            with self.subTest(words):
                self.assertIn(said, self.quadc("a.sy", *words, status=2).stderr)

    def test_the_options_that_gcc_takes_beside_it(self) -> None:
        for name, abi in [("rv64gc", "lp64d"), ("rv32im", "ilp32")]:
            code = self.code(f"-march={name}")
            self.assertEqual(self.code(f"-march={name}", f"-mabi={abi}", "-mtune=sifive-7-series"), code)
        self.write("b.s", code)
        for words in [("a.sy", "-mabi=lp64"), ("a.sy", "-mabi=ilp32"), ("a.sy", "--target", "mips", "-mabi=lp64d"),
                      ("run", "b.s", "-march=rv32im", "-mabi=lp64d"), ("debug", "b.s", "-mabi=ilp32d")]:
            with self.subTest(words):
                self.assertIn("only lp64d on riscv64", self.quadc(*words, status=2).stderr)

    def test_saved_code_runs(self) -> None:
        for name in ("rv64gc_zba_zbb", "rv32im_zba_zbb"):
            self.write("b.s", self.code(f"-march={name}"))
            done = self.quadc("run", "b.s", f"-march={name}", "--machine", "built-in", stdin="3 3")
            self.assertEqual(done.stdout, "3")

    def check_that_a_file_of_code_gets_the_architecture(self, *machine: str) -> None:
        self.write("b.s", ".globl main\nmain: li a0, 3\nsh2add a0, a0, a0\nret\n")
        for name in ("rv32im_zba", "rv64g_zba"):
            self.quadc("run", "b.s", f"-march={name}", *machine, status=15)
        for name in ("rv32im", "rv64gc_zbb"):
            self.assertIn("zba", self.quadc("run", "b.s", f"-march={name}", *machine, status=1).stderr)
        self.write("c.s", ".globl main\nmain: li a0, 3\nret\n")
        self.quadc("run", "c.s", "-march=rv64imafd", *machine, status=3)  # the library needs no more than this

    def test_a_file_of_code_in_the_simulator(self) -> None:
        self.check_that_a_file_of_code_gets_the_architecture("--machine", "built-in")
        self.quadc("debug", "b.s", "-march=rv32im_zba", stdin="q\n")
        self.assertIn("zba", self.quadc("debug", "b.s", "-march=rv64gc", stdin="q\n", status=1).stderr)
        self.write("b.mm", "")
        self.assertIn("is not code for", self.quadc("debug", "b.mm", "-march=rv64gc", status=2).stderr)

    def check_that_a_file_may_name_its_architecture(self, *machine: str) -> None:
        body = "\n.globl main\nmain: li a0, 3\nfmv.w.x ft0, a0\nsh2add a0, a0, a0\nret\n"
        for directives, status in [('.attribute arch, "rv64i2p1_d2p2_zicsr2p0_zba1p0"', 15),
                                   ('.attribute arch, "rv64gc_zba"\n.option arch, -d', 15),
                                   ('.attribute arch, "rv64imd"\n.option arch, +zba', 15),
                                   ('.attribute arch, "rv64gc_zba"\n.option arch, -zba', 1)]:
            with self.subTest(directives):
                self.write("b.s", directives + body)
                self.quadc("run", "b.s", "--target", "riscv64", *machine, status=status)

    def test_directives_read_names_as_the_option_does(self) -> None:
        self.check_that_a_file_may_name_its_architecture("--machine", "built-in")

    def test_a_file_of_code_in_qemu(self) -> None:
        self.check_that_a_file_may_name_its_architecture()
        self.check_that_a_file_of_code_gets_the_architecture()

    def test_each_pattern_is_selected(self) -> None:
        self.write("a.quads", program([body for _, body in PATTERNS]))
        code = self.quadc("a.quads", "-O1", "-march=rv64gc_zba_zbb", "-o", "-").stdout
        for number, (instruction, body) in enumerate(PATTERNS):
            function = code[code.index(f"\nf{number}:"):code.index(f".size f{number},")]
            self.assertRegex(function, rf"\s{re.escape(instruction)}w? ", body)

    def compare_with_interpreter(self, *machine: str) -> None:
        self.write("a.quads", program([body for _, body in PATTERNS] + NEAR_MISSES))
        pairs = [f"{a} {b}" for a in VALUES for b in (0, -1, 5, 2**31 - 1, -2**31)]
        numbers = f"{len(pairs)} {' '.join(pairs)}\n"
        expected = self.quadc("run", "a.quads", stdin=numbers).stdout
        for name in ("rv64gc_zba_zbb", "rv32im_zba_zbb"):
            done = self.quadc("run", "a.quads", "-O1", "--verify", f"-march={name}", *machine, stdin=numbers)
            self.assertEqual(done.stdout, expected, name)

    def test_results_in_the_simulator(self) -> None:
        self.compare_with_interpreter("--machine", "built-in")

    def test_results_in_qemu(self) -> None:
        self.compare_with_interpreter()
