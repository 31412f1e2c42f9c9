"""Code compiled for the MiniMachine, judged by an independent classic machine wherever it must fit one."""

import operator
from itertools import product

from classic_tm import ClassicMachine
from harness import ROOT, QuadcTest
from integers import wrap

LEVELS = ("-O0", "-O1", "-O2")
EDGES = [-2**31, -2**31 + 1, -2**31 + 2, -2000000000, -3, -2, -1, 0, 1, 2, 3, 2000000000, 2**31 - 2, 2**31 - 1]
RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq,
             "!=": operator.ne, "<u": lambda a, b: a % 2**32 < b % 2**32, ">u": lambda a, b: a % 2**32 > b % 2**32}
BIT_OPERATIONS = {"&": operator.and_, "|": operator.or_, "^": operator.xor, "*hi": lambda a, b: a * b >> 32,
                  "<<": lambda a, b: a << b % 32, ">>": lambda a, b: a >> b % 32,
                  ">>>": lambda a, b: a % 2**32 >> b % 32}


def table_program(operations):
    """Reads a count and then that many pairs a, b. Writes the result of each (op, left, right) for each pair."""
    body = "".join(f"({op}, {left}, {right}, x) (call, $minic_write, [x], _)\n" for op, left, right in operations)
    return f"""extern i32 $minic_read()
extern void $minic_write(i32)
function i32 @main() {{
    (call, $minic_read, [], count)
again:
    (call, $minic_read, [], a)
    (call, $minic_read, [], b)
    {body}
    (-, count, 1, count)
    (j>, count, 0, again)
    (ret, 0, _, _)
}}"""


class TargetTest(QuadcTest):
    def compile(self, name, text, *words):
        return self.quadc(self.write(name, text), "--target=mm", "-o", "-", *words).stdout

    def run_classically(self, code, numbers=()):
        self.assertNotIn("* memory", code)
        machine = ClassicMachine(code, numbers)
        self.assertEqual(machine.run(), "Halted")
        return machine

    def check_table(self, meanings, operations, pairs):
        expected = [wrap(meanings[op](*({"a": a, "b": b}.get(side, side) for side in sides)))
                    for a, b in pairs for op, *sides in operations]
        numbers = [len(pairs), *(number for pair in pairs for number in pair)]
        for level in LEVELS:
            with self.subTest(level=level, first=operations[0]):
                code = self.compile("table.quads", table_program(operations), level, "--verify")
                self.assertEqual(self.run_classically(code, numbers).output, expected)

    def test_comparisons_of_variables_are_exact(self):
        self.check_table(RELATIONS, [(op, "a", "b") for op in RELATIONS], list(product(EDGES, EDGES)))

    def test_comparisons_with_constants_are_exact(self):
        for op in RELATIONS:
            operations = [(op, "a", bound) for bound in EDGES] + [(op, bound, "a") for bound in EDGES]
            self.check_table(RELATIONS, operations, [(a, 0) for a in EDGES])

    def test_operations_on_bits(self):
        values = [-2**31, -1234567891, -2, -1, 0, 1, 37, 65535, 987654321, 2**31 - 1]
        for op in BIT_OPERATIONS:
            operations = [(op, "a", right) for right in ("b", -1, 255, 31, 2**30 - 1)]
            self.check_table(BIT_OPERATIONS, operations, list(product(values, values)))

    def test_minic_compares_exactly_on_the_classic_machine(self):
        source = "read a; read b; if a < b then write 1 else write 0 end"
        for level, (a, b) in product(LEVELS, [(-2000000000, 2000000000), (2000000000, -2000000000), (4, 4)]):
            machine = self.run_classically(self.compile("less.min", source, level), [a, b])
            self.assertEqual(machine.output, [int(a < b)])

    def test_plain_code_is_the_textbooks(self):
        code = self.compile("sum.min", "read x; y := x + 2; write y")
        for line in [r"LD  6,0\(0\) \tload maxaddress from location 0", r"ST  \d,0\(5\) \tassign: store value",
                     r"LD  \d,1\(5\) \tload id value", r"LDC  \d,2\(0\) \tload const", r"ADD .*\top \+", "HALT  0,0,0"]:
            self.assertRegex(code, line)
        self.assertEqual(self.run_classically(code, [40]).data[:2], [40, 42])

    def test_optimised_code_keeps_seven_values_in_registers(self):
        source = "read a; read b; read c; read d; read e; read f; read n;" \
                 "repeat a := a * b; b := b * c; c := c * d; d := d * e; e := e * f; n := n - 1 until n = 0; write a"
        code = self.compile("busy.min", source, "-O1")
        self.assertNotRegex(code, r" (LD|ST) ")
        self.assertEqual(self.run_classically(code, [1, 2, 3, 1, 1, 1, 2]).output, [12])

    def test_asks_for_memory_only_when_it_must(self):
        path = self.write("long.min", "read x;" + "x := x * x + 1; write x / 7;" * 200 + "write 5")
        self.assertRegex(self.quadc(path, "-o", "-").stdout, r"\A\* memory \d{4} ")
        self.assertEqual(self.quadc("run", path, stdin="0").stdout.split()[::200], ["0", "5"])

    def test_traces_each_hole(self):
        path = self.write("if.min", "read x; if x = 0 then write 1 end")
        trace = self.quadc(path, "--trace=backpatch").stderr
        self.assertRegex(trace, r"(?s)hole at (\d+) waits for (L\w+).*fill hole at \1, now that \2 is \d+: \1: +JNE")

    def test_a_fault_names_the_source_line(self):
        path = self.write("divide.min", "read x;\nwrite 1;\nwrite 10 / x")
        for level in LEVELS:
            done = self.quadc("run", path, level, stdin="0", status=1)
            self.assertRegex(done.stderr, r"divide.min:3:\d+: error: Division by 0 \(at \d+: DIV")

    def test_main_may_be_called(self):
        path = self.write("again.sy", "int n = 3; int main() { n = n - 1; if (n) return main() + 10; return 1; }")
        for level in LEVELS:
            self.quadc("run", path, "--target=mm", level, status=21)

    def test_refuses_what_the_machine_cannot_hold(self):
        for name, source, words in [
            ("float.sy", "int main() { float x = getint(); return x; }", "integer instructions only"),
            ("unread.sy", "int f(float x) { return 0; } int main() { return 0; }", "integer instructions only"),
            ("global.sy", "int a[400000000]; int main() { return a[getint()]; }", "words of data"),
            ("local.sy", "int main() { int a[400000000]; return a[getint()]; }", "words of data"),
        ]:
            with self.subTest(name):
                self.assertIn(words, self.quadc(self.write(name, source), "--target=mm", status=1).stderr)

    def test_cminus_and_pl0_programs_that_fit_run_on_the_classic_machine(self):
        for name, numbers, printed in (("selection_sort.cm", [9, -4, 36, 0, 24, 7], [-4, 0, 7, 9, 24, 36, 12]),
                                       ("nested_procedures.pl0", [3], [11, 22, 33, 66])):
            for level in ("-O0", "-O2"):
                code = self.quadc(ROOT / "tests/programs" / name, level, "-o", "-").stdout
                machine = ClassicMachine(code, numbers)
                self.assertEqual((machine.run(), machine.output), ("Halted", printed))
