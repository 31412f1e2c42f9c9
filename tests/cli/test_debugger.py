"""Sessions with `quadc debug`, through a pipe and at a terminal."""

import os
import pty
import select
import subprocess

from harness import QUADC, ROOT, QuadcTest

EXAMPLES = ROOT / "docs/examples"
PROMPT = "Enter command: "


class DebuggerTest(QuadcTest):
    def answers(self, file, commands, *words):
        """What is said after each command. A command may have lines of input under it."""
        said = self.quadc("debug", file, *words, stdin="".join(f"{command}\n" for command in commands)).stdout
        greeting, *answers, farewell = said.split(PROMPT)
        self.assertRegex(greeting, r"^(TM|MIPS)  simulation \(enter h for help\)\.\.\.\n$")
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

    def test_refuses_what_it_cannot_load(self):
        self.assertIn("bad.mm:1:4: error", self.quadc("debug", self.write("bad.mm", "0: NOP 0,0,0"), status=1).stderr)
        self.assertIn("--gdb", self.quadc("debug", EXAMPLES / "gcd.sy", "--target=riscv64", status=2).stderr)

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
