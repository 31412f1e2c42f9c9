"""The cycles that `--stats` and `--profile` count on RISC-V, on code whose timing can be worked out by hand."""

from harness import QuadcTest, figures_in

CAUSES = ("pipeline stalls", "branch stalls", "cache stalls")
COLUMN_SUM = """int a[512][512];
int main() {
    int i = 0, sum = 0;
    while (i < 512 * 16) {
        sum = sum + a[i % 512][i / 512];
        i = i + 1;
    }
    return sum;
}
"""


class CyclesTest(QuadcTest):
    def measure(self, body, target="riscv64"):
        """The figures of a program without the library. Its last three instructions end it."""
        code = self.write("a.s", f".globl _start\n_start:\n{body}\nli a0, 0\nli a7, 93\necall\n")
        return figures_in(self.quadc("run", code, "--target", target, "--stats").stderr)

    def cycles_of_each(self, lines, before=""):
        """What one more copy of the lines adds to a long row of them."""
        shorter, longer = (self.measure(f"{before}\n.rept {count}\n{lines}\n.endr") for count in (10, 30))
        return (longer["cycles"] - shorter["cycles"]) / 20

    def test_a_chain_of_dependent_instructions_takes_their_latencies(self):
        for lines, latency in (("add t0, t0, t0", 1), ("sh2add t0, t1, t0", 1), ("max t0, t0, t1", 1),
                               ("mulw t0, t1, t0", 3), ("remw t0, t0, t1", 20), ("fadd.s ft0, ft1, ft0", 5),
                               ("fmadd.s ft0, ft1, ft1, ft0", 5), ("fneg.s ft0, ft0", 2), ("fdiv.s ft0, ft0, ft1", 27),
                               ("fcvt.s.w ft0, t0\nflt.s t0, ft0, ft1", 4)):
            self.assertEqual(self.cycles_of_each(lines), latency, lines)
        self.assertEqual(self.cycles_of_each("ld sp, 0(sp)", before="sd sp, 0(sp)"), 3)

    def test_independent_instructions_overlap(self):
        for lines, cycles in (("add t0, t1, t1", 0.5), ("mul t0, t1, t1", 1), ("lw t0, 0(sp)\nmul t1, t2, t2", 1),
                              ("sw t0, 0(sp)\nflw ft0, 0(sp)", 2), ("fadd.s f5, f6, f6\nadd x7, x5, x5", 1),
                              ("mul zero, t1, t1\nadd t0, zero, zero", 1), ("div t0, t1, t1", 20)):
            self.assertEqual(self.cycles_of_each(lines), cycles, lines)

    def test_only_a_branch_over_several_instructions_is_mispredicted(self):
        def figures(skipped):
            return self.measure(f"beqz zero, over\n{skipped}\nover:")

        short, long = figures("nop"), figures("nop\nnop")
        self.assertEqual((short["mispredictions"], long["mispredictions"]), (0, 1))
        self.assertEqual((long["cycles"] - short["cycles"], long["branch stalls"]), (5, 5))

    def test_two_passes_over_64_kib_miss_in_l1_twice_and_in_l2_once(self):
        data = ".option nopic\n.option norelax\n.bss\n.balign 64\ndata: .zero 65536\n.text\n"
        one_pass = "la t0, data\nli t1, 1024\n1: lw t2, 0(t0)\naddi t0, t0, 64\naddi t1, t1, -1\nbnez t1, 1b\n"
        for target in ("riscv32", "riscv64"):
            figures = self.measure(data + 2 * one_pass, target)
            self.assertEqual((figures["L1 misses"], figures["L2 misses"]), (2048, 1024))
            self.assertEqual(figures["cache stalls"], 2 * 150 + 1022 * 30 + 1024 * 20)

    def test_a_load_into_its_own_base_register_is_counted_at_the_old_address(self):
        self.assertEqual(self.measure("lw t1, 0(sp)\nmv t0, sp\nld t0, 8(t0)")["L1 misses"], 1)

    def test_a_source_program_is_measured_by_line(self):
        self.write("a.sy", COLUMN_SUM)
        said = self.quadc("run", "a.sy", "--target=riscv64", "--stats", "--profile").stderr
        figures = figures_in(said)
        self.assertEqual(figures["stalls"], sum(figures[cause] for cause in CAUSES))
        self.assertLessEqual(figures["instructions"] / 2, figures["cycles"] - figures["stalls"])
        self.assertLessEqual(figures["cycles"] - figures["stalls"], figures["instructions"])
        functions, lines = ([row.split() for row in table.splitlines()[1:]] for table in said.split("\n\n")[1:])
        for column, name in ((0, "cycles"), (2, "stalls"), (3, "L1 misses"), (5, "mispredictions"), (6, "cost")):
            self.assertEqual(sum(int(row[column]) for row in functions), figures[name])
        self.assertEqual(lines[0][7], "5")
        self.assertGreaterEqual(int(lines[0][3]), 512 * 16)

    def test_quadruples_are_counted_unless_a_target_is_named(self):
        self.write("a.sy", "int main() { return 0; }")
        self.quadc("a.sy", "--target=quads", "-o", "a.quads")
        for words in (("a.sy",), ("a.sy", "--target=quads"), ("a.quads",)):
            self.assertEqual(list(figures_in(self.quadc("run", *words, "--stats").stderr)), ["instructions"])
