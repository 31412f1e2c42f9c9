"""quadc judge, on quadc itself and on compilers that misbehave in each way that the judge must name."""

import csv
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import time
import unittest
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from harness import QUADC, ROOT, QuadcTest

QUADC_WORD = shlex.quote(str(QUADC))
HONEST = QUADC_WORD + " --lang {lang} --target mips {input} -o {output}"
COUNTS = "int main() { int i = 0; while (i < getint()) { putint(i); putch(10); i = i + 1; } return 7; }\n"
SANDBOX = re.findall(r"--wrap '(\s*bwrap [^']*)'", (ROOT / "docs/grading.md").read_text())[0]


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    try:
        return status.read_text().rsplit(") ", 1)[1][0] != "Z"
    except OSError:
        return False


def soon(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds()


class JudgeCase(QuadcTest):
    def setUp(self):
        super().setUp()
        self.write("tests/count.sy", COUNTS)
        self.write("tests/count.in", "3 3 3 3\n")
        self.write("tests/count.out", "0\n1\n2\n7\n")

    def judge(self, compiler, *words, status=1, target="mips"):
        """The JSON record of each case, by name."""
        words = ("--target", target, *words) if target else words
        self.done = self.quadc("judge", "tests", "--compiler", compiler, "--json", "r.json", *words, status=status)
        return {case["name"]: case for case in json.loads((self.folder / "r.json").read_text())["cases"]}

    def verdict(self, compiler, *words, **options):
        return self.judge(compiler, *words, **options)["count"]["verdict"]

    def emitting(self, code):
        """A compiler that makes this code of any program."""
        self.write("fixed.s", code)
        return "cat {input} >/dev/null; cp fixed.s {output}"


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

    def test_failures_of_the_compiler(self):
        for compiler, verdict, words in [
            ("echo no good >&2; exit 3 {input}", "compile error", "no good"),
            ("true {input}", "compile error", "did not write count.s"),
            ("mkdir {output}; true {input}", "compile error", "did not write"),
            ("true {input}; kill -SEGV $$", "crash", "signal 11"),
            ("sh -c 'kill -ABRT $$' {input}; exit $?", "crash", "signal 6"),
            ("sleep 100; true {input}", "time-out", "after 1.5 s"),
            ("yes {input}", "too much output", "1 MiB"),
            ("python3 -Sc 'bytearray(300 << 20)' {input}", "compile error", "MemoryError"),
        ]:
            with self.subTest(compiler):
                seconds = 1.5 if verdict == "time-out" else 60
                case = self.judge(compiler, "--timeout", seconds, "--max-output", 1, "--memory", 100)["count"]
                self.assertEqual(case["verdict"], verdict)
                self.assertIn(words, case["detail"])
                self.assertIn(f"count: {verdict}", self.done.stdout)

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
        self.judge(r"printf '<\033\377>'; false {input}", "--junit", "r.xml")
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
                self.assertTrue(soon(pid.read_text))
                judge.send_signal(signal_number)
                self.assertEqual(judge.wait(60), -signal_number)
                self.assertTrue(soon(lambda: not is_running(self.daemon()), 10))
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

    def test_a_difference_in_a_course_file_names_the_source_line(self):
        self.write("tests/one/testfile.txt", "int main() {\n/* two\nlines */\n    return 1 - 2;\n}\n")
        for stage, edit, place in [("lexer", "s/MINU/MINUS/", "expected token is at column 14"),
                                   ("parser", "s/MINU/MINUS/", "expected token is at column 14"),
                                   ("parser", "/<Exp>/d", "last token before that is at column 16")]:
            detail = self.course(stage, f"{QUADC_WORD} course 2024; sed -i '{edit}' {stage}.txt")["one"]["detail"]
            self.assertIn(f"{place} of line 4 of the program: return 1 - 2;", detail)

    def test_a_stale_or_expected_file_is_out_of_reach(self):
        self.write("tests/one/testfile.txt", "int main() { return 0; }")
        self.write("lexer.txt", "stale")
        self.write("tests/one/lexer.txt", "stale")
        self.assertIn("did not write lexer.txt", self.course("lexer", "true lexer.txt")["one"]["detail"])


class ClassTest(JudgeCase):
    GOOD = f'#!/bin/sh\nexec {QUADC_WORD} --target mips "$1" -o "$2"\n'

    def archive(self, name, files):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text)
        return self.write(f"class/{name}.zip", data.getvalue())

    def grade(self, *words, status=1):
        build = f"echo >> {self.folder}/builds; cp cc.sh cc && chmod +x cc"
        self.done = self.quadc("judge", "tests", "--submissions", "class", "--build", build, "--target", "mips",
                               "--compiler", "./cc {input} {output}", *words, status=status)
        with open(self.folder / "results/grades.csv", encoding="utf-8-sig", newline="") as table:
            return {row["submission"]: row for row in csv.DictReader(table)}

    def builds(self):
        return len((self.folder / "builds").read_text())

    def test_a_class_with_every_kind_of_submission(self):
        self.write("tests/other.sy", "int main() { return 0; }")
        self.write("weights.csv", "\ufeffcase,weight\r\ncou*,3\r\n")
        self.archive("张三", {"作业/cc.sh": self.GOOD, "__MACOSX/x": ""})
        self.write("class/folder/cc.sh", self.GOOD)
        self.archive("=1+1", {"cc.sh": "#!/bin/sh\necho 'main: li $v0, 10\nsyscall' > \"$2\"\n"})
        self.archive('no, "build"', {"README": ""})
        self.archive("outside", {"../outside.txt": "", "cc.sh": self.GOOD})
        self.write("class/torn.zip", self.archive("torn", {"cc.sh": self.GOOD}).read_bytes()[:50])
        rows = self.grade("--case-weights", "weights.csv")
        self.assertEqual({name: (row["state"], row["score"], row["full score"]) for name, row in rows.items()}, {
            "张三": ("judged", "4", "4"), "folder": ("judged", "4", "4"), "'=1+1": ("judged", "1", "4"),
            'no, "build"': ("build failed", "0", "4"), "outside": ("bad archive", "0", "4"),
            "torn": ("bad archive", "0", "4")})
        self.assertIn("count: wrong answer", (self.folder / "results/feedback/=1+1.txt").read_text())
        self.assertIn("cc.sh", (self.folder / 'results/feedback/no, "build".txt').read_text())
        self.assertEqual(os.listdir(self.folder / "class/folder"), ["cc.sh"])

    def test_only_what_is_missing_or_changed_is_judged_again(self):
        for name in "abc":
            self.archive(name, {"cc.sh": self.GOOD})
        self.assertEqual(list(self.grade("--shard", "1/2", status=0)), ["a", "c"])
        self.assertEqual((list(self.grade(status=0)), self.builds()), (["a", "b", "c"], 3))
        self.archive("b", {"cc.sh": "false"})
        self.write("results/records/c.json", "{")
        self.assertEqual((self.grade()["b"]["score"], self.builds()), ("0", 5))
        self.write("tests/count.out", "another answer")
        self.assertEqual((self.grade()["a"]["score"], self.builds()), ("0", 8))

    def test_the_manuals_sandbox_hides_the_expected_files(self):
        probe = ["bwrap", "--unshare-all", "--bind", "/", "/", "true"]
        if not shutil.which("bwrap") or subprocess.run(probe).returncode:
            self.skipTest("bubblewrap is missing, or cannot make namespaces here")
        self.write("class/honest/cc.sh", "#!/bin/sh\necho 'seq 0 2; exit 7' > \"$2\"\n")
        self.write("class/peeks/cc.sh", f"#!/bin/sh\necho 'head -3 {self.folder}/tests/count.out; exit 7' > \"$2\"\n")
        for wrap, scores in [([], ["1", "1"]), (["--wrap", SANDBOX], ["1", "0"])]:
            rows = self.grade("--run", "sh {output}", *wrap, status=None)
            self.assertEqual([row["score"] for row in rows.values()], scores)
