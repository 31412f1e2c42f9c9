"""Chains of equality tests, which become jump tables from -O1 where they are dense and long enough."""

import itertools
import random
import re

from classic_tm import ClassicMachine
from harness import QuadcTest
from integers import INT_MAX, INT_MIN, wrap
from program_text import EXTERNS
from real_tools import needs_mars, on_mars, on_spim

MACHINES = ("mips", "riscv32", "riscv64", "mm")
LEVELS = (["-O0"], ["-O1"], ["-O2"])
AS_WRITTEN = ("-O1", "--passes=dead-code")

# The constants of each chain in the order of its tests, and the number of tables that it should get.
CHAINS = {
    "dense": (range(16), 1),
    "holes": ([29, 3, 5, 8, 9, 11, 14, 15, 18, 21, 22, 25, 26, 4], 1),
    "negative": (range(6, -9, -1), 1),
    "least": (range(INT_MIN, INT_MIN + 14), 1),
    "greatest": (range(INT_MAX - 13, INT_MAX + 1), 1),
    "groups": ([7000, *itertools.chain(*zip(range(-40000, -39987), range(100, 113))), INT_MIN, INT_MAX, 0], 2),
    "sparse": (range(-700, 700, 100), 0),
    "short": (range(4), 0),
}


def values_around(constants):
    """Each constant, its neighbours, and what a careless bounds check or scaling would confuse with it."""
    near = {wrap(constant + step) for constant in constants for step in (-1, 0, 1, 2**30, 2**31)}
    return sorted(near | {INT_MIN, -1, 0, INT_MAX})


def input_of(values):
    return "".join(f"{value}\n" for value in (len(values), *values))


def literal(value):
    return "(-2147483647 - 1)" if value == INT_MIN else str(value)


def sysy_function(name, constants):
    """It gives the rank of x among the constants, from 1, or else 0. Some arms do work, and some are only a copy."""
    arms = (f"if (x == {literal(constant)}) " + (f"r = {rank};" if rank % 3 else f'{{ printf("+"); r = {rank}; }}')
            for rank, constant in enumerate(constants, 1))
    return f"int {name}(int x) {{ int r = 0;\n" + "\nelse ".join(arms) + "\nreturn r; }\n"


def sysy_program(chains):
    """The program, its input and its output."""
    functions = "".join(sysy_function(f"f{number}", constants) for number, constants in enumerate(chains))
    loops = "".join(f'for (n = getint(); n; n = n - 1) printf("%d ", f{number}(getint()));\n'
                    for number in range(len(chains)))
    ranks = [constants.index(x) + 1 if x in constants else 0 for constants in chains for x in values_around(constants)]
    return (f"{functions}int main() {{ int n;\n{loops}return 0; }}\n",
            "".join(input_of(values_around(constants)) for constants in chains),
            "".join(f"{'+' if rank and rank % 3 == 0 else ''}{rank} " for rank in ranks))


def quads_program(chain):
    """Runs the chain for each x of the input. It goes on to L2, where a, b and c are printed."""
    printing = " ".join(f"(call, $putint, [{name}], _) (call, $putch, [32], _)" for name in "abc")
    return f"""{EXTERNS}function i32 @main() {{
    (call, $getint, [], n) (=, 1, _, a) (=, 2, _, b) (=, 3, _, c)
L1: (call, $getint, [], x)
{chain}
L2: {printing} (-, n, 1, n) (j>, n, 0, L1)
    (ret, 0, _, _)
}}
"""


def random_chain(generator, labels):
    """Tests in every form, with repeated constants, shared arms, and copies between them."""
    tests, arms, targets = [], [], [2]
    for _ in range(60):
        constant, following = generator.randrange(-20, 400 if generator.random() < 0.1 else 150), next(labels)
        if generator.random() < 0.6:
            targets.append(next(labels))
            name = generator.choice("abc")
            arms.append(f"L{targets[-1]}: (+, {name}, {constant}, {name}) (j, _, _, L{generator.choice(targets[:-1])})")
        if generator.random() < 0.2:
            source = generator.choice([constant, constant, constant, "x", "n", "a", "b"])
            tests.append(f"(=, {source}, _, {generator.choice('aaabbbcccx')})")
        operands = generator.choice([f"x, {constant // 5}", f"{constant // 5}, x"] + [f"x, {len(tests) - 30}"] * 30)
        target = generator.choice([targets[-1], generator.choice(targets)])
        tests.append(generator.choice([f"(j==, {operands}, L{target}) (j, _, _, L{following}) L{following}:",
                                       f"(j!=, {operands}, L{following}) (j, _, _, L{target}) L{following}:"]))
    return "\n".join([*tests, "(j, _, _, L2)", *arms])


def long_chain(count):
    """The arm for x adds x to a. The arms come after all the tests, as those of a `switch` do."""
    tests = (f"(j==, x, {arm - 100}, L{arm + 3})" for arm in range(count))
    arms = (f"L{arm + 3}: (+, a, {arm - 100}, a) (j, _, _, L2)" for arm in range(count))
    return "\n".join([*tests, "(j, _, _, L2)", *arms])


class JumpTableTest(QuadcTest):
    def count_tables(self, path, target, *options):
        code = self.quadc(path, "--target", target, *options, "-o", "-").stdout
        return len(re.findall(r"(?m)^(?:\* |\.)?L\d+_T\d+:", code))

    def all_chains(self):
        source, stdin, expected = sysy_program([list(constants) for constants, _ in CHAINS.values()])
        return self.write("chains.sy", source), stdin, expected

    def test_else_if_chains_on_every_target_and_level(self):
        self.assert_output(*self.all_chains(), (*MACHINES, "llvm", "quads"), LEVELS)

    def test_only_dense_and_long_chains_get_tables(self):
        path, _, _ = self.all_chains()
        for target in MACHINES:
            with self.subTest(target=target):
                self.assertEqual(self.count_tables(path, target, "-O0"), 0)
                self.assertEqual(self.count_tables(path, target, "-O1"), sum(count for _, count in CHAINS.values()))

    def test_spim(self):
        path, stdin, expected = self.all_chains()
        self.quadc(path, "--target=mips", "-O2", "-o", "code.s")
        self.assertEqual(on_spim(self.folder / "code.s", stdin), expected)

    @needs_mars
    def test_mars(self):
        path, stdin, expected = self.all_chains()
        self.quadc(path, "--lang=buaa2025", "--target=mips", "-O2", "-o", "code.s")
        self.assertEqual(on_mars(self.folder / "code.s", stdin), expected)

    def test_riscv_tables_are_position_independent_with_gcc_and_clang(self):
        path, stdin, expected = self.all_chains()
        self.write("library.c", """#include <stdio.h>
int getint(void) { int n; scanf("%d", &n); return n; }
void putint(int n) { printf("%d", n); }
void putch(int c) { putchar(c); }
""")
        self.quadc(path, "--target=riscv64", "-O2", "-o", "code.s")
        for assembler in (["riscv64-linux-gnu-gcc"], ["clang", "--target=riscv64-linux-gnu"]):
            self.call(*assembler, "-c", "code.s")
            self.call("riscv64-linux-gnu-gcc", "-pie", "-Wl,-z,text", "code.o", "library.c")
            done = self.call("qemu-riscv64", "-L", "/usr/riscv64-linux-gnu", "a.out", stdin=stdin)
            self.assertEqual(done.stdout, expected)

    def test_random_chains_agree_with_the_interpreter(self):
        stdin, tables = input_of(range(-35, 60)), 0
        for seed in range(6):
            path = self.write("a.quads", quads_program(random_chain(random.Random(seed), itertools.count(3))))
            expected = self.quadc("run", path, "--target=quads", stdin=stdin).stdout
            with self.subTest(seed=seed):
                self.assert_output(path, stdin, expected, MACHINES, (AS_WRITTEN, ["-O2"]))
            tables += self.count_tables(path, "mips", *AS_WRITTEN)
        self.assertGreater(tables, 5)

    def test_a_table_whose_arms_are_beyond_the_reach_of_a_branch(self):
        count = 5000
        path = self.write("a.quads", quads_program(long_chain(count)))
        values = [-101, -100, 0, 2047, 2048, count - 101, count - 100, INT_MIN, INT_MAX]
        sums = itertools.accumulate(x if -100 <= x < count - 100 else 0 for x in values)
        expected = "".join(f"{total + 1} 2 3 " for total in sums)
        self.assert_output(path, input_of(values), expected, MACHINES, LEVELS)
        self.quadc(path, "--target=mips", "-O1", "-o", "code.s")
        self.assertRegex((self.folder / "code.s").read_text(), r"L\d+_T\d+:")
        self.assertEqual(on_spim(self.folder / "code.s", input_of(values)), expected)

    def test_a_program_for_the_classic_machine_gets_only_tables_that_save_words(self):
        for step, tables in ((1, 1), (3, 0)):
            arms = "".join(f"if x = {step * arm} then write {arm + 50} else " for arm in range(180))
            path = self.write("a.min", f"read x; {arms} write 0 {'end ' * 180}")
            self.assertEqual(self.count_tables(path, "mm", "-O1"), tables)
            code = self.quadc(path, "-O1", "-o", "-").stdout
            self.assertNotIn("* memory", code)
            for x, expected in ((0, 50), (179 * step, 229), (179 * step + 1, 0), (-1, 0), (INT_MIN, 0)):
                machine = ClassicMachine(code, [x])
                self.assertEqual((machine.run(), machine.output), ("Halted", [expected]))

    def test_a_loop_around_a_table_still_fits_the_classic_machine(self):
        arms = "".join(f"if x = {arm} then s := s * {arm + 2} + 1 else " for arm in range(110))
        path = self.write("a.min", f"repeat read x; {arms} write s {'end ' * 110} until x = 999")
        self.assertEqual(self.count_tables(path, "mm", "-O2"), 1)
        code = self.quadc(path, "-O2", "-o", "-").stdout
        self.assertNotIn("* memory", code)
        machine = ClassicMachine(code, [0, 109, 110, 1, 999])
        self.assertEqual((machine.run(), machine.output), ("Halted", [112, 337]))
