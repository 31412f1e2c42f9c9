"""The MIPS assembler and simulator. SPIM and MARS are the references for results, and MARS for costs too."""

import random
import re

from harness import ROOT, QuadcTest, figures_in
from real_tools import needs_mars, on_mars, on_spim

EXAMPLE = ROOT / "docs/examples/squares.s"
REGISTERS = [f"$t{number}" for number in range(8)]
EDGES = [0, 1, -1, 7, -9, 32767, 32768, -32768, -32769, 65535, 65536, 0x12345678, -2**31, 2**31 - 1]

# In these, r is a register, d one that holds a divisor, h a shift, i and u halves, w any word, and L a label ahead.
COMMON_FORMS = """
addu r r r|subu r r r|and r r r|or r r r|xor r r r|nor r r r|slt r r r|sltu r r r|sllv r r r|srlv r r r|srav r r r
movn r r r|movz r r r|addiu r r i|slti r r i|sltiu r r i|andi r r u|ori r r u|xori r r u|lui r u|sll r r h|srl r r h
sra r r h|mul r r r|mult r r;mfhi r|multu r r;mfhi r|mult r r;madd r r;mflo r|div r d;mfhi r|divu r d;mflo r|clo r r
clz r r|li r w|move r r|not r r|negu r r|addu r r w|rol r r h|ror r r h|div r r d|rem r r d|divu r r d|remu r r d
seq r r r|sne r r r|sgt r r r|sge r r r|sle r r r|sgtu r r r|sleu r r r|sgeu r r r|beq r r L|bne r w L|blt r r L
bge r i L|bgt r r L|ble r r L|bltu r r L|bgeu r r L|beqz r L|bnez r L|bltz r L|bgez r L|blez r L|bgtz r L|b L|j L
sw r cells|lw r cells|sb r cells+5|lb r cells+5|lbu r cells+1|sh r cells+2|lh r cells+2|lhu r cells+6|lw r 4($s1)
ulw r 1($s1)|usw r 3($s1)
"""
MARS_FORMS = """
subu r r w|subiu r r w|addiu r r w|andi r r w|ori r r w|xori r r w|and r r u|mul r r w|mulu r r r|abs r r|rol r r r
seq r r w|sne r r w|sgt r r w|sge r r w|sle r r w|sgtu r r w|sleu r r w|sgeu r r w|blt r w L|bge r w L|bgt r w L
bltu r w L|bgtu r w L|bleu r w L|bgeu r w L|ble d w L|div r r 7|rem r r 100000|la r cells+4|la r 8($s1)|lw r ($s1)
la r cells($zero)|lw r cells+4($zero)|ulh r 1($s1)|ush r 5($s1)|ulw r cells+1|mult r r;msubu r r;mfhi r
mtc1 r $f2;cvt.s.w $f4 $f2;mul.s $f4 $f4 $f4;sqrt.s $f4 $f4;mfc1 r $f4|l.s $f6 half;div.s $f4 $f4 $f6;s.s $f4 cells
c.lt.s $f4 $f6;bc1t L|round.w.s $f2 $f4;mfc1 r $f2|c.eq.s 3 $f4 $f4;movt r r 3
"""


def random_program(forms, seed):
    """Each form several times, with the registers printed after each."""
    generator = random.Random(seed)
    choices = {"r": REGISTERS, "d": ["$s0"], "h": range(1, 32), "i": [-32768, -5, 0, 9, 32767], "u": [0, 77, 65535],
               "w": EDGES}
    lines = [".data", "cells: .word 1, -2, 3", "half: .float 0.5", ".text", "main: la $s1, cells", "li $s0, -13"]
    for number, form in enumerate(re.split(r"[|\n]", forms.strip()) * 6):
        lines.append(f"li {generator.choice(REGISTERS)}, {generator.choice(EDGES + [generator.getrandbits(31)])}")
        for name, *operands in map(str.split, form.split(";")):
            written = [f"L{number}" if each == "L" else generator.choice(choices.get(each, [each]))
                       for each in operands]
            lines.append(f"{name} {', '.join(map(str, written))}")
        lines += ["addiu $t0, $t0, 1", f"L{number}: jal show"]
    lines += ["li $v0, 10", "syscall", "show:"]
    for register in REGISTERS:
        lines += [f"move $a0, {register}", "li $v0, 1", "syscall", "li $a0, 32", "li $v0, 11", "syscall"]
    return "\n".join([*lines, "li $a0, 10", "syscall", "jr $ra", ""])


class MipsTest(QuadcTest):
    def run_code(self, code, *words, **options):
        return self.quadc("run", self.write("code.s", code), *words, **options)

    def statistics(self, code, *words):
        return figures_in(self.run_code(code, "--stats", *words).stderr)

    def test_agrees_with_spim(self):
        for seed in range(3):
            ours = self.run_code(random_program(COMMON_FORMS, seed)).stdout
            self.assertEqual(ours, on_spim(self.folder / "code.s"))

    @needs_mars
    def test_agrees_with_mars_on_output_and_cost(self):
        forms = COMMON_FORMS.rstrip() + MARS_FORMS
        code = self.write("code.s", random_program(forms, 7))
        ours = self.quadc("run", code, "--stats")
        self.assertEqual(ours.stdout, on_mars(code))
        theirs = re.search(r"Final ?Cycle\D*([\d.]+)", (self.folder / "InstructionStatistics.txt").read_text())
        self.assertIn(f"FinalCycle: {float(theirs[1]):.0f}\n", ours.stderr)

    def test_pseudo_instructions_have_the_length_that_mars_gives_them(self):
        for line, length in {"li $t0, -5": 1, "li $t0, 65535": 1, "li $t0, 65536": 2, "la $t0, x": 2, "lw $t0, x": 2,
                             "lw $t0, x($zero)": 3, "addu $t0, $t0, 1": 3, "subi $t0, $t0, 1": 2, "ble $t0, 5, end": 3,
                             "seq $t0, $t0, $t1": 3, "div $t0, $t0, $sp": 3, "mul $t0, $t0, 3": 2,
                             "l.s $f0, 4($sp)": 3, "lwc1 $f0, 4($sp)": 1}.items():
            with self.subTest(line):
                self.assertEqual(self.statistics(f".data\nx: .word 0\n.text\n{line}\nend:")["instructions"], length)

    def test_weights_of_each_year(self):
        code = "div $sp, $gp\nmult $sp, $gp\nj next\nnext: sw $zero, 0($sp)\nnop"
        for year, cycles in {2023: 35, 2024: 61, 2025: 26}.items():
            self.assertEqual(self.statistics(code, "--weights", year),
                             {"instructions": 5, "Division": 1, "Multiply": 1, "Jump/Branch": 1, "Memory": 1,
                              "Others": 1, "FinalCycle": cycles})

    def test_macros_and_directives(self):
        code = r"""
            .eqv COUNT 3
            .macro call(%number)
                li $v0, %number
                syscall
            .end_macro
            .macro repeat_text(%text, %times)
                .data
                text: .asciiz %text
                .text
                li $t0, %times
                again: la $a0, text
                call(4)
                addiu $t0, $t0, -1
                bgtz $t0, again
            .end_macro
            .data
            .byte 'x'
            table: .word 7:2, done
            .text
            repeat_text("a\t", COUNT)
            repeat_text("#\n", 1)
            lw $t1, table+8
            jr $t1
            break
            done: lw $a0, table+4
            call(17)
        """
        self.assertEqual(self.run_code(code, status=7).stdout, "a\ta\ta\t#\n")

    def test_character_constants(self):
        code = r""".data
            text: .byte 'a', '\'', '#', ' ', '"', '\\', 0  # it's a list
            .text
            la $a0, text
            li $v0, 4
            syscall"""
        self.assertEqual(self.run_code(code).stdout, "a'# \"\\")

    def test_system_calls(self):
        steps = [(5, "move $a0, $v0"), (1, ""), (34, ""), (36, ""), (6, "mov.s $f12, $f0"), (2, "li $a0, 10"),
                 (9, "move $a0, $v0\nli $a1, 4"), (8, ""), (4, ""), (34, ""), (12, "move $a0, $v0"), (11, ""),
                 (12, "move $a0, $v0"), (1, "")]
        code = "".join(f"li $v0, {number}\nsyscall\n{after}\n" for number, after in steps)
        self.assertEqual(self.run_code(code, stdin=" -2\r\n1e10\nabcdef\nz").stdout,
                         "-2" "0xfffffffe" "4294967294" "1.0E10" "abc" "0x10040000" "z" "-1")

    def test_loads_files_as_people_save_them(self):
        code = "\ufeff# 平方和\n" + EXAMPLE.read_text().replace("    ", "\t").replace("\n", " \r\n").rstrip()
        self.assertEqual(self.quadc("run", self.write("平方 和.ASM", code), stdin="4\r\n").stdout, "sum: 30\n")

    def test_errors_and_faults_name_their_line(self):
        for line, words in [
            ("addd $t0, $t0, $t0", "did you mean 'add"), ("add $t0, $t0", "wrong operands"),
            ("j nowhere", "'nowhere' is not defined"), ("start: nop", "already defined"), (".word 1", "put .data"),
            ("li $t0，1", "full-width"), ("add.d $f0, $f2, $f5", "even register"), (".macro m", "no .end_macro"),
            ("lw $t0, 1($sp)", "not a multiple of 4 (at 0x00400004: lw"), ("sw $t0, 0($zero)", "outside the data"),
            ("add $t0, $sp, $sp", "overflow"), ("div $t0, $t0, $zero", "division by zero"), ("jr $ra", "call 10 or 17"),
            ("syscall", "no system call 0"), ("self: j self", "still running after 1000 steps"),
        ]:
            with self.subTest(line):
                done = self.run_code(f"start: nop\n{line}\n", "--max-steps=1000", status=1)
                self.assertRegex(done.stderr, rf"code.s:2:\d+: error: .*{re.escape(words)}")
                self.assertEqual(done.stderr.count("error:"), 1, done.stderr)

    def test_refuses_macros_that_explode(self):
        code = ".macro m0\nnop\n.end_macro\n"
        code += "".join(f".macro m{level + 1}\nm{level}\nm{level}\n.end_macro\n" for level in range(40)) + "m40\n"
        self.assertIn("expand to more than", self.run_code(code, status=1).stderr)

    def test_reports_a_broken_convention_if_asked(self):
        code = "jal careless\nli $v0, 10\nsyscall\ncareless: li $s3, 1\njr $ra\n"
        self.run_code(code)
        self.assertRegex(self.run_code(code, "--check-convention", status=1).stderr,
                         r"code.s:5:1: error: 'careless' returns with \$s3 changed")
        self.quadc("run", EXAMPLE, "--check-convention", stdin="3\n")

    def test_profile_by_function_and_line(self):
        report = self.quadc("run", EXAMPLE, "--profile", stdin="10\n").stderr
        self.assertRegex(report, r"\n +70 .*%  square\n")
        self.assertRegex(report, r"\n +50 .*\| mul ")

    def test_profile_of_compiled_code_names_source_lines(self):
        source = "int main() {\nint n = getint();\nwhile (n > 1)\nn = 1000 / n / n / n;\nreturn 0;\n}"
        report = self.quadc("run", self.write("a.sy", source), "--target=mips", "--profile", stdin="2").stderr
        self.assertRegex(report, r" 4 \| n = 1000")
