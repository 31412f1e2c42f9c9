"""quadc judge, on quadc itself and on compilers that misbehave in each way that the judge must name."""

import json
import os
import signal
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import QUADC, QUADC_WORD, QuadcTest
from judge_case import JudgeCase
from processes import eventually, is_running

HONEST = QUADC_WORD + " --lang {lang} --target mips {input} -o {output}"


class OneCompilerTest(JudgeCase):
    def test_quadc_passes_on_every_target_and_costs_what_it_costs(self):
        for target in ("quads", "mm", "mips", "riscv32", "riscv64", "llvm"):
            with self.subTest(target):
                compiler = f"{QUADC_WORD} -O2 --target {target} {{input}} -o {{output}}"
                case = self.judge(compiler, status=0, target=target)["count"]
                self.assertEqual(case["cost"], case["quadc_cost"])
                self.assertEqual(case["cost"] is None, target == "llvm")
        case = self.judge(HONEST, status=0)["count"]
        self.assertGreater(case["cost"], case["quadc_cost"])
        self.assertRegex(self.done.stdout, rf"{case['cost']} +{case['quadc_cost']} .* count")
        self.assertIn("judged 1 of 1", self.done.stderr)

    def test_cycles_are_those_that_a_run_reports(self):
        case = self.judge(f"{QUADC_WORD} {{input}} -o {{output}}", "--cycles", status=0, target="riscv64")["count"]
        for level, key in (("-O0", "cost"), ("-O2", "quadc_cost")):
            done = self.quadc("run", "tests/count.sy", level, "--target=riscv64", "--stats", stdin="3 3 3 3\n",
                              status=7)
            self.assertIn(f"cycles: {case[key]}\n", done.stderr)
        refused = self.quadc("judge", "tests", "--compiler", HONEST, "--target=mips", "--cycles", status=2)
        self.assertIn("--cycles needs", refused.stderr)

    def test_riscv_code_on_the_built_in_simulator(self):
        """With an empty PATH, neither qemu nor the cross gcc can be found."""
        def judged(compiler, *words, status):
            done = self.quadc("judge", "tests", "--compiler", compiler, "--target", "riscv64", "--machine", "built-in",
                              "--json", "-", "--max-steps", 10000, *words, status=status, env={"PATH": "/nowhere"})
            return json.loads(done.stdout)["cases"][0]

        honest = QUADC_WORD + " -O2 --target riscv64 {input} -o {output}"
        counted, timed = judged(honest, status=0), judged(honest, "--cycles", status=0)
        self.assertEqual((counted["cost"], timed["cost"]), (counted["quadc_cost"], timed["quadc_cost"]))
        self.assertNotEqual(counted["cost"], timed["cost"])
        for code, verdict in [("ret", "wrong answer"), ("j main", "time-out"), ("lw a0, 0(zero)", "crash"),
                              ("nonsense", "compile error")]:
            compiler = f"printf '.globl main\\nmain: {code}\\n' > {{output}} # {{input}}"
            self.assertEqual(judged(compiler, status=1)["verdict"], verdict)
        for words in [("--target", "mips"), ("--course", "pku", "--stage", "riscv")]:
            self.assertIn("--machine built-in", self.quadc("judge", "tests", "--compiler", honest, *words,
                                                           "--machine", "built-in", status=2).stderr)

    def test_failures_of_the_compiler(self):
        for compiler, verdict, words in [
            ("echo no good >&2; exit 3 {input}", "compile error", "no good"),
            ("true {input}", "compile error", "did not write count.s"),
            ("mkdir {output}; true {input}", "compile error", "did not write"),
            ("true {input}; kill -SEGV $$", "crash", "signal 11"),
            ("sh -c 'kill -ABRT $$' {input}; exit $?", "crash", "signal 6"),
            ("while :; do true {input}; done", "time-out", "after 0.2 s of processor time"),
            ("while :; do /bin/true {input}; done", "time-out", "after 0.2 s of processor time"),
            ("sleep 100; true {input}", "time-out", "slept or waited for 5.6 s"),
            ("seq 1000 >&2; false {input}", "compile error", "6\n... 988 more lines ...\n995\n"),
            ("echo 'bwrap: no namespace' >&2; false {input}", "compile error", "no namespace"),
            ("yes {input}", "too much output", "1 MiB"),
            ("python3 -Sc 'bytearray(300 << 20)' {input}", "compile error", "MemoryError"),
        ]:
            with self.subTest(compiler):
                seconds = 0.2 if verdict == "time-out" else 60
                case = self.judge(compiler, "--timeout", seconds, "--max-output", 1, "--memory", 100)["count"]
                self.assertEqual(case["verdict"], verdict)
                self.assertIn(words, case["detail"])
                self.assertIn(f"count: {verdict}", self.done.stdout)

    def test_time_in_which_the_compiler_does_not_run_is_not_counted(self):
        self.assertEqual(self.verdict("sleep 1.2; " + HONEST, "--timeout", 1, status=0), "passed")

    def test_failures_of_the_code(self):
        for code, verdict in [
            ("main: frobnicate $t0\n", "compile error"),
            ("main: lw $t0, 1($zero)\n", "crash"),
            ("main: j main\n", "time-out"),
            ('.data\ns: .asciiz "' + "x" * 99 + '"\n.text\nmain: la $a0, s\nli $v0, 4\nsyscall\nj main\n',
             "too much output"),
        ]:
            with self.subTest(code):
                self.assertEqual(self.verdict(self.emitting(code), "--max-output", 1, "--timeout", 1), verdict)

    def test_the_first_difference_is_shown_in_context(self):
        self.write("tests/count.out", "0\n1\n5\n7\n")
        self.assertEqual(self.verdict(HONEST), "wrong answer")
        self.assertRegex(self.done.stdout, r"on line 3\n +1 \| 0\n +2 \| 1\n +expected \| 5\n +got \| 2\n")
        self.write("tests/count.out", "0\n1\n2\n8\n")
        self.assertIn("exit status", self.judge(HONEST)["count"]["detail"])

    def test_files_as_windows_saves_them(self):
        self.write("tests/count.in", "\ufeff3 3\r\n3 3")
        self.write("tests/count.out", "\ufeff0 \r\n1\r\n2\r\n7")
        self.assertEqual(self.verdict(HONEST, status=0), "passed")
        for ending in ("\x1a", "\r\n\x1a", "\r\n\x1a\r\n"):  # what `copy` appends on Windows
            self.write("tests/count.out", "0\r\n1\r\n2\r\n7" + ending)
            self.assertEqual(self.verdict(HONEST, status=0), "passed")

    def test_quadc_supplies_a_missing_answer(self):
        (self.folder / "tests/count.out").unlink()
        self.write("tests/broken.sy", "int main() { return x; }")
        cases = self.judge(HONEST)
        self.assertEqual((cases["count"]["verdict"], cases["broken"]["verdict"]), ("passed", "bad case"))
        self.assertEqual(self.verdict(self.emitting("main: li $v0, 10\nsyscall\n")), "wrong answer")

    def test_a_result_that_the_language_does_not_define_is_not_scored(self):
        self.write("tests/unset.sy", "int main() { int a[2]; a[0] = 1; putint(a[1]); return 0; }")
        other = "sed 's/a.0. = 1/a[1] = 5/' {input} | " + QUADC_WORD + " - --lang sysy --target mips -o {output}"
        case = self.judge(other)["unset"]
        self.assertEqual(case["verdict"], "bad case")
        self.assertRegex(case["detail"], r"(?s)\(wrong answer\) is not scored.*uninitialised")
        self.assertEqual(self.judge(other.replace("= 5", "= 0"), status=0)["unset"]["verdict"], "passed")
        self.assertEqual(self.judge(self.emitting("nonsense $t0"))["unset"]["verdict"], "compile error")
        self.write("tests/unset.out", "0\n0\n")  # an expected file is trusted
        self.assertEqual(self.judge(other)["unset"]["verdict"], "wrong answer")

    def test_a_case_that_lacks_its_input_is_bad_even_with_an_expected_file(self):
        (self.folder / "tests/count.in").unlink()
        self.write("tests/echo.sy", "int main() { return getch() + 1; }")  # may read the end of the input
        self.write("tests/echo.out", "5\n")
        cases = self.judge(HONEST)
        self.assertEqual((cases["count"]["verdict"], cases["echo"]["verdict"]), ("bad case", "wrong answer"))
        self.assertIn("put it in tests/count.in", cases["count"]["detail"])

    def test_a_broken_convention(self):
        self.write("tests/count.out", "0\n")
        compiler = self.emitting("main: jal f\nli $v0, 10\nsyscall\nf: li $s3, 1\njr $ra\n")
        self.assertEqual(self.verdict(compiler, status=0), "passed")
        case = self.judge(compiler, "--check-convention")["count"]
        self.assertEqual(case["verdict"], "broken convention")
        self.assertIn("$s3", case["detail"])

    def test_any_file_name_is_one_word_and_stays_text_in_the_reports(self):
        names = ["a b", "it's", 'say "hi"', "$(touch planted)", "-o", "测试", "<x>&{output}", "new\nline", "*"]
        for name in names:
            self.write(f"tests/{name}.sy", "int main() { return 3; }")
        for spelling in ("{input} -o {output}", "'{input}' -o \"{output}\""):
            cases = self.judge(f"{QUADC_WORD} --target mips {spelling}", "--junit", "r.xml", status=0)
            self.assertEqual(set(cases), {"count", *names})
        self.assertEqual(len(ElementTree.parse(self.folder / "r.xml").findall("testcase")), len(names) + 1)

    def test_junit_names_the_failure(self):
        self.judge(r"printf '<\033\377\357\277\276\357\277\277\0]]>'; false {input}", "--junit", "r.xml")
        suite = ElementTree.parse(self.folder / "r.xml").getroot()
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("1", "1"))
        self.assertEqual(suite.find("testcase/failure").get("message"), "compile error")

    def test_a_case_runs_in_a_fresh_folder_where_relative_paths_still_work(self):
        script = f'#!/bin/sh\nls > "$3"\nexec {QUADC_WORD} --target mips "$1" -o "$2"\n'
        self.write("bin/cc", script).chmod(0o755)
        for path in ("./bin/cc", "bin/cc", f"../{self.folder.name}/bin/cc", "{home}/bin/cc"):
            self.assertEqual(self.verdict(path + " {input} {output} {home}/seen", status=0), "passed")
            self.assertLessEqual(set((self.folder / "seen").read_text().split()), {"bin", "count.sy"})

    def test_a_runner_of_the_users_own(self):
        compiler = r"printf 'seq 0 2; exit 7' > {output}; true {input}"
        self.assertEqual(self.verdict(compiler, "--run", "sh {output}", status=0, target=None), "passed")

    def test_shards_share_the_cases(self):
        for number in range(4):
            self.write(f"tests/{number}.sy", "int main() { return 0; }")
        shards = [self.judge(HONEST, "--shard", f"{number}/2", status=0) for number in (1, 2)]
        self.assertEqual(sorted([*shards[0], *shards[1]]), ["0", "1", "2", "3", "count"])

    def test_bad_calls(self):
        usual = ["tests", "--compiler", HONEST, "--target", "mips"]
        for words, complaint in [
            (["tests", "--target", "mips"], "name the compiler"),
            (["tests", "--compiler", HONEST], "--target"),
            (["nowhere", *usual[1:]], "nowhere"),
            ([*usual, "--compiler", "cc {input} -o {ouput}"], "did you mean '{output}'"),
            ([*usual, "--compiler", "./no-such-compiler {input}"], "cannot run the compiler"),
            ([*usual, "--shard", "3/2"], "K/N"),
            ([*usual, "--timeout", "soon"], "seconds"),
            ([*usual, "--json", "nowhere/results.json"], "no such folder"),
            ([*usual, "--build", "make"], "--submissions"),
        ]:
            with self.subTest(words):
                self.assertIn(complaint, self.quadc("judge", *words, status=2).stderr)


class CauseTest(JudgeCase):
    """From a failure to its cause."""

    def test_a_wrong_line_names_its_statement_and_its_instruction(self):
        self.write("tests/count.sy", "int main() {\n  putint(1);\n  putch(32);\n  putint(20);\n  return 0;\n}\n")
        self.write("tests/count.out", "1 20\r\n0\r\n")
        code = "main: li $a0, 1\njal show\nli $a0, 32\nli $v0, 11\nsyscall\nli $a0, {}\njal show\nli $v0, 10\n" \
               "syscall\nshow: li $v0, 1\nsyscall\njr $ra\n"
        for number in (21, 2, 200):
            self.assertIn("from line 4 of the program: putint(20);\nit was printed by count.s:11: syscall\n"
                          "in a function called by count.s:7: jal show\n",
                          self.judge(self.emitting(code.format(number)))["count"]["detail"])
        for target in ("quads", "mm", "riscv64"):
            compiler = f"sed s/20/30/ {{input}} | {QUADC_WORD} - --lang sysy --target {target} -o {{output}}"
            detail = self.judge(compiler, target=target)["count"]["detail"]
            self.assertIn("line 4 of the program", detail)
            self.assertIn("it was printed by", detail)

    def test_riscv_code_is_blamed_at_its_call_of_the_library(self):
        self.write("tests/count.out", "1 20\n0\n")
        code = ".globl main\nmain: li a0, 1\ncall putint\nli a0, 32\ncall putch\nli a0, {}\ncall putint\n" \
               "li a0, 0\ncall exit\n"
        for target, number in (("riscv64", 21), ("riscv32", 30), ("riscv32", 200)):
            self.assertIn("it was printed by count.s:7: call putint\n",
                          self.judge(self.emitting(code.format(number)), target=target)["count"]["detail"])

    def test_an_instruction_is_named_only_if_the_simulator_prints_the_same(self):
        compiler = self.emitting("main: li $a0, 9\nli $v0, 1\nsyscall\nli $v0, 10\nsyscall")
        for printed, is_named in ((9, True), (8, False)):
            detail = self.judge(compiler, "--run", f"echo {printed} # {{output}}")["count"]["detail"]
            self.assertEqual("it was printed by count.s:3" in detail, is_named, detail)

    def test_what_the_simulator_cannot_check_is_said(self):
        self.write("tests/count.out", "3\n")
        compiler = self.emitting(".globl main\nmain: li s1, 4\n.if 1\nli a0, 3\n.endif\nret\n")
        self.judge(compiler, target="riscv64", status=0)
        self.assertIn("count: passed\n    the cost is not measured", self.done.stdout)
        self.assertEqual(self.verdict(compiler, "--check-convention", target="riscv64"), "tool failure")
        self.write("tests/count.out", "4\n")
        self.assertEqual(self.verdict(compiler, "--check-convention", target="riscv64"), "wrong answer")

    def test_a_statement_is_found_through_the_library(self):
        self.write("tests/count.sy", "int main() {\n  int a[2] = {4, 5};\n  putarray(2, a);\n  return 0;\n}\n")
        self.write("tests/count.out", "2: 4 5\n0\n")
        silent = self.emitting("main: li $v0, 10\nsyscall")
        self.assertIn("line 3 of the program", self.judge(silent)["count"]["detail"])

    def test_a_wrong_expected_file_is_pointed_out(self):
        self.write("tests/count.out", "0\n1\n5\n7\n")
        self.assertIn("quadc does not print the expected line either", self.judge(HONEST)["count"]["detail"])

    def test_a_failure_is_kept_until_its_case_passes(self):
        self.write("my cc", 'seq 500 >&2; echo notes > notes.txt; echo "main: li \\$v0, 10\nsyscall" > "$2"')
        kept = self.folder / self.judge("sh 'my cc' {input} {output}")["count"]["kept"]
        self.assertEqual(sorted(os.listdir(kept / "files")), ["count.s", "count.sy", "notes.txt"])
        self.assertIn("".join(f"{number}\n" for number in range(1, 501)), (kept / "log.txt").read_text())
        self.assertEqual((kept / "expected.txt").read_text(), "0\n1\n2\n7\n")
        again = subprocess.run(["sh", kept / "reproduce.sh"], cwd="/", capture_output=True, text=True)
        self.assertEqual(again.returncode, 1, again.stderr)
        self.assertIn("count: wrong answer", again.stdout)
        # The copy is no test of the folder above, and judging it does not remove it.
        self.assertIn("1 passed, 0 failed", self.quadc("judge", ".", "--target", "mips", "--compiler", HONEST).stdout)
        self.quadc("judge", kept / "files/count.sy", "--target", "mips", "--compiler", "false {input}", status=1)
        self.assertTrue((kept / "files/notes.txt").exists())
        self.judge(HONEST, status=0)
        self.assertFalse(kept.parent.exists())

    def test_keeping_replaces_no_folder_of_the_users(self):
        mine = self.write("mine/count/log.txt", "mine")
        self.assertIsNone(self.judge("false {input}", "--keep", "mine")["count"]["kept"])
        self.judge("false {input}", "--no-keep")
        self.assertEqual((mine.read_text(), (self.folder / "quadc-failures").exists()), ("mine", False))

    def test_llvms_verifier_and_opaque_pointers(self):
        self.write("tests/count.out", "7\n")
        stored = "define i32 @main() {\n%p = alloca i32\nstore i32 7, ptr %p\n%v = load i32, ptr %p\nret i32 %v\n}\n"
        self.assertEqual(self.verdict(self.emitting(stored), target="llvm", status=0), "passed")
        for code, words in [("br i1 true, label %a, label %b\na:\n%x = add i32 3, 4\nbr label %b\nb:\nret i32 %x",
                             "does not dominate"), ("%x = call i32 @absent()\nret i32 %x", "absent")]:
            module = f"declare i32 @absent()\ndefine i32 @main() {{\n{code}\n}}\n"
            case = self.judge(self.emitting(module), target="llvm")["count"]
            self.assertEqual(case["verdict"], "compile error")
            self.assertIn(words, case["detail"])

    def test_a_runner_that_fails_is_no_wrong_answer(self):
        for runner in ("no-such-simulator", "java -jar absent.jar", "sed -f absent.sed"):
            self.assertEqual(self.verdict(HONEST, "--run", runner + " {output}"), "tool failure", runner)
        self.assertEqual(self.verdict(HONEST, "--run", "no-such-simulator {output}", target=None), "tool failure")
        self.assertEqual(self.verdict(self.emitting("kill -SEGV $$"), "--run", "sh {output}; exit $?"), "crash")
        self.assertEqual(self.verdict(self.emitting("text"), "--run", "{output}", target=None), "compile error")

    def test_an_emulator_or_java_that_cannot_start_is_no_fault_of_the_compilers(self):
        code = self.emitting(".globl main\nmain: ret\n")
        self.assertEqual(self.verdict(code, "--memory", 100, target="riscv64"), "tool failure")
        self.write("bin/java", "#!/bin/sh\necho Error occurred during initialization of VM; exit 1").chmod(0o755)
        wrapper = f'env PATH={self.folder}/bin:"$PATH"'
        self.assertEqual(self.verdict("java {input}", "--wrap", wrapper), "tool failure")

    def test_a_tools_words_from_the_student_are_no_tool_failure(self):
        for words in ("bwrap: no namespace", "qemu-riscv64: no memory", "Error occurred during initialization of VM"):
            complaining = f"echo '{words}' >&2; exit 1"
            self.assertEqual(self.verdict(complaining + " # {input}", "--wrap", "env"), "compile error", words)
            for target in ("mips", None):
                self.assertEqual(self.verdict(self.emitting(complaining), "--run", "sh {output}", target=target),
                                 "wrong answer", words)
        code = ".globl main\nmain: li a0, 2\nla a1, text\nli a2, 14\nli a7, 64\necall\nret\n" \
               'text: .ascii "qemu-riscv64:\\n"\n'
        self.assertEqual(self.verdict(self.emitting(code), target="riscv64"), "wrong answer")

    def test_a_wrapper_that_fails_neither_fails_nor_rejects_a_program(self):
        self.write("tests/reject/bad.sy", "int main() {")
        cases = self.judge(HONEST, "--wrap", "false")
        self.assertEqual([case["verdict"] for case in cases.values()], ["tool failure"] * 2)

    def test_a_tool_that_fails_once_costs_no_case(self):
        self.write("wrap", f"mkdir {self.folder}/once 2>/dev/null && echo 'bwrap: busy' >&2 && exit 1\nexec \"$@\"")
        self.assertEqual(self.verdict(HONEST, "--wrap", "sh wrap", status=0), "passed")

    def test_a_program_that_folds_away_has_no_ratio(self):
        self.write("tests/sum.sy", "int main() { int i = 0, s = 0; while (i < 9000) { s = s + 2; i = i + 1; } "
                                   "putint(s); return 0; }")
        cases = self.judge(HONEST, status=0)
        self.assertEqual((cases["sum"]["folded"], cases["count"]["folded"]), (True, False))
        self.assertAlmostEqual(json.loads((self.folder / "r.json").read_text())["cost_ratio"],
                               cases["count"]["cost"] / cases["count"]["quadc_cost"])
        self.assertRegex(self.done.stdout, r"folded +sum")

    def test_a_short_program_folds_away_too(self):
        self.write("tests/short.sy", "int main() { int i = 0, s = 0; while (i < 40) { s = s + i; i = i + 1; } "
                                     "return s; }")
        self.write("tests/plain.sy", "int main() { putint(1); return 0; }")
        compiler = HONEST.replace("mips", "riscv32") + " -O0"
        cases = self.judge(compiler, "--machine", "built-in", target="riscv32", status=0)
        self.assertLess(cases["short"]["cost"], 25 * cases["short"]["quadc_cost"])
        self.assertEqual([name for name, case in cases.items() if case["folded"]], ["short"])


class RejectionTest(JudgeCase):
    def setUp(self):
        QuadcTest.setUp(self)

    def test_a_program_that_must_be_rejected_in_each_language(self):
        self.write("tests/failcases/step1/minidecaf-a.c", "int main() { return 0 }")
        self.write("tests/reject/b.sy", "int main() { return x; }")
        self.write("tests/reject/c.min", "write")
        self.write("tests/reject/buaa2025-d.sy", "int main() { break; return 0; }")
        self.assertEqual(len(self.judge(HONEST, status=0)), 4)
        cases = self.judge(self.emitting("main: j main\n"))
        self.assertEqual({case["verdict"] for case in cases.values()}, {"wrong answer"})
        self.assertRegex(cases["reject/b"]["detail"], r"(?s)must reject.*b.sy:1:21: error")

    def test_what_counts_as_a_rejection(self):
        self.write("tests/failcases/count.c", "int main() { return 0 }")
        for compiler, target, verdict in [
            ("kill -ABRT $$ {input}", "mips", "passed"),
            ("true {input} > {output}", "mips", "passed"),
            (self.emitting("main: call nowhere\n"), "riscv32", "passed"),
            ("while :; do true {input}; done", "mips", "time-out"),
        ]:
            cases = self.judge(compiler, "--lang", "minidecaf", "--timeout", 0.3, target=target, status=None)
            self.assertEqual(cases["failcases/count"]["verdict"], verdict, compiler)
        self.quadc("judge", "tests", "--target", "mips", "--compiler", "./no-such-compiler {input}", status=2)


@unittest.skipUnless(Path("/proc/thread-self/children").exists(), "only Linux lets a daemon be found")
class ChildrenTest(JudgeCase):
    DAEMON = ("setsid sh -c 'echo $$ > \"$0\"; exec sleep 100' {home}/pid & "
              "until [ -s {home}/pid ]; do sleep .02; done; ")

    def daemon(self):
        return int((self.folder / "pid").read_text())

    def test_a_daemon_ends_with_its_compiler(self):
        self.assertEqual(self.verdict(self.DAEMON + HONEST, status=0), "passed")
        self.assertFalse(is_running(self.daemon()))

    def test_nothing_outlives_an_interrupted_judge(self):
        scratch = self.folder / "scratch"
        scratch.mkdir()
        for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            with self.subTest(signal_number):
                pid = self.write("pid", "")
                judge = subprocess.Popen([QUADC, "judge", "tests", "--target", "mips", "--timeout", "100", "--compiler",
                                          self.DAEMON + "sleep 100; true {input}"], cwd=self.folder,
                                         env={**os.environ, "TMPDIR": str(scratch)})
                eventually(pid.read_text)
                judge.send_signal(signal_number)
                self.assertEqual(judge.wait(60), -signal_number)
                eventually(lambda: not is_running(self.daemon()), seconds=10)
                if signal_number != signal.SIGKILL:
                    self.assertEqual(list(scratch.iterdir()), [])


class CourseTest(JudgeCase):
    def setUp(self):
        QuadcTest.setUp(self)

    def course(self, stage, compiler, status=1):
        return self.judge(compiler, "--course", 2024, "--stage", stage, status=status, target=None)

    def test_quadc_passes_every_stage_with_and_without_expected_files(self):
        for kind in (["--layout", "course"], ["--errors"]):
            self.quadc("generate", "--lang", "buaa2024", "--count", 2, "--size", 30, *kind, "-o", "tests")
        for has_files in (True, False):
            for stage in ("lexer", "parser", "symbol", "llvm", "mips"):
                with self.subTest(stage=stage, has_files=has_files):
                    self.assertEqual(len(self.course(stage, f"{QUADC_WORD} course 2024 --stage {stage}", status=0)), 4)
            for path in self.folder.glob("tests/*/*.txt"):
                if path.name not in ("testfile.txt", "in.txt"):
                    path.unlink()

    def test_partial_credit_for_errors(self):
        self.write("tests/bad/testfile.txt", "int main() {\na = 1;\nb = 1;\nbreak;\nreturn 0;\n}\n")
        self.write("tests/bad/error.txt", "2 c\r\n3 c\r\n4 m")
        for written, credit in [("2 c", 0.6), (r"3 c\n4 m", 0.4), (r"2 c\n3 c\n4 m\n5 f", 0.9), ("9 a", 0)]:
            case = self.course("symbol", f"printf '{written}' > error.txt")["bad"]
            self.assertEqual(case["verdict"], "wrong answer")
            self.assertAlmostEqual(case["credit"], credit)

    def test_the_errors_of_later_stages_may_be_reported(self):
        self.write("tests/both/testfile.txt", "int main() {\na = 1;\nreturn 0\n}\n")
        self.write("tests/both/error.txt", "2 c\n3 i\n")
        self.write("tests/later/testfile.txt", "int main() {\na = 1;\nreturn 0;\n}\n")
        self.write("tests/later/error.txt", "2 c\n")
        for written, status in [("3 i", 0), (r"2 c\n3 i", 0), ("2 c", 1), (r"2 b\n3 i", 1)]:
            cases = self.course("parser", f"printf '{written}' > error.txt", status=status)
            self.assertEqual(cases["later"]["verdict"], "skipped")

    def test_a_difference_in_a_course_file_names_the_source_line(self):
        self.write("tests/one/testfile.txt", "int main() {\n/* two\nlines */\n    return 1 - 2;\n}\n")
        for stage, edit, place in [("lexer", "s/MINU/MINUS/", "expected token is at column 14"),
                                   ("parser", "s/MINU/MINUS/", "expected token is at column 14"),
                                   ("parser", "/<Exp>/d", "last token before that is at column 16")]:
            detail = self.course(stage, f"{QUADC_WORD} course 2024; sed -i '{edit}' {stage}.txt")["one"]["detail"]
            self.assertIn(f"{place} of line 4 of the program: return 1 - 2;", detail)

    def test_a_forgotten_stage_or_input_is_pointed_out(self):
        self.write("tests/one/testfile.txt", "int main() { int n; n = getint(); return 0; }")
        detail = self.course("mips", "touch lexer.txt parser.txt")["one"]["detail"]
        self.assertIn("it wrote parser.txt, which is the file for --stage parser", detail)
        self.assertIn("put it in tests/one/in.txt", detail)

    def test_a_forgotten_input_is_no_crash_of_a_correct_compiler(self):
        for read in ("getint", "getchar"):
            kind = read[3:]
            self.write("tests/one/testfile.txt", f'int main() {{ {kind} n; n = {read}(); printf("%d", n); return 0; }}')
            for expected in (None, "7"):
                if expected:
                    self.write("tests/one/output.txt", expected)
                case = self.course("mips", f"{QUADC_WORD} course 2024")["one"]
                self.assertEqual(case["verdict"], "bad case")
                self.assertEqual(case["detail"].count("put it in tests/one/in.txt"), 1)
            (self.folder / "tests/one/output.txt").unlink()

    def test_a_case_that_is_judged_alone_keeps_the_name_of_its_folder(self):
        self.write("tests/one/testfile.txt", "int main() { return 0; }")
        kept = self.folder / self.course("lexer", "false")["one"]["kept"]
        again = subprocess.run(["sh", kept / "reproduce.sh"], capture_output=True, text=True)
        self.assertIn("one: compile error", again.stdout)
        done = self.quadc("judge", "tests/one/", "--course", "2024", "--compiler", "false", status=1)
        self.assertIn("one: compile error", done.stdout)

    def test_a_stale_or_expected_file_is_out_of_reach(self):
        self.write("tests/one/testfile.txt", "int main() { return 0; }")
        self.write("lexer.txt", "stale")
        self.write("tests/one/lexer.txt", "stale")
        self.assertIn("did not write lexer.txt", self.course("lexer", "true lexer.txt")["one"]["detail"])
