"""The RISC-V assembler and simulator. qemu is the reference for what it can run.

QUADC_RISCV_SEEDS sets the number of random sequences for each width; the default is 2.
"""

import os
import re
import subprocess

from harness import QUADC, ROOT, QuadcTest, skip_without_qemu
from random_riscv import RECORD_BYTES, Sequence

BUILT_IN = ("--machine", "built-in")
EXAMPLES = ROOT / "docs" / "examples"


def with_main(body):
    return f".globl main\nmain:\n{body}\n"


class RiscvTest(QuadcTest):
    def simulate(self, code, *words, target="riscv64", **options):
        return self.quadc("run", self.write("a.s", code), "--target", target, *BUILT_IN, *words, **options)

    def statistics(self, code, **options):
        said = self.simulate(code, "--stats", status=None, **options).stderr
        return [int(number) for number in re.findall(r"(?m)^(?:instructions|cost): (\d+)$", said)]


class AgainstQemuTest(RiscvTest):
    def setUp(self):
        skip_without_qemu()
        super().setUp()

    def on_qemu_and_simulator(self, code, target="riscv64"):
        """The two runs, with their output as bytes."""
        command = [QUADC, "run", self.write("a.s", code), "--target", target]
        return [subprocess.run([*command, *words], capture_output=True, stdin=subprocess.DEVNULL)
                for words in ((), BUILT_IN)]

    def test_random_sequences(self):
        for seed in range(int(os.environ.get("QUADC_RISCV_SEEDS", 2))):
            for bits in (32, 64):
                sequence = Sequence(seed, bits, trials=4000)
                real, ours = self.on_qemu_and_simulator(sequence.text(), f"riscv{bits}")
                self.assertEqual((real.stderr, ours.stderr), (b"", b""))
                self.assertEqual(len(real.stdout), RECORD_BYTES * len(sequence.trials))
                for index, trial in enumerate(sequence.trials):
                    record = slice(index * RECORD_BYTES, (index + 1) * RECORD_BYTES)
                    self.assertEqual(ours.stdout[record].hex(), real.stdout[record].hex(), (seed, bits, index, trial))

    def test_programs_compiled_by_quadc_gcc_and_clang(self):
        programs = [ROOT / "tests/programs" / name for name in ("floats.sy", "recursion.sy", "initialisers.sy")]
        done = self.call(ROOT / "scripts/compare-riscv", "--all", *programs, timeout=900)
        self.assertGreaterEqual(int(re.findall(r"(\d+) same", done.stdout)[0]), 10)

    def assert_same_data(self, data):
        code = f".data\nfirst:\n{data}\nlast:\n.text\n"
        code += with_main("li a0, 1\nlla a1, first\nlla a2, last\nsub a2, a2, a1\nli a7, 64\necall\nli a0, 0\nret")
        real, ours = self.on_qemu_and_simulator(code)
        self.assertEqual((real.returncode, ours.stderr), (0, b""))
        self.assertEqual(ours.stdout.hex(" ", -4), real.stdout.hex(" ", -4))

    def test_numbers_as_compilers_in_other_languages_print_them(self):
        numbers = "-0, 010, 09, -7, 10000000000000000000, -300000000000000000000000, inf, -inf, Infinity, NaN, 1.0E10"
        self.assert_same_data(f".float {numbers}\n.double {numbers}\n.word 1, 2,\n.zero -4\n.byte 1,, 2")

    def test_repetition(self):
        self.assert_same_data("""
            .set count, 0
        table: .rept 3
            .rept 2; .byte count; .set count, count + 1; .endr
            .rept 0
            .word 9
            .endr
        1:  .half 1b - table
            .endr""")

    def test_accesses_that_are_not_aligned(self):
        """Each offset from the end of a page, so that some accesses lie in two pages."""
        code = with_main("""
            li t0, -4096; and t0, t0, sp; addi t1, t0, -12; li t2, 0x0123456789abcdef; li a0, 0
        1:  sd t2, 0(t1); lw t3, 1(t1); lh t4, 5(t1); ld t5, -3(t1)
            add a0, a0, t3; xor a0, a0, t4; add a0, a0, t5; rori a0, a0, 7
            addi t1, t1, 1; bleu t1, t0, 1b
            sd a0, 0(t1); li a0, 1; mv a1, t1; li a2, 8; li a7, 64; ecall; ret""")
        real, ours = self.on_qemu_and_simulator(code)
        self.assertEqual((ours.returncode, ours.stdout), (8, real.stdout))

    def test_directives_and_expressions(self):
        code = with_main("""
            li a0, 1; lla a1, first; li a2, SIZE; li a7, 64; ecall  /* several statements
            on a line */
            lla t0, table
            lw t1, 4(t0)
            add t0, t0, t1
            jr t0
        f1: li a0, 1
            ret
        a1: lui a0, %hi(last + 1)
            lbu a0, %lo(last + 1)(a0)
        1:  auipc t0, %pcrel_hi(common)
            sw a0, %pcrel_lo(1b)(t0)
            la t0, common
            lw a0, (t0)
            c.addi a0, 1
            ret
        table: .word f1 - table, a1 - table
        """)
        data = r"""
            .equ THREE, 1 + 2
            .data
        first: .byte THREE, -1, 'a', 0b101, 017, 1 + 2 << 3, 6 | 1 * 8, ~5 & 0xf, 7 % 4, -7 / 2
            .half 0x1234
            .word 0xffffffff
            .balign 8
            .dword -2
            .float 0.1, -1.5e3, 7
            .double 0.1
            .fill 3, 2, 0x0102
            .space 2, 9
            .ascii "a\tb\"\101\x42\0", "#;"
            .p2align 2
        last: .string "xy"
            SIZE = 70
            .zero 8
            .comm common, 4, 4
            .section .text.startup, "ax", @progbits
        """
        real, ours = self.on_qemu_and_simulator(data + code)
        self.assertEqual((real.returncode, real.stderr), (ord("y") + 1, b""))
        self.assertEqual((ours.returncode, ours.stdout, ours.stderr), (real.returncode, real.stdout, b""))

    def test_counts_the_instructions_that_qemu_executes(self):
        """Near and far calls, variables and branches each take their own number of instructions."""
        code = with_main("""
            mv s1, ra
            call near
            .option push
            .option norelax
            call near
            .option pop
            lw a0, small
            lw a0, large + 100000
            la a0, small
            li a0, 0x123456789abcdef
            beq a0, a0, 1f
        """ + "addi a0, a0, 1\n" * 2000 + "1: bne a0, a0, 2f\nbeq a0, a0, 2f\n" + "addi a0, a0, 100\n" * 1100 + """
        2:  li a0, 0
            jr s1
        near: ret
            .section .sdata, "aw"
            .zero 64
        small: .word 1
            .bss
        large: .zero 200000
        """)
        # The old and the new spelling of "one instruction at a time" can both be in the environment.
        log = self.folder / "executed"
        tracing = {"QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1", "QEMU_LOG": "exec,nochain",
                   "QEMU_LOG_FILENAME": str(log)}
        self.quadc("run", self.write("a.s", code), "--target=riscv64", env={**os.environ, **tracing})
        self.assertEqual(self.statistics(code)[0], log.read_text().count("Trace "))


class SimulatorTest(RiscvTest):
    def test_needs_no_other_program(self):
        alone = {**os.environ, "PATH": "/none"}
        for target in ("riscv32", "riscv64"):
            run = ("run", EXAMPLES / "gcd.sy", "--target", target)
            self.assertEqual(self.quadc(*run, *BUILT_IN, stdin="12 18", env=alone).stdout, "6\n")
        self.assertIn("--machine built-in", self.quadc(*run, env=alone, status=2).stderr)

    def test_more_data_may_be_declared_than_can_be_touched(self):
        source = self.write("a.sy", "int a[216000000], b[216000000];\n"
                                    "int main() { a[1] = 3; b[215999999] = 4; return a[1] + b[215999999]; }")
        self.quadc("run", source, *BUILT_IN, status=7)
        too_much = with_main("ret") + "\n.bss\n.zero 1300000000\n"
        self.assertIn("limit of 1200 MiB", self.simulate(too_much, target="riscv32", status=1).stderr)
        self.assertIn("limit of 1760 MiB", self.simulate(too_much + ".zero 600000000\n", status=1).stderr)

    def test_assembly_needs_no_target(self):
        code = self.write("a.s", with_main("li a0, 7\nsd a0, -8(sp)\nret"))
        self.quadc("run", code, status=7)
        self.assertIn("Exit status: 7", self.quadc("debug", code, stdin="go\nquit\n").stdout)

    def test_cost_weighs_each_class(self):
        empty = self.statistics(with_main("ret"))
        body = "ld t0, 0(sp)\nmul t0, t0, t0\nrem t0, t0, t0\nfadd.s ft0, ft0, ft0\nfsqrt.d ft0, ft0\nfneg.s ft0, ft0\n"
        self.assertEqual(self.statistics(with_main(body + "ret")), [empty[0] + 6, empty[1] + 2 + 3 + 20 + 3 + 20 + 1])

    def test_profile_names_functions_and_source_lines(self):
        said = self.quadc("run", EXAMPLES / "gcd.sy", "--target=riscv64", "--profile", stdin="1071 462").stderr
        self.assertRegex(said, r"%( +\d+){5}  gcd\n")
        self.assertRegex(said, r"\d+ \| while")

    def test_explain_shows_the_cost_on_risc_v(self):
        given = self.write("in", "9 6")
        self.quadc("explain", EXAMPLES / "gcd.sy", "--target=riscv64", "--input", given, "-o", "a.html")
        self.assertIn("cycles on RISC-V", (self.folder / "a.html").read_text())

    def test_a_limit_keeps_the_output_so_far(self):
        done = self.simulate(with_main("li a0, 'x'\ncall putch\nloop: j loop"), "--max-steps", 5000, status=1)
        self.assertEqual(done.stdout, "x")
        self.assertIn("a.s:5:7: error: the program is still running after 5000 steps", done.stderr)

    def test_checks_the_calling_convention(self):
        for change, name in (("li s3, 1", "s3"), ("addi sp, sp, 16", "sp"), ("fcvt.s.w fs2, sp", "fs2")):
            code = with_main(f"mv t5, ra\ncall careless\nli a0, 0\njr t5\ncareless: {change}\nret")
            said = self.simulate(code, "--check-convention", status=1).stderr
            self.assertIn(f"'careless' returns with {name} changed", said)
        self.simulate(code)

    def test_faults(self):
        for body, message in (("sw a0, 0(zero)", "address 0x00000000 is outside"),
                              ("sw a0, text, t0\n.section .rodata\ntext: .word 1", "read-only"),
                              ("li ra, 0\nret", "was ra saved"), ("nop", "past its last instruction"),
                              ("ebreak", "'ebreak'"), ("nop\n.word 0x13", "encoded instructions are not supported"),
                              ("li a7, 220\necall", "system call 220 is not supported"),
                              ("fadd.s ft0, ft0, ft0, rmm", "rmm is not supported"), ("csrr a0, 0x300", "kernel mode"),
                              ("lui t0, 0x100\n1: sub sp, sp, t0\nsw a0, 0(sp)\nj 1b", "recurse without end")):
            with self.subTest(body):
                self.assertIn(message, self.simulate(with_main(body), status=1).stderr)

    def test_errors_in_the_code(self):
        for body, message in (("addii a0, a0, 1", "3:1: error: unknown instruction 'addii'; did you mean 'addi"),
                              ("addi a0, a0, 2048", "wrong operands for 'addi'"),
                              ("j nowhere", "'nowhere' is not defined"),
                              ("main:", "already defined"), ("ld a0, 0(sp)", "instruction of RV64"),
                              ("min a0, a0, a1", "needs the extension zbb"), ("lw a0, 0(spp)", "unknown register"),
                              ('.attribute arch, "rv64gc"', "use --target riscv64"), ("mret", "no kernel mode"),
                              (".macro m\n.endm", "is not supported"), (".rept 2", "has no .endr"),
                              (".endr", "is not supported"), (".data\n.uleb128 300", "LEB128"),
                              (".bss\n.word 1", "only zeros"),
                              (".data\n.zero 0x7fffffffffff", "limit of"), (".set a, b\n.set b, a\nj a", "itself"),
                              (".word 1 / 0", "division by zero"), ("j data\n.data\ndata:", "a jump to data")):
            with self.subTest(body):
                self.assertIn(message, self.simulate(with_main(body), target="riscv32", status=1).stderr)
        self.assertIn("add '.globl main'", self.simulate("main: ret\n", status=1).stderr)

    def test_a_file_as_windows_saves_it(self):
        self.simulate("\ufeff.globl main\r\nmain:\tli a0, 5 # 五\r\n\tret", status=5)

    def test_the_debugger_shows_variables_and_calls(self):
        commands = "break gcd\ngo\nframes\nprint a0\nx\ngo\nquit\n"
        said = self.quadc("debug", EXAMPLES / "gcd.sy", "--target=riscv64", "--input", self.write("in", "12 18"),
                          stdin=commands).stdout
        self.assertIn("gcd(a = 12, b = 18)", said)
        self.assertIn("Exit status: 0", said)
        code = self.write("a.s", with_main("li a0, -7\nret"))
        self.assertIn("Exit status: 249", self.quadc("debug", code, "--target=riscv32", stdin="go\nquit\n").stdout)


class RarsTest(RiscvTest):
    PROGRAM = r"""
        .eqv PRINT_INT 1
        .macro say(%text)
            .data
        words: .string %text
            .text
            la a0 words
            li a7 4
            ecall
        .end_macro
            .data
        letter: .byte 1
        items: .word 10 -20
               30, 4:2
        half: .double 0.5
            .text
            li a7, 5
            ecall
            la t0, items
            li t1, 5
        loop: lw t2 (t0)
            add a0 a0 t2
            addi t0, t0, 4
            addi t1 t1 -1
            bgtz t1 loop
            li a7, PRINT_INT
            ecall
            say(" and ")
            fld fa0, half, t0
            li a7, 3
            ecall
            say(" at ")
            la a0, items
            li a7, 34
            ecall
    """

    def test_runs_with_or_without_naming_the_machine(self):
        path = self.write("a.asm", self.PROGRAM)
        for words in ((), BUILT_IN, ("--target", "riscv32"), ("--target", "riscv64")):
            self.assertEqual(self.quadc("run", path, *words, stdin="100\n").stdout, "128 and 0.5 at 0x10010004")

    def test_starts_where_the_file_expects(self):
        self.simulate(".globl main\ncall main\nli a7, 93\necall\nmain: li a7, 32\necall\nli a0, 3\nret\n", status=3)
        self.simulate(".globl main\nfour: li a0, 4\nret\nmain: li a7, 32\necall\ncall four\nli a7, 93\necall\n",
                      status=4)

    def test_a_file_that_only_exits_is_known_by_its_missing_commas(self):
        self.simulate(".globl main\n.data\nitems: .word 5 6\n.text\nmain: lw a0 items\nli a7 93\necall\n", status=5)

    def test_a_segment_may_have_an_address(self):
        code = ".data 0x10010000\n.word 1\n.data 0x10010100\nx: .word 2\n.text 0x400000\nla a0, x\nli a7, 34\necall\n"
        self.assertEqual(self.simulate(code).stdout, "0x10010100")
        self.assertIn("0x10010000 or a higher one", self.simulate(".data 0x10000000\n", status=1).stderr)

    def test_random_numbers_are_those_of_java(self):
        """With the seed 42, java.util.Random's nextInt() gives -1170105035, and nextInt(10) gives 0, 3 and 8."""
        seed, show = "li a0, 1\nli a1, 42\nli a7, 40\necall\n", "li a7, 1\necall\n"
        code = seed + "li a7, 41\necall\n" + show + seed + ("li a0, 1\nli a1, 10\nli a7, 42\necall\n" + show) * 3
        self.assertEqual(self.simulate(code, target="riscv32").stdout, "-1170105035038")

    def test_files_under_the_working_folder(self):
        code = """
            .macro use(%flags, %service, %buffer)
                la a0, name; li a1, %flags; li a7, 1024; ecall
                mv s0, a0; la a1, %buffer; li a2, 8; li a7, %service; ecall
                li a7, 1; ecall
                mv a0, s0; li a7, 57; ecall
            .end_macro
            .data
            name: .string "NAME"
            text: .ascii "abcdefgh"
            copy: .space 9
            .text
            use(1, 64, text)
            use(9, 64, text)
            use(0, 63, copy)
            la a0, copy; li a7, 4; ecall
        """
        self.assertEqual(self.simulate(code.replace("NAME", "out.txt"), target="riscv32").stdout, "888abcdefgh")
        self.assertEqual((self.folder / "out.txt").read_text(), "abcdefgh" * 2)
        done = self.simulate(code.replace("NAME", "../out.txt"), target="riscv32")
        self.assertEqual(done.stdout, "-1-1-1")
        self.assertIn("outside the working folder", done.stderr)

    def test_says_what_is_unsupported(self):
        self.assertIn("no dialogs", self.simulate("li a7, 50\necall\n", status=1).stderr)
        self.assertIn("system call 10 or 93", self.simulate("main: li a7, 32\necall\nret\n", status=1).stderr)


class CrashTest(RiscvTest):
    SOURCE = """int items[4];
int fill(int depth, int index) {
    if (depth > 0) return fill(depth - 1, index) + 1;
    items[index] = 1;
    return 0;
}
int main() { return fill(3, getint()); }
"""

    def test_a_crash_under_qemu_is_placed_with_the_same_input(self):
        source = self.write("a.sy", self.SOURCE)
        said = self.quadc("run", source, "--target=riscv64", stdin="50000000", status=139).stderr
        self.assertRegex(said, r"a\.sy:4:\d+: error: address .* \(at 0x\w+: sw ")
        self.assertRegex(said, r"fill at .*a\.sy:4\n  fill at .*a\.sy:3 \(3 times\)\n  main at .*a\.sy:7\n")

    def test_a_crash_in_the_library_is_placed_at_its_call(self):
        code = self.write("a.s", with_main("li a0, 8\ncall getarray"))
        said = self.quadc("run", code, "--target=riscv32", stdin="1 1", status=139).stderr
        self.assertIn("a.s:4:1: error: address 0x00000008", said)
        self.assertIn("  getarray\n", said)

    def test_a_stack_address_cut_to_32_bits_is_found(self):
        code = self.write("a.s", with_main("addiw t0, sp, 0\nlw a0, 0(t0)\nret"))
        said = self.quadc("run", code, "--target=riscv64", status=139).stderr
        self.assertIn("a.s:4:1: error: address", said)

    def test_the_judge_places_a_crash(self):
        self.write("t/sysy2022-a.sy", "int main() { return 0; }")
        self.write("t/sysy2022-a.out", "0\n")
        code = self.write("wrong.s", with_main("sd a0, 8(zero)"))
        compiler = f"cp {code} {{output}} # {{input}}"
        said = self.quadc("judge", "t", "--target=riscv64", "--compiler", compiler, status=1).stdout
        self.assertIn("sd a0, 8(zero)", said)
