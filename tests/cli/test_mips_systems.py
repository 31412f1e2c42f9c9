"""What plain `run`, `--machine mars` and `--machine spim` each take. The expected results are those of the real
simulators, with which test_mips_differential.py compares many more programs."""

import os

from harness import QuadcTest

PRINT = "\nli $v0, 1\nsyscall\nli $v0, 10\nsyscall\n"
HIGH_WORDS = "lui $t0, 0xffff\nli $t1, 0x04030201\nsw $t1, 0($t0)\nli $t1, 0x08070605\nsw $t1, 4($t0)\nli $a0, 5\n"

# Each row is code that leaves a number in $a0, and then for plain `run`, MARS and SPIM what is printed, or words of
# the error.
CASES = [
    (".data:\nx: .word 7\n.text:\nlw $a0, x", 7, 7, "does not take ':'"),
    (".data\nx:\n7 8\n.text\nlw $a0, x+4", 8, 8, "needs a directive"),
    ('.data\nx: .asciiz "ab""\n.text\nlb $a0, x', 97, 97, "unexpected"),
    (".frame $sp, 0, $31\n.mask 0x0, 0\nli $a0, 5", 5, 5, 5),
    (".section .rodata\nli $a0, 5", 5, 5, "unknown directive"),
    ("li $t0, 7\nsw $t0, -4($fp)\nlw $a0, -4($fp)", 7, 7, "outside the data"),
    (".data\nx: .word 3:2, 9:2\n.text\nlw $a0, x+8", 9, "'value:count' only", ".word takes"),
    (".data\nx: .word 0:0\n.word 3\n.text\nlw $a0, x", 3, ".word takes", 3),
    ("x: y: li $a0, 1", 1, "one label", "one label"),
    (".globl nowhere\nli $a0, 1", 1, "does not define", "does not define"),
    (".data\ntable: .word 1, 2, 3\n.text\nlw $a0, table+8", 3, "sign after 'e'", 3),
    (".data\nx: .word x, -4\n.text\nlw $a0, x+4", -4, "does not take '-'", -4),
    (".eqv EMPTY\nli $a0, 1", 1, 1, "unknown directive"),
    (".eqv EMPTY # why\nli $a0, 1", ".eqv takes", ".eqv takes", "unknown directive"),
    (".data\nx: .word y\n.data 0x10010000\n.byte 9\ny:\n.text\nlbu $a0, x", 1, 1, 1),
    (".eqv FOUR 4\nli $a0, -FOUR", -4, -4, "does not take"),
    (".macro m\nli $a0, LATER\n.end_macro\n.eqv LATER 6\nm", 6, 6, "unknown directive"),
    (".macro m\ni: li $a0, 2\nbne $a0, 2, i\n.end_macro\nm", 2, 2, "unknown directive"),
    (".macro m\ne: li $a0, 2\nbne $a0, 2, e\n.end_macro\nm", 2, "inside 'bne'", "unknown directive"),
    ("FOUR = 4; li $a0, FOUR+1", 5, "unexpected", 5),
    ("li $t0, 3\nslt $a0, $t0, 4", 1, "wrong operands", 1),
    ("subi $a0, $zero, 2", -2, -2, "SPIM has no instruction"),
    ("li $at, 3\nmove $a0, $at", 3, 3, "keeps $at"),
    ("j add\nadd: li $a0, 1", 1, 1, "not for a label"),
    ("li $a0, 010", 8, 8, 10),
    ("li $a0, 1 # é", 1, 1, "outside ASCII"),
    ('.data\nx: .asciiz "é"\n.text\nlbu $a0, x', 195, 233, "outside ASCII"),
    ("lui $t0, 0x7fc0\nlw $a0, 0($t0)", 0, 0, "256 KiB"),
    ("lui $t0, 0x7fc0\nlw $a0, -4($t0)", 0, "4096 KiB", "256 KiB"),
    ("lui $t0, 0x7ffe\nsw $t0, 4($t0)\nlw $a0, -4($t0)", 0, 0, 0),
    ("li $t0, 0x7ffd8000\nsw $t0, 0($t0)\nlw $a0, -8($t0)", 0, 0, "256 KiB"),
    ("li $t0, 0x7ffffffc\nsw $t0, 0($t0)\nlbu $a0, 0($t0)", 252, 252, 252),
    ("li $t0, 0x7ffffffc\nsw $t0, 0($t0)\nlbu $a0, 3($t0)", 127, "outside the data", 127),
    ("li $t0, 0x7ffffffc\nsw $t0, 0($t0)\nlwr $a0, 0($t0)", 0x7ffffffc, "outside the data", 0x7ffffffc),
    ("li $t0, 9\nsw $t0, -4($zero)\nlw $a0, -4($zero)", 9, 9, "outside the data"),
    ("lb $a0, -1($zero)", 0, "outside the data", "outside the data"),
    (HIGH_WORDS + "lwl $a0, 1($t0)", 5, 5, "outside the data"),
    (HIGH_WORDS + "lwr $a0, 1($t0)", 0x05080706, 0x05080706, "outside the data"),
    (HIGH_WORDS + "swl $a0, 2($t0)\nlw $a0, 0($t0)", 0x04030201, 0x04030201, "outside the data"),
    (HIGH_WORDS + "swr $a0, 2($t0)\nlw $a0, 4($t0)", 0x00050000, 0x00050000, "outside the data"),
    (".data\n.space 70000\nx: .word 4\n.text\nlw $a0, x", 4, 4, "outside the data segment of SPIM"),
    (".data\n.space 5000000\nx: .word 4\n.text\nlw $a0, x", 4, "outside the data segment of MARS", "of SPIM"),
    (".data\n.space 300000\n.text\nli $a0, 0\nli $v0, 9\nsyscall\nsrl $a0, $v0, 16", 0x1005, 0x1004, 0x1002),
    ("li $a0, 4000000\nli $v0, 9\nsyscall", 4000000, "sbrk cannot", "sbrk cannot"),
    ("li $v0, 12\nsyscall\nmove $a0, $v0", -1, "input has ended", 10),
    ("li $v0, 5\nsyscall\nmove $a0, $v0", "input has ended", "input has ended", 0),
    ("li $a0, 3\nb far\n" + "nop\n" * 8200 + "far:", 3, 3, "branches reach only"),
    ("li $a0, 3\n" + "nop\n" * 16400, 3, 3, "room for only 16384"),
    (".data\nx: .double 6.25\n.text\nl.d $f2, x\nsqrt.d $f2, $f2\nadd.d $f2, $f2, $f2\ncvt.w.d $f0, $f2\nmfc1 $a0, $f0",
     5, 5, 5),
    ("li $a0, 0\nli $a1, 42\nli $v0, 40\nsyscall\nli $v0, 41\nsyscall", -1170105035, -1170105035, "no system call 40"),
    ("li $v0, 30\nsyscall\nslt $a0, $zero, $a1", 1, 1, "no system call 30"),
    (".ktext 0x80000180", *["no kernel mode"] * 3),
    ("mfc0 $a0, $13", *["no kernel mode"] * 3),
    ("li $v0, 55\nsyscall", "has no dialogs", "has no dialogs", "no system call 55"),
]

FILES = """.data
name: .asciiz "{name}"
text: .ascii "hello"
.text
la $a0, name\nli $a1, {flags}\nli $v0, 13\nsyscall\nmove $s0, $v0
move $a0, $s0\nla $a1, text\nli $a2, 5\nli $v0, {service}\nsyscall
move $a0, $v0\nli $v0, 1\nsyscall
move $a0, $s0\nli $v0, 16\nsyscall
la $a0, text\nli $v0, 4\nsyscall
"""


class MipsSystemsTest(QuadcTest):
    def test_what_each_takes(self):
        for code, *results in CASES:
            path = self.write("code.s", f"main:\n{code}{PRINT}")
            for option, result in zip(([], ["--machine=mars"], ["--machine=spim"]), results):
                with self.subTest(code[:60], option=option):
                    done = self.quadc("run", path, *option, status=0 if isinstance(result, int) else 1)
                    if isinstance(result, int):
                        self.assertEqual(done.stdout, str(result))
                    else:
                        self.assertIn(result, done.stderr)

    def test_spim_calls_main(self):
        path = self.write("code.s", "show: li $v0, 1\nsyscall\njr $ra\nmain: li $a0, 7\nj show\n")
        self.assertEqual(self.quadc("run", path, "--machine=spim").stdout, "7")
        self.assertIn("add '--machine spim'", self.quadc("run", path, status=1).stderr)
        self.assertIn("label 'main'", self.quadc("run", self.write("b.s", "nop"), "--machine=spim", status=1).stderr)
        self.assertNotIn("spim", self.quadc("run", self.write("c.s", "main: nop\nlw $t0, 0"), status=1).stderr)

    def test_what_mars_ignores_draws_a_warning(self):
        errors = self.quadc("run", self.write("code.s", ".data\n.wrod 4\nli $a0, 1\nli $a0, 2\n")).stderr
        self.assertRegex(errors, r"(?s)^[^\n]*2:1: warning: .*did you mean '.word'.*3:1: warning: .*put .text")
        self.assertEqual(errors.count("warning:"), 2)

    def test_a_source_file_and_other_targets(self):
        source = self.write("a.sy", "int big[2000000];\nint main() { big[1999999] = getint(); return big[1999999]; }")
        self.quadc("run", source, "--target=mips", stdin="3\n", status=3)
        self.assertIn("a.sy:2:", self.quadc("run", source, "--machine=mars", stdin="3\n", status=1).stderr)
        self.assertIn("only MIPS", self.quadc("run", source, "--machine=mars", "--target=mm", status=2).stderr)

    def use_file(self, name, flags, service):
        self.write("work/code.s", FILES.format(name=name, flags=flags, service=service))
        return self.quadc("run", "code.s", cwd=self.folder / "work")

    def test_files_under_the_working_folder(self):
        self.assertEqual([self.use_file("made.txt", flags, 15).stdout for flags in (1, 9)], ["5hello"] * 2)
        self.assertEqual((self.folder / "work/made.txt").read_text(), "hellohello")
        self.write("work/inner/given.txt", "HE")
        self.assertEqual(self.use_file("inner/given.txt", 0, 14).stdout, "2HEllo")
        self.assertEqual(self.use_file("missing.txt", 0, 14).stdout, "-1hello")

    def test_no_file_outside_it(self):
        kept = self.write("work2/kept.txt", "SECRET")
        (self.folder / "work").mkdir()
        for link, target in {"link": kept, "folder": kept.parent, "dangling": kept.parent / "new.txt"}.items():
            os.symlink(target, self.folder / "work" / link)
        for name in ("../work2/kept.txt", kept, "link", "folder/kept.txt", "missing/../link", "dangling", "../new.txt"):
            with self.subTest(name):
                self.assertEqual(self.use_file(name, 0, 14).stdout, "-1hello")
                self.assertEqual(self.use_file(name, 1, 15).stdout, "-1hello")
        self.assertIn("outside the working folder", self.use_file("link", 0, 14).stderr)
        self.assertEqual((kept.read_text(), os.listdir(kept.parent)), ("SECRET", ["kept.txt"]))
        self.assertFalse((self.folder / "new.txt").exists())

    def test_the_debugger_does_not_write_a_file_twice(self):
        self.write("code.s", FILES.format(name="log.txt", flags=9, service=15))
        self.quadc("debug", "code.s", stdin="g\nu 20\ng\nf\n")
        self.assertEqual((self.folder / "log.txt").read_text(), "hello")

    def judge(self, code, expected, status):
        """Judges a compiler that always writes that code."""
        self.write("cases/a.sy", "int main() {\nreturn 0;\n}\n")
        self.write("cases/a.out", expected)
        compiler = "printf '%s\\n' " + " ".join(f"'{line}'" for line in code.split("\n"))
        return self.quadc("judge", "cases", "--course=2025", "--no-cost", "--compiler", compiler + " > mips.txt",
                          status=status).stdout

    def test_the_judge_uses_mars_and_opens_no_file(self):
        self.judge("li $a0, 1" + PRINT, "1", status=0)
        self.assertIn("only one label", self.judge("x: y: li $a0, 1" + PRINT, "1", status=1))
        self.judge(FILES.format(name="made.txt", flags=1, service=15), "-1hello", status=0)
        self.assertFalse(list(self.folder.rglob("made.txt")))

    def test_the_judge_takes_a_machine(self):
        self.write("cases/a.sy", "int main() { putint(7); return 0; }")
        code = self.write("code.s", "main: li $a0, 7\nli $v0, 1\nsyscall\nli $v0, 0\njr $ra\n")
        call = ("judge", "cases", "--compiler", f"cp {code} {{output}} # {{input}}")
        self.quadc(*call, "--target=mips", "--machine=spim")
        self.assertIn("crash", self.quadc(*call, "--target=mips", "--machine=mars", status=1).stdout)
        self.write("code.s", "x: y: li $a0, 7" + PRINT)
        self.quadc(*call, "--target=mips")
        self.assertIn("only one label", self.quadc(*call, "--target=mips", "--machine=mars", status=1).stdout)
        for words in (["--target=mm"], ["--target=mips", "--run=cat {output}"], ["--course=2025"]):
            self.assertIn("--machine", self.quadc(*call, "--machine=spim", *words, status=2).stderr)
