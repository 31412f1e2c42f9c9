"""The command line's contract: where output goes, exit statuses, and what is said about a bad call or a bad file."""

import json
import os
import pty
import re
import resource
import signal
import subprocess
import time

from harness import QUADC, QuadcTest, figures_in, skip_without_qemu

HELLO = 'int main() {\n    printf("hi %d\\n", getint() + 1);\n    return 3;\n}\n'


class OutputTest(QuadcTest):
    def test_output_defaults_to_the_source_with_the_targets_suffix(self):
        self.write("课程 one/a.sy", HELLO)
        for target, name in (("riscv64", "a.s"), ("mm", "a.mm"), ("llvm", "a.ll"), ("quads", "a.quads")):
            self.quadc("课程 one/a.sy", "--target", target)
            done = self.quadc("run", "--target", target, f"课程 one/{name}", stdin="4", status=3)
            self.assertEqual(done.stdout, "hi 5\n")

    def test_both_of_the_contests_command_lines_give_the_same_bytes(self):
        self.write("case.sysy", HELLO)
        self.quadc("case.sysy", "-S", "-o", "one.s", "-O1")
        self.quadc("-S", "-o", "two.s", "case.sysy", "-O1")
        self.assertEqual((self.folder / "one.s").read_bytes(), (self.folder / "two.s").read_bytes())

    def test_every_stage_prints_text_and_json(self):
        self.write("a.sy", HELLO)
        for stage in ("tokens", "tree", "ast", "symbols", "quads", "cfg", "asm"):
            with self.subTest(stage):
                self.assertIn("main", self.quadc("a.sy", "--emit", stage, "-o", "-").stdout)
                self.assertIn("main", str(json.loads(self.quadc("a.sy", "--emit", stage, "--format=json").stdout)))

    def test_trees_and_graphs_are_drawn_with_their_text_as_text(self):
        self.write("a.sy", 'int main() { printf("</svg>\\\\ &amp; \\""); return 0; }')
        for stage in ("tree", "ast", "cfg"):
            with self.subTest(stage):
                self.assertIn("digraph", self.quadc("a.sy", "--emit", stage, "--format=dot").stdout)
                self.assertEqual(self.quadc("a.sy", "--emit", stage, "--format=svg").stdout.count("</svg>"), 1)

    def test_traces_go_to_standard_error(self):
        self.write("a.sy", "int main() { int i = 0; while (i < 9 && i != 5) i = i + 1; return i; }")
        for what in ("parse", "backpatch", "passes"):
            done = self.quadc("run", "a.sy", "-O1", "--trace", what, status=5)
            self.assertEqual(done.stdout, "")
            self.assertGreater(len(done.stderr.splitlines()), 2)

    def test_a_source_is_never_replaced_by_its_output(self):
        source = self.write("a.sy", HELLO)
        self.assertIn("would replace ./a.sy", self.quadc("a.sy", "-o", "./a.sy", status=2).stderr)
        self.assertEqual(source.read_text(), HELLO)

    def test_a_full_disk_leaves_the_old_output_and_nothing_else(self):
        self.write("a.sy", HELLO)
        old = self.write("a.s", "old")
        done = self.quadc("a.sy", status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertIn("cannot write a.s", done.stderr)
        self.assertEqual(old.read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.s", "a.sy"])


class BadCallTest(QuadcTest):
    def test_a_typing_mistake_gets_the_nearest_spelling(self):
        self.write("a.sy", HELLO)
        for words, meant in ((["--traget", "mips"], "--target"), (["--target", "mpis"], "mips"),
                             (["--emit=qauds"], "quads"), (["--lang", "buaa205"], "buaa2025")):
            self.assertIn(f"did you mean '{meant}'?", self.quadc("a.sy", *words, status=2).stderr)
        self.assertIn("did you mean 'run'?", self.quadc("rnu", "a.sy", status=2).stderr)

    def test_an_option_that_cannot_work_here_says_what_to_do(self):
        self.write("a.sy", HELLO)
        self.write("g.txt", "S -> a S | b\n")
        self.assertIn("add -O1 or -O2", self.quadc("a.sy", "--remarks").stderr)
        self.assertNotIn("note:", self.quadc("a.sy", "--remarks", "-O1").stderr)
        for words, status, advice in (("run a.sy --emit tree", 2, "`quadc FILE` has it, but `quadc run` does not"),
                                      ("run a.s --remarks", 2, "--remarks needs the program's source"),
                                      ("course", 2, "name a course;"),
                                      ("course 2025 --stage lex", 2, "it has lexer, parser, symbol, llvm, mips\n"),
                                      ("compare g.bnf --steps", 2, "--trace parse"),
                                      ("grammar check g.txt", 1, "must end in .bnf")):
            self.assertIn(advice, self.quadc(*words.split(), status=status).stderr)

    def test_files_that_cannot_be_used_give_the_reason(self):
        self.write("a.sy", HELLO)
        self.write("a.pas", HELLO)
        self.assertIn("No such file", self.quadc("absent.sy", status=2).stderr)
        self.assertIn("Is a directory", self.quadc("--lang=sysy", ".", status=2).stderr)
        self.assertIn("No such file", self.quadc("a.sy", "-o", "absent/a.s", status=2).stderr)
        self.assertIn("--lang", self.quadc("a.pas", status=2).stderr)
        self.assertIn("name a source file", self.quadc(status=2).stderr)

    def test_a_missing_tool_is_named_with_its_package(self):
        self.write("a.sy", HELLO)
        for words, package in ((["run", "--target=riscv64"], "gcc-riscv64-linux-gnu"),
                               (["run", "--target=llvm"], "llvm"), (["--emit=cfg", "--format=svg"], "graphviz")):
            self.assertIn(f"package {package}", self.quadc(*words, "a.sy", status=2, env={"PATH": ""}).stderr)

    def test_running_needs_no_other_tool(self):
        self.write("a.sy", HELLO)
        self.assertEqual(self.quadc("run", "a.sy", stdin="1", status=3, env={"PATH": ""}).stdout, "hi 2\n")

    def test_help_shows_examples(self):
        for command in ([], ["run"]):
            self.assertIn("Examples:\n  quadc", self.quadc(*command, "--help").stdout)


class BadInputTest(QuadcTest):
    def test_an_error_has_a_place_and_leaves_no_output(self):
        self.write("a.sy", "int main() {\n\treturn 1；\n}\n")
        self.assertRegex(self.quadc("a.sy", status=1).stderr, r"^a\.sy:2:10: error: .*full-width")
        self.assertEqual(os.listdir(self.folder), ["a.sy"])

    def test_files_as_people_save_them(self):
        clean = HELLO.encode()
        for name, text in {"crlf": clean.replace(b"\n", b"\r\n"), "bom": b"\xef\xbb\xbf" + clean, "cut": clean[:-1],
                           "gbk": "// 注释\n".encode("gbk") + clean, "utf8": "/* 注释 */".encode() + clean}.items():
            for target in ("quads", "mips", "riscv64"):
                with self.subTest(name, target=target):
                    done = self.quadc("run", self.write("a.sy", text), "--target", target, stdin="1\n", status=3)
                    self.assertEqual(done.stdout, "hi 2\n")
        self.assertIn("UTF-16", self.quadc(self.write("a.sy", HELLO.encode("utf-16")), status=1).stderr)

    def test_the_wrong_language_is_pointed_out(self):
        self.write("a.c", "int main() { int a = 1; return a ? ~a : 0; }")
        self.assertIn("--lang minidecaf", self.quadc("a.c", status=1).stderr)

    def test_a_source_past_the_limit_is_refused(self):
        os.truncate(self.write("a.sy", ""), (64 << 20) + 1)
        self.assertIn("64 MiB", self.quadc("a.sy", status=1).stderr)


class RunTest(QuadcTest):
    def test_the_interpreter_places_a_programs_faults(self):
        for statement, said in (("return 1 / getint();", "division by zero"),
                                ("return a[getint() + 300000000];", "outside memory"),
                                ("return f() + 1;", "stack overflow")):
            self.write("a.sy", f"int a[2];\n\nint f() {{\n {statement}\n}}\nint main() {{ putint(7); return f(); }}\n")
            done = self.quadc("run", "a.sy", stdin="0", status=1)
            self.assertEqual(done.stdout, "7")
            self.assertRegex(done.stderr, rf"^a\.sy:4:\d+: error: .*{said}")

    def test_timers_report_only_if_they_ran(self):
        self.write("a.sy", "int main() {\n if (getint()) {\n starttime();\n stoptime();\n }\n return 0;\n}\n")
        for target in ("quads", "riscv32", "riscv64"):
            self.assertRegex(self.quadc("run", "a.sy", "--target", target, stdin="1").stderr,
                             r"^Timer@0003-0004: 0H-0M-\d+S-\d+us\nTOTAL: 0H-0M-\d+S-\d+us\n$")
            self.assertEqual(self.quadc("run", "a.sy", "--target", target, stdin="0").stderr, "")

    def test_statistics_count_instructions(self):
        self.write("a.sy", "int main() { int n = getint(); while (n > 0) n = n - 1; return 0; }")
        for target in ("quads", "mm", "mips", "riscv64"):
            said = self.quadc("run", "a.sy", "--stats", "--target", target, stdin="100000\n").stderr
            self.assertGreater(figures_in(said)["instructions"], 200000)

    def test_statistics_tell_a_terminal_when_they_count_quadruples(self):
        def shown(*words):
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)
            subprocess.run([QUADC, "run", self.folder / "a.sy", "--stats", *words], stderr=theirs, check=True)
            return os.read(ours, 4096).decode()

        self.write("a.sy", "int main() { return 0; }")
        self.assertIn("add --target riscv64", shown())
        for words in (["--target", "quads"], ["--machine", "mars"], ["--machine", "built-in"], ["--check"]):
            self.assertNotIn("note:", shown(*words))
        self.assertRegex(self.quadc("run", "a.sy", "--stats").stderr, r"\Ainstructions: \d+\n\Z")

    def test_another_compilers_riscv_code_runs_on_our_library(self):
        self.write("a.c", 'void putf(const char*, ...);\nint main() { int a[99] = {0};\n'
                          'putf("%d %c %f %a\\n", a[98] - 5, 65, 2.5f, -0.1f); return 9; }')
        self.call("riscv64-linux-gnu-gcc", "-S", "-fno-stack-protector", "a.c")
        done = self.quadc("run", "a.s", "--target=riscv64", status=9)
        self.assertEqual(done.stdout, "-5 A 2.500000 -0x1.99999ap-4\n")

    def test_an_interrupt_leaves_no_child_and_no_temporary_file(self):
        skip_without_qemu()
        self.write("a.sy", "int main() { putch(10); getch(); return 0; }")
        (self.folder / "tmp").mkdir()
        environment = {**os.environ, "TMPDIR": str(self.folder / "tmp")}
        with subprocess.Popen([QUADC, "run", "a.sy", "--target=riscv64"], cwd=self.folder, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, env=environment) as running:
            assert running.stdout
            running.stdout.readline()  # the program now waits for input
            running.send_signal(signal.SIGTERM)
            self.assertEqual(running.stdout.read(), b"")  # which ends only when qemu has gone too
            self.assertEqual(running.wait(), -signal.SIGTERM)
        self.assertEqual(os.listdir(self.folder / "tmp"), [])

    def test_gdb_makes_the_program_wait(self):
        skip_without_qemu()
        self.write("a.sy", "int main() { return 0; }")
        port = str(20000 + os.getpid() % 10000)
        with subprocess.Popen([QUADC, "run", "a.sy", "--gdb", "--gdb-port", port], cwd=self.folder,
                              stderr=subprocess.PIPE, text=True) as running:
            assert running.stderr
            self.assertIn("waiting for a debugger", running.stderr.readline())
            self.assertIn(f"target remote :{port}", running.stderr.readline())
            time.sleep(0.3)
            self.assertIsNone(running.poll())
            running.terminate()

    def test_bisect_names_the_pass_that_changes_a_result(self):
        self.write("good.sy", HELLO)
        self.assertIn("no pass changes", self.quadc("run", "--bisect", "good.sy", stdin="1").stdout)
        # The unused division stops the program until a pass removes it.
        self.write("bad.sy", "int main() { int unused = 1 / getint(); return 0; }")
        done = self.quadc("run", "--bisect", "bad.sy", stdin="0", status=1)
        self.assertRegex(done.stdout, "after the pass '[a-z-]+'")


class CompletionAndManPageTest(QuadcTest):
    def complete(self, line):
        script = 'source completion; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _quadc; echo "${COMPREPLY[@]}"'
        return self.call("bash", "-c", script, "bash", *line.split(" ")).stdout.split()

    def test_bash_completes_commands_options_and_values(self):
        self.quadc("completion", "bash", "-o", "completion")
        self.assertEqual(self.complete("quadc ru"), ["run"])
        self.assertEqual(self.complete("quadc grammar "), ["check", "descent", "diff", "parse", "rewrite", "scan"])
        self.assertEqual(self.complete("quadc run a.sy --sta"), ["--stats"])
        self.assertEqual(self.complete("quadc a.sy --target ri"), ["riscv32", "riscv64"])
        self.assertEqual(self.complete("quadc a.sy --emit = qu"), ["quads"])
        self.assertEqual(self.complete("quadc run -O2 "), [])  # so that the shell offers files

    def test_the_man_page_has_every_option_of_every_command(self):
        page = self.quadc("manual").stdout.replace("\\-", "-").replace("\\&", "")
        sections = re.findall(r"^\.SS quadc (.*?)\[OPTIONS\](.*?)^\.RE", page, re.MULTILINE | re.DOTALL)
        self.assertGreater(len(sections), 10)
        for command, section in sections:
            for option in re.findall(r"^  (?:-\w \[ )?(--[\w-]+)", self.quadc(*command.split(), "--help").stdout, re.M):
                self.assertTrue(option == "--help" or option + "\\fR" in section, f"{command} {option}")
