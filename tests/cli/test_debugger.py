"""Sessions with `quadc debug`, through a pipe and at a terminal."""

import os
import pty
import select
import subprocess

from harness import QUADC, ROOT, QuadcTest

EXAMPLES = ROOT / "docs/examples"
PROMPT = "Enter command: "

VARIABLES = """const int N = 3;
int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
int sum(int row[], int n) {
    if (n == 0) return 0;
    int rest = sum(row, n - 1);
    return rest + row[n - 1];
}
int main() {
    int i = 1, big[300] = {7};
    char word[3] = "hi";
    {
        int i = 40;
        grid[0][0] = i;
    }
    i = sum(grid[i], N);
    return i + big[0] + word[0];
}
"""

NESTED = """var total;
procedure outer;
  var kept;
  procedure inner;
  begin
    kept := kept + 5
  end;
begin
  kept := 2;
  call inner;
  total := kept
end;
call outer.
"""


class DebuggerTest(QuadcTest):
    def answers(self, file, commands, *words):
        """What is said after each command. A command may have lines of input under it."""
        said = self.quadc("debug", file, *words, stdin="".join(f"{command}\n" for command in commands)).stdout
        greeting, *answers, farewell = said.split(PROMPT)
        self.assertRegex(greeting, r"^(TM|MIPS|RISC-V)  simulation \(enter h for help\)\.\.\.\n$")
        self.assertEqual(farewell, "Simulation done.\n")
        return answers

    def expect(self, file, script, *words):
        self.assertEqual(self.answers(file, [command for command, _ in script], *words), [said for _, said in script])

    def test_the_originals_commands_and_layout(self):
        self.expect(EXAMPLES / "factorial.mm", [
            ("i 2 2", "    2:    JLE  0,  3(7)\n    3:    MUL  1,1,0\n"),
            ("i", "    4:    LDA  0, -1(0)\n"),
            ("d 0 2", "    0:  1023\n    1:     0\n"),
            ("step 2\nseven\n3", "Enter value for IN instruction: Illegal value\nEnter value for IN instruction: OK\n"),
            ("r", "0:    3    1:    1    2:    0    3:    0    \n4:    0    5:    0    6:    0    7:    2    \n"),
            ("t", "Tracing now on.\n"),
            ("s", "    2:    JLE  0,  3(7)\nOK\n"),
            ("t", "Tracing now off.\n"),
            ("p", "Printing instruction count now on.\n"),
            ("g", "OUT instruction prints: 6\nHALT: 0,0,0\nNumber of instructions executed = 11\nHalted\n"),
            ("i", "    7:   HALT  0,0,0\n"),
            ("c", ""),
            ("", ""),
            ("s x", "Step count?\n"),
            ("i x", "Instruction locations?\n"),
            ("d x", "Data locations?\n"),
            ("z", "Command z unknown.\n"),
        ])

    def test_goes_on_after_a_fault(self):
        self.expect(self.write("faults.tm", "0: DIV 0,0,0\n1: LD 0,-1(0)\n2: LDC 7,2000(0)\n"), [
            ("g", "Division by 0\n"), ("g", "Data Memory Fault\n"), ("g", "Instruction Memory Fault\n"),
            ("u 2", "Back at step 2\n    2:    LDC  7,2000(0)\n"),
        ])

    def test_breakpoints_watchpoints_and_going_back(self):
        self.expect(EXAMPLES / "factorial.mm", [
            ("b 6", "Breakpoint 1 at 6\n"),
            ("g\n3", "Enter value for IN instruction: Breakpoint 1 at 6\n    6:    OUT  1,0,0\n"),
            ("w r1", "Watchpoint 2 on r1\n"),
            ("v", "Watchpoint 2 on r1: 3 -> 6\nBack at step 7\n    4:    LDA  0, -1(0)\n"),
            ("u 4", "Back at step 3\n    3:    MUL  1,1,0\n"),
            ("g", "Watchpoint 2 on r1: 1 -> 3\n    4:    LDA  0, -1(0)\n"),
            ("x 2", ""),
            ("b", "Breakpoint 1 at 6\n"),
            ("x", ""),
            ("u 99", "Back at the start\n    0:     IN  0,0,0\n"),
            ("g", "OUT instruction prints: 6\nHALT: 0,0,0\nHalted\n"),
        ])

    def test_stops_a_runaway_program(self):
        self.expect(self.write("loop.mm", "0: LDA 7,-1(7)"), [("g", "Stopped after 50 steps\n")], "--max-steps=50")

    def test_a_source_file_on_either_machine(self):
        path = self.write("two.min", "read x;\n{ a comment }\ny := x * 2;\nwrite y\n")
        for target in ("mm", "mips"):
            with self.subTest(target):
                set_up, stop, step, listing, end = self.answers(path, ["b line 2", "g", "n", "l", "g"], "--target",
                                                                target, "--input", self.write("in.txt", "21\n"))
                self.assertEqual(set_up, "Breakpoint 1 at line 3\n")
                self.assertRegex(stop, r"^Breakpoint 1 at line 3\n.* 3 \| y := x \* 2;\n$")
                self.assertIn("=>   4 | write y\n" if target == "mm" else "4 | write y\n", listing)
                self.assertIn(" | ", step)
                self.assertRegex(end, r"(?s)42\n.*Halted\n$")

    def test_mips_code(self):
        commands = ["b square", "g\n3", "r", "x", "w total", "g", "g", "d total", "v", "d total", "x", "g", "g"]
        said = self.answers(EXAMPLES / "squares.s", commands)
        self.assertRegex(said[1], r"Breakpoint 1 at square\n0x0040\w+: mul .*\| mul +\$v0, \$a0, \$a0")
        self.assertRegex(said[2], r"\$a0: +3 ")
        self.assertIn("Watchpoint 2 on total: 9 -> 13\n", said[6])
        self.assertEqual([said[7].split()[1], said[9].split()[1]], ["13", "9"])
        self.assertEqual(said[11:], ["sum: 14\nExit status: 0\nHalted\n", "Exit status: 0\nHalted\n"])

    def test_variables_and_frames_on_each_machine(self):
        path = self.write("variables.sy", VARIABLES)
        for target in ("mips", "mm"):
            with self.subTest(target):
                said = self.answers(path, [
                    "b line 13", "g", "p i", "b line 15", "g", "p i", "p grid", "p grid[i][2]", "p word", "p N",
                    "p grid[2]", "p rest", "x", "b sum", "g", "g", "f", "p row[n]", "f 1", "p n", "f 2", "a", "x", "g",
                ], "--target", target)
                self.assertEqual([said[2], *said[5:12]], [
                    "i = 40\n", "i = 1\n", "grid = {{40, 2, 3}, {4, 5, 6}}\n", "grid[i][2] = 6\n",
                    "word = {104 'h', 105 'i', 0}\n", "N = 3\n",
                    "Cannot show grid[2]: the index 2 is outside int[2][3].\n",
                    "Print what? No variable 'rest' is visible here.\n"])
                self.assertEqual(said[16], "#0 sum(row = {4, ...}, n = 2) at line 4\n"
                                           "#1 sum(row = {4, ...}, n = 3) at line 5\n#2 main() at line 15\n")
                self.assertEqual([said[17], said[19]], ["row[n] = 6\n", "n = 3\n"])
                self.assertRegex(said[21], r"^N = 3\ngrid = .*\ni = 1\nbig = \{7(, 0){19}, \.\.\.\}\nword = ")

    def test_a_watched_local_belongs_to_one_call(self):
        path = self.write("variables.sy", VARIABLES)
        for target in ("mips", "mm"):
            with self.subTest(target):
                said = self.answers(path, ["b line 5", "g", "x", "w rest", "w grid", "g", "g", "v", "p n"],
                                    "--target", target)
                self.assertEqual(said[4], "Cannot watch grid: give one of its elements or fields.\n")
                self.assertRegex(said[5], r"^Watchpoint 2 on rest: \d+ -> 9\n")
                self.assertIn("Halted", said[6])
                self.assertRegex(said[7], r"^Watchpoint 2 on rest: \d+ -> 9\nBack at step")
                self.assertEqual(said[8], "n = 3\n")

    def test_variables_of_an_enclosing_procedure_and_of_minic(self):
        said = self.answers(self.write("nested.pl0", NESTED), ["b inner", "g", "p kept", "w kept", "g", "f"])
        self.assertEqual(said[2], "kept = 2\n")
        self.assertIn("kept: 2 -> 7\n", said[4])
        self.assertEqual(said[5], "#0 inner() at line 7\n#1 outer() at line 10\n#2 main() at line 13\n")
        said = self.answers(self.write("two.min", "x := 4;\ny := x * 2\n"), ["w y", "g", "g", "a"])
        self.assertIn("y: 0 -> 8\n", said[1])
        self.assertEqual(said[3], "x = 4\ny = 8\n")

    def test_the_call_stack_after_a_fault_at_full_speed(self):
        source = "int down(int n) {\nif (n == 0) return 1 / n;\nreturn down(n - 1);\n}\nint main() { return down(50); }"
        frames = self.answers(self.write("deep.sy", source), ["g", "f"], "--target=mm")[1].splitlines()
        self.assertEqual([frames[0], frames[10], frames[-1]],
                         ["#0 down(n = 0) at line 2", "... 32 more frames", "#51 main() at line 5"])

    def test_optimised_code_has_no_variables(self):
        self.assertIn("at -O0", self.answers(self.write("variables.sy", VARIABLES), ["p grid"], "-O2")[0])

    def test_addresses_with_offsets_and_frames_in_assembly(self):
        code = "main: jal store\nli $v0, 10\nsyscall\nstore: li $t0, 77\nsw $t0, -8($sp)\njr $ra\n"
        said = self.answers(self.write("a.s", code), ["w $sp-8", "g", "d $sp-8", "p -8($sp)", "p $sp - 0x8", "f"])
        self.assertIn("Watchpoint 1 on $sp-8: 0 -> 77\n", said[1])
        self.assertEqual(said[2].split()[:2], ["0x7fffeff4:", "77"])
        self.assertEqual(said[3:], ["-8($sp) = 77\n", "$sp-0x8 = 77\n", "#0 store at line 6\n#1 main at line 1\n"])

    def test_special_registers_and_a_label_inside_a_word(self):
        code = (".data\n.byte 1\nodd: .byte 2\nhalf: .float 0.5\nreal: .double 6.25\n.text\n"
                "li $t0, -7\nli $t1, 2\ndiv $t0, $t1\nl.s $f12, half\nl.d $f2, real\n")
        said = self.answers(self.write("a.s", code), ["w $f12", "g", "g", "p $hi", "p $lo", "p $f12", "p odd", "r"])
        self.assertIn("Watchpoint 1 on $f12: 0 -> 0.5\n", said[1])
        self.assertEqual(said[3:6], ["$hi = -1\n", "$lo = -3\n", "$f12 = 0.5\n"])
        self.assertIn("byte 1 of the word at 0x10010000", said[6])
        self.assertRegex(said[7], r"\$f2: +0  as a double: 6.25\n")

    def test_the_program_counter_on_each_machine(self):
        code = self.write("a.s", ".globl _start\n_start: nop\nnop\nnop\nnop\nnop\n")
        for target in ("mips", "riscv64"):
            said = self.answers(code, ["s", "p $pc", "p pc", "i $pc", "b $pc+8", "g", "w $pc", "g"], "--target", target)
            self.assertEqual(said[1:3], ["$pc = 0x00400004\n", "pc = 0x00400004\n"])
            self.assertTrue(said[3].startswith("0x00400004: "), said[3])
            self.assertIn("0x0040000c: ", said[5])
            self.assertIn("on $pc: 0x0040000c -> 0x00400010\n", said[7])
        self.assertEqual(self.answers(self.write("a.mm", "0: LDA 7,4(7)\n"), ["s", "p $pc"])[1], "$pc = 5\n")
        with_label = self.write("b.s", ".data\npc: .word 9\n.text\nnop\n")
        self.assertEqual(self.answers(with_label, ["p pc", "p $pc"]), ["pc = 9\n", "$pc = 0x00400000\n"])

    def test_float_registers_on_risc_v(self):
        code = self.write("a.s", ".data\nf1: .float 0.5\n.text\n.globl _start\n"
                                 "_start: flw fa0, f1, t0\nli t0, -3\nfcvt.d.w ft1, t0\nebreak\n")
        said = self.answers(code, ["w fa0", "g", "g", "p $f10", "p ft1", "p $f1", "p f1"], "--target=riscv64")
        self.assertIn("Watchpoint 1 on fa0: 0 -> 0.5\n", said[1])
        self.assertEqual(said[3:], ["$f10 = 0.5\n", "ft1 = -3\n", "$f1 = -3\n", f"f1 = {0x3f000000}\n"])

    def test_refuses_what_it_cannot_load(self):
        self.assertIn("bad.mm:1:4: error", self.quadc("debug", self.write("bad.mm", "0: NOP 0,0,0"), status=1).stderr)
        self.assertIn("riscv64", self.quadc("debug", EXAMPLES / "gcd.sy", "--target=llvm", status=2).stderr)

    def test_a_terminal_has_history(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = subprocess.Popen([QUADC, "debug", EXAMPLES / "factorial.mm"], stdin=theirs, stdout=theirs,
                                   env={**os.environ, "TERM": "xterm", "HOME": str(self.folder)})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(theirs)
        screen = b""
        for awaited, keys in [(b"help)...", b"t\n"), (b"now on.", b"\x10\n"), (b"now off.", b"q\n")]:  # Ctrl-P
            while PROMPT.encode() not in screen.partition(awaited)[2]:
                self.assertTrue(select.select([ours], [], [], 60)[0], screen)
                screen += os.read(ours, 1000)
            os.write(ours, keys)
        self.assertEqual(process.wait(60), 0)
