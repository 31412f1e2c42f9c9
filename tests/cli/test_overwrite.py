"""No command loses a user's file, and every command can be run again."""

import os
import subprocess

from harness import QUADC, QUADC_WORD, QuadcTest

PROGRAM = "int main() { putint(1); return 0; }\n"
GRAMMAR = "%%\nword: 'a';\n"
JUDGE = ("judge", "tests", "--target", "mips", "--no-cost")
COMPILER = QUADC_WORD + " --target mips {input} -o {output}"


class FilesCase(QuadcTest):
    def snapshot(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def text(self, name):
        return (self.folder / name).read_text()

    def assert_refused(self, *words):
        with self.subTest(words):
            before = self.snapshot()
            self.assertIn("--force", self.quadc(*words, status=2).stderr)
            self.assertEqual(self.snapshot(), before)


class OverwriteTest(FilesCase):
    def setUp(self):
        super().setUp()
        for name in ("a.sy", "b.sy", "plain", "testfile.txt", "tests/one.sy", "tests/two.sy"):
            self.write(name, PROGRAM)
        for name in ("a.in", "a.out", "numbers", "tests/one.in", "good/x"):
            self.write(name, "4\n")
        self.write("tests/one.out", "1\n0\n")
        self.write("g.y", GRAMMAR)
        self.write("s.l", "%%\na return 1;\n")
        self.write("p.sb", "fn main() { }")

    def test_an_input_is_found_under_any_name(self):
        os.symlink("plain", self.folder / "soft")
        os.link(self.folder / "plain", self.folder / "hard")
        for name in ("plain", "./tests/../plain", self.folder / "plain", "soft", "hard"):
            self.assert_refused("plain", "--lang", "sysy", "-o", name)
        with open(self.folder / "plain") as source:
            done = subprocess.run([QUADC, "-", "-o", "plain"], stdin=source, cwd=self.folder, capture_output=True)
        self.assertEqual((done.returncode, self.text("plain")), (2, PROGRAM))

    def test_no_command_replaces_an_input(self):
        self.assert_refused("explain", "a.sy", "--input", "numbers", "-o", "numbers")
        self.assert_refused("grammar", "scan", "s.l", "numbers", "-o", "numbers")
        self.assert_refused("grammar", "parse", "g.y", "--fail", "good", "-o", "good/x")
        self.assert_refused("p.sb", "--classpath", self.write("p.jar", "library"))
        self.write("check", "true")
        for name in ("a.sy", "a.in", "a.out", "check"):
            self.assert_refused("reduce", "a.sy", "--interesting", "sh check {}", "-o", name)

    def test_no_command_replaces_a_source_with_another_kind_of_file(self):
        self.write("q.quads", "written by hand")
        self.write("B.MIN", "write 1")
        self.write("run.sh", "make")
        for name in ("b.sy", "B.MIN", "g.y", "s.l", "p.sb", "testfile.txt", "q.quads", "a.in", "run.sh"):
            self.assert_refused("a.sy", "-o", name)
        for words in (["explain", "a.sy"], ["p.sb"], ["manual"], ["completion", "bash"], ["grammar", "check", "g.y"],
                      ["grammar", "diff", "g.y", "g.y"],
                      ["reduce", "B.MIN", "--lang", "minic", "--interesting", "true {}"]):
            self.assert_refused(*words, "-o", "b.sy")
        os.symlink("b.sy", self.folder / "a.s")
        self.assert_refused("a.sy")

    def test_the_judges_reports_replace_nothing_that_it_reads(self):
        self.write("weights.csv", "one,2\n")
        self.write("cc", COMPILER.replace("{input}", "$1").replace("{output}", "$2"))
        words = (*JUDGE, "--compiler", "sh ./cc {input} {output}", "--case-weights", "weights.csv")
        for name in ("tests/one.sy", "tests/one.in", "tests/one.out", "weights.csv", "cc", "b.sy"):
            self.assert_refused(*words, "--only", "two", "--json", name)
        self.assert_refused(*words, "--json", "report", "--junit", "./report")
        self.write("class/ann/notes", "mine")
        self.assert_refused(*words, "--submissions", "class", "--junit", "class/ann/notes")
        self.write("results/grades.csv", "one,2")
        self.assert_refused(*words, "--submissions", "class", "--case-weights", "results/grades.csv")

    def test_a_reduced_case_replaces_no_other_case(self):
        self.write("tests/deep/one.sy", PROGRAM)
        before = self.snapshot()
        self.quadc(*JUDGE, "--compiler", "false {input}", "--only", "deep", "--reduce", "-o", "tests", status=1)
        self.assertLessEqual(before.items(), self.snapshot().items())
        self.assertIn("main", self.text("tests/reduced/one.sy"))

    def test_force_replaces(self):
        self.quadc("a.sy", "--target", "mips", "-o", "b.sy", "--force")
        self.assertIn("syscall", self.text("b.sy"))
        self.quadc("reduce", "a.sy", "--interesting", "true {}", "-o", "a.sy", "--force")
        self.assertNotIn("putint", self.text("a.sy"))

    def test_an_earlier_output_is_replaced(self):
        for words in (["a.sy"], ["a.sy", "--target", "quads"], ["a.sy", "--emit", "quads", "-o", "a.quads"],
                      ["a.sy", "-o", "mips.txt"], ["a.sy", "-o", "a.out"], ["explain", "a.sy"],
                      ["a.sy", "--target", "llvm"], ["grammar", "check", "g.y", "-o", "g.y.txt"],
                      ["reduce", "a.sy", "--interesting", "true {}", "-o", "small.sy"],
                      [*JUDGE, "--compiler", COMPILER, "--json", "tests/results.json"]):
            self.quadc(*words)
            self.quadc(*words)

    def test_a_replaced_file_keeps_its_link_and_its_permissions(self):
        self.write("private", "old").chmod(0o600)
        self.quadc("a.sy", "-o", "private")
        self.assertEqual((self.folder / "private").stat().st_mode & 0o777, 0o600)
        os.symlink("not-yet", self.folder / "link")
        self.quadc("a.sy", "-o", "link")
        self.assertEqual(self.text("not-yet"), self.text("private"))

    def test_dev_stdout_appends_to_a_log(self):
        with open(self.write("log", "earlier\n"), "a") as log:
            subprocess.run([QUADC, "a.sy", "-o", "/dev/stdout"], stdout=log, cwd=self.folder, check=True)
        self.assertEqual(self.text("log"), "earlier\n" + self.quadc("a.sy", "-o", "-").stdout)


class GenerateTest(FilesCase):
    def test_a_different_test_stops_the_whole_run(self):
        for layout, edited in (("flat", "buaa2025-00002.out"), ("course", "buaa2025-00002/in.txt")):
            words = ("generate", "--lang", "buaa2025", "--size", 5, "--layout", layout, "-o", layout)
            self.quadc(*words, "--seed", 2)
            self.quadc(*words, "--seed", 2)
            original = self.text(f"{layout}/{edited}")
            self.write(f"{layout}/{edited}", original + "edited")
            self.assert_refused(*words, "--count", 3)
            self.quadc(*words, "--count", 3, "--force")
            self.assertEqual(self.text(f"{layout}/{edited}"), original)


class CourseTest(FilesCase):
    def setUp(self):
        super().setUp()
        for name in ("lexer", "parser", "symbol", "llvm_ir", "mips", "error"):
            self.write(f"{name}.txt", "mine")

    def untouched(self):
        return {path.stem for path, text in self.snapshot().items() if text == b"mine"}

    def test_a_run_without_an_answer_touches_nothing(self):
        self.quadc("course", 2025, status=2)
        self.write("testfile.txt", "int a = ;")
        self.quadc("course", 2025, "--stage", "parser", status=1)
        self.assertEqual(len(self.untouched()), 6)

    def test_only_the_files_of_the_stage_are_touched(self):
        self.write("testfile.txt", "int main() { return 0; }")
        self.quadc("course", 2025, "--stage", "lexer")
        self.assertEqual(self.untouched(), {"parser", "symbol", "llvm_ir", "mips"})
        self.assertFalse((self.folder / "error.txt").exists())
        self.write("testfile.txt", "int main() { return x; }")
        self.quadc("course", 2025, "--stage", "mips")
        self.assertEqual((self.untouched(), self.text("error.txt")), ({"parser", "symbol", "llvm_ir"}, "1 c\n"))
        self.assertFalse((self.folder / "mips.txt").exists())

    def test_an_answer_does_not_replace_the_source(self):
        self.assert_refused("course", 2025, "mips.txt")


class FreshFolderTest(FilesCase):
    # Each case fails unless the scratch file still has its first contents.
    THROUGH = "grep -q mine {0} && " + QUADC_WORD + " --target mips $1 -o - > {0} && cp {0} $2"

    def setUp(self):
        super().setUp()
        for number in range(4):
            self.write(f"tests/{number}.sy", f"int main() {{ return {number}; }}")

    def test_a_case_writes_only_its_own_copies(self):
        self.write("out.s", "mine")
        self.write("work/out.s", "mine")
        self.write("prog", "#!/bin/sh\n# mine").chmod(0o755)
        os.symlink("out.s", self.folder / "link.s")
        os.symlink("../out.s", self.folder / "work/up.s")
        before = self.snapshot()
        for name in ("out.s", "./out.s", "work/out.s", "prog", "link.s", "work/up.s"):
            self.quadc(*JUDGE, "-j2", "--compiler", "set {input} {output}; " + self.THROUGH.format(name))
            self.assertEqual(self.snapshot(), before)

    def test_the_cases_of_a_submission_share_no_file(self):
        self.write("class/ann/tmp/out.s", "mine")
        self.write("class/ann/cc", "#!/bin/sh\n" + self.THROUGH.format("tmp/out.s"))
        self.quadc(*JUDGE, "-j4", "--submissions", "class", "--compiler", "./cc {input} {output}")

    def test_a_program_in_a_folder_still_finds_its_library(self):
        self.write("lib/cc", f'exec "{QUADC}" --target mips "$1" -o "$2"')
        script = self.write("bin/cc", '#!/bin/sh\nexec sh "$(dirname "$(readlink -f "$0")")/../lib/cc" "$@"')
        script.chmod(0o755)
        self.write("tools/note", "")
        os.symlink("../bin", self.folder / "tools/bin")
        before = self.snapshot()
        for command in ("bin/cc", "nice ./bin/cc", "sh bin/cc", "tools/bin/cc"):
            self.quadc(*JUDGE, "--only", 3, "--compiler", command + " {input} {output}")
            self.assertEqual(self.snapshot(), before)

    def test_a_script_still_finds_the_modules_beside_it(self):
        self.write("helper.py", f"COMMAND = {[str(QUADC), '--target', 'mips']}")
        self.write("cc.py", "import helper, subprocess, sys\nsubprocess.run(helper.COMMAND + sys.argv[1:])")
        self.quadc(*JUDGE, "--only", 3, "--compiler", "python3 -B cc.py {input} -o {output}")
