"""quadc judge --submissions: a class's archives, its table, and the sandbox in which its work runs."""

import csv
import io
import json
import os
import re
import shutil
import socket
import subprocess
import unittest
import zipfile

from harness import QUADC, QUADC_WORD
from judge_case import JudgeCase

GOOD = f'#!/bin/sh\nexec {QUADC_WORD} --target mips "$1" -o "$2"\n'
USUAL = ("--target", "mips", "--compiler", "./cc {input} {output}")


def has_sandbox():
    probe = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    return bool(shutil.which("bwrap")) and subprocess.run(probe, capture_output=True).returncode == 0


class ClassCase(JudgeCase):
    def archive(self, name, files):
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            for path, text in files.items():
                archive.writestr(path, text)
        return self.write(f"class/{name}.zip", data.getvalue())

    def table(self, *words, status=1, **options):
        self.quadc("judge", "tests", "--submissions", "class", "--no-cost", *words, status=status, **options)
        with open(self.folder / "results/grades.csv", encoding="utf-8-sig", newline="") as table:
            return {row["submission"]: row for row in csv.DictReader(table)}

    def scores(self, *words, **options):
        return {name: row["score"] for name, row in self.table(*words, status=None, **options).items()}


class ClassTest(ClassCase):
    def grade(self, *words, status=1):
        build = f"echo >> {self.folder}/builds; cp cc.sh cc && chmod +x cc"
        return self.table("--build", build, "--no-sandbox", *USUAL, *words, status=status)

    def builds(self):
        return len((self.folder / "builds").read_text())

    def test_a_class_with_every_kind_of_submission(self):
        self.write("tests/other.sy", "int main() { return 0; }")
        self.write("weights.csv", "\ufeffcase,weight\r\ncou*,3\r\n")
        self.archive("张三", {"作业/cc.sh": GOOD, "__MACOSX/x": ""})
        self.write("class/folder/cc.sh", GOOD)
        self.archive("=1+1", {"cc.sh": "#!/bin/sh\necho 'main: li $v0, 10\nsyscall' > \"$2\"\n"})
        self.archive('no, "build"', {"README": ""})
        self.archive("outside", {"../outside.txt": "", "cc.sh": GOOD})
        self.write("class/torn.zip", self.archive("torn", {"cc.sh": GOOD}).read_bytes()[:50])
        rows = self.grade("--case-weights", "weights.csv")
        self.assertEqual({name: (row["state"], row["score"], row["full score"]) for name, row in rows.items()}, {
            "张三": ("judged", "4", "4"), "folder": ("judged", "4", "4"), "'=1+1": ("judged", "1", "4"),
            'no, "build"': ("build failed", "0", "4"), "outside": ("bad archive", "0", "4"),
            "torn": ("bad archive", "0", "4")})
        self.assertIn("count: wrong answer", (self.folder / "results/feedback/=1+1.txt").read_text())
        self.assertIn("cc.sh", (self.folder / 'results/feedback/no, "build".txt').read_text())
        self.assertEqual(os.listdir(self.folder / "class/folder"), ["cc.sh"])

    def test_failing_an_undefined_case_does_not_raise_the_percentage(self):
        def grades():
            return [(row["state"], row["full score"], row["percent"]) for row in self.grade().values()]

        self.write("tests/count.sy", "int main() { return 0; }")
        self.write("tests/count.out", "0\n")
        self.write("tests/invalid.sy", "int main() {")  # is scored for nobody
        self.write("tests/wraps.sy", "int main() { int x = 2147483647; putint(x + 1); return 0; }")
        self.archive("good", {"cc.sh": GOOD})
        self.archive("silent", {"cc.sh": "#!/bin/sh\necho 'main: li $v0, 10\nsyscall' > \"$2\"\n"})
        self.assertEqual(grades(), [("judged", "2", "100.0"), ("bad case", "1", "")])
        self.write("tests/wraps.out", "-2147483648\n0\n")
        self.assertEqual(grades(), [("judged", "2", "100.0"), ("judged", "2", "50.0")])

    def test_only_what_is_missing_or_changed_is_judged_again(self):
        for name in "abc":
            self.archive(name, {"cc.sh": GOOD})
        self.assertEqual(list(self.grade("--shard", "1/2", status=0)), ["a", "c"])
        self.assertEqual((list(self.grade(status=0)), self.builds()), (["a", "b", "c"], 3))
        self.archive("b", {"cc.sh": "false"})
        self.write("results/records/c.json", "{")
        self.assertEqual((self.grade()["b"]["score"], self.builds()), ("0", 5))
        self.write("tests/count.out", "another answer")
        self.assertEqual((self.grade()["a"]["score"], self.builds()), ("0", 8))
        self.assertEqual((self.grade("--machine", "mars")["a"]["score"], self.builds()), ("0", 11))

    def test_a_students_failures_are_kept_and_can_be_judged_again(self):
        self.archive("wrong", {"cc.sh": "#!/bin/sh\necho broken >&2; exit 1\n"})
        self.archive("unbuilt", {"README": ""})
        self.grade()
        self.assertIn("cc.sh", (self.folder / "results/failures/unbuilt/build/log.txt").read_text())
        self.assertNotIn("failures", (self.folder / "results/feedback/wrong.txt").read_text())
        self.assertIn("results/failures/wrong/count", (self.folder / "results/records/wrong.json").read_text())
        table = (self.folder / "results/grades.csv").read_bytes()
        again = subprocess.run(["sh", self.folder / "results/failures/wrong/count/reproduce.sh"], capture_output=True,
                               text=True)
        self.assertRegex(again.stdout, r"(?s)Feedback for wrong.*count: compile error.*broken")
        self.assertEqual(((self.folder / "results/grades.csv").read_bytes(), self.builds()), (table, 3))
        self.assertIn("did you mean 'wrong'", self.quadc("judge", "tests", "--submissions", "class", "--no-sandbox",
                                                         *USUAL, "--student", "wron", status=2).stderr)

    def test_archives_as_students_and_course_sites_make_them(self):
        inner = self.archive("inner", {"cc.sh": GOOD}).read_bytes()
        self.write("class/Ann Lee_1_assignsubmission_file/hw.zip", inner)
        self.write("class/Ann Lee_1_assignsubmission_file/report.pdf", "")
        self.write("class/Thumbs.db", "")
        self.archive("nested", {"work/hw.zip": inner})
        self.archive("slash", {"/": "", "cc.sh": GOOD})
        self.archive("litter", {"p/cc.sh": GOOD, "Desktop.ini": "", "Thumbs.db": ""})
        # The second byte of the folder's last character is a backslash.
        windows = self.archive("windows", {"AAAA\\": "", "AAAA\\cc.sh": GOOD})
        windows.write_bytes(windows.read_bytes().replace(b"AAAA", "编誠".encode("gbk")))
        for name in ("张三".encode("gbk"), "李四".encode("gbk"), "李四".encode(), b"\xff1", b"\xff2"):
            self.write(f"class/{os.fsdecode(name)}.zip", inner)
        self.assertEqual(set(self.grade(status=0)), {
            "inner", "Ann Lee_1_assignsubmission_file", "nested", "slash", "litter", "windows", "张三", "李四.zip",
            "李四.zip (2)", "%FF1", "%FF2"})

    def test_documents_may_stand_beside_the_project(self):
        inner = self.archive("inner", {"cc.sh": GOOD}).read_bytes()
        self.write("class/folder/hw.zip", inner)
        self.write("class/folder/README.txt", "")
        self.archive("nested", {"hw.zip": inner, "README": "", "报告.md": "", "result.PNG": ""})
        self.archive("wrapped", {"hw/cc.sh": GOOD, "readme.txt": ""})
        self.assertEqual(set(self.grade(status=0)), {"inner", "folder", "nested", "wrapped"})

    def test_a_projects_only_folder_is_not_taken_for_a_wrapper(self):
        self.archive("cmake", {"CMakeLists.txt": "", "code/cc": GOOD})
        self.archive("package", {"README.md": "", "mycc/cc": GOOD})
        self.table("--build", "cp */cc cc # as in: python3 -m mycc.cc", "--no-sandbox", *USUAL, status=0)

    def test_a_wrapper_may_have_the_name_of_a_file_in_the_commands(self):
        self.archive("a", {"cc/cc.sh": GOOD})
        self.table("--no-sandbox", "--target", "mips", "--compiler", "sh cc.sh {input} {output}", status=0)

    def test_a_missing_compiler_does_not_pass_by_printing_no_errors(self):
        self.write("tests/valid.cmm", "int a;")
        self.write("class/silent/parser", "#!/bin/sh\n")
        self.write("class/missing/Makefile", "")
        self.assertEqual(self.scores("--course", "nju", "--stage", "semantic", "--compiler", "./parser",
                                     "--no-sandbox"), {"silent": "1", "missing": "0"})

    def test_the_reports_keep_exact_scores_and_the_folders_of_failures(self):
        self.write("weights.csv", "count,1234567.5\n")
        self.archive("right", {"cc.sh": GOOD})
        self.archive("wrong", {"cc.sh": "false"})
        rows = self.grade("--case-weights", "weights.csv", "--json", "all.json")
        self.assertEqual((rows["right"]["score"], rows["right"]["count"]), ("1234567.5", "1234567.5"))
        self.assertEqual([case["kept"] for case in json.loads((self.folder / "all.json").read_text())["cases"]],
                         [None, "results/failures/wrong/count"])

    def test_the_attribute_files_of_macos_are_not_taken_for_sources(self):
        self.archive("mac", {"cc": GOOD, "src/a.sh": ":", "src/._a.sh": "false", "__MACOSX/src/._a.sh": "false"})
        self.table("--build", "find . -name '*.sh' | xargs -n 1 sh", "--no-sandbox", *USUAL, status=0)

    def test_a_build_that_quotes_a_tool_has_still_failed(self):
        self.write("class/a/build.sh", "echo 'bwrap: no namespace' >&2; false")
        self.assertEqual(self.table("--build", "sh build.sh", "--wrap", "env", *USUAL)["a"]["state"], "build failed")
        self.assertEqual(self.table("--build", "sh build.sh", "--wrap", "false", *USUAL)["a"]["state"], "tool failure")

    def test_a_build_that_cannot_be_copied_stops_nobody_else(self):
        self.write("class/deep/build.sh", "mkdir -p " + "/".join(["d" * 200] * 25))
        self.write("class/plain/build.sh", "")
        self.write("class/plain/cc", GOOD)
        rows = self.table("--build", "sh build.sh", "--no-sandbox", *USUAL)
        self.assertEqual([row["state"] for row in rows.values()], ["build failed", "judged"])

    def test_make_rebuilds_what_is_stale_and_only_once(self):
        def dated(name, year):
            return zipfile.ZipInfo(name, (year, 1, 1, 0, 0, 0))

        makefile = "cc: cc.sh\n\tcp cc.sh cc\n"
        for name, year in (("stale", 2020), ("ahead", 2100)):
            self.archive(name, {"Makefile": makefile, dated("cc.sh", year + 1): GOOD, dated("cc", year): "exit 3"})
        self.table("--build", "make && make --question", "--no-sandbox", *USUAL, status=0)

    def test_without_a_sandbox_the_judge_refuses(self):
        self.write("class/a/cc", GOOD)
        self.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: no namespaces' >&2; exit 1").chmod(0o755)
        self.quadc("lab", "start", 1, "handed-in")
        for path, reason in (("nowhere", "bubblewrap"), ("bin", "no namespaces")):
            for words in (("judge", "tests", "--submissions", "class", *USUAL), ("lab", "check", "handed-in")):
                said = self.quadc(*words, status=2, env={"PATH": str(self.folder / path)}).stderr
                self.assertRegex(said, rf"(?s){reason}.*--wrap.*--no-sandbox")
        self.assertFalse((self.folder / "results/grades.csv").exists())
        self.assertEqual(self.scores(*USUAL, "--wrap", "env WRAPPED={dir}"), {"a": "1"})


@unittest.skipUnless(has_sandbox(), "bubblewrap is missing, or cannot make namespaces here")
class SandboxTest(ClassCase):
    def test_a_submission_reads_nothing_outside_its_folder(self):
        """Each submission builds only if it can see its target, which it can without the sandbox."""
        self.write("notes.txt", "the teacher's")
        self.write("class/other/cc", GOOD)
        self.write("results/earlier.txt", "grades")
        self.write("tools/notes.txt", "beside a program")
        self.write("tools/helper", "#!/bin/sh\n").chmod(0o755)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            hidden = {name: f"cat {self.folder}/{file}" for name, file in [
                ("tests", "tests/count.out"), ("notes", "notes.txt"), ("peer", "class/other/cc"),
                ("results", "results/earlier.txt"), ("beside", "tools/notes.txt")]}
            hidden["link"] = "cat answer"
            hidden["variable"] = 'test -n "$TEACHERS_TOKEN"'
            hidden["network"] = f"bash -c ': > /dev/tcp/127.0.0.1/{listener.getsockname()[1]}'"
            for name, command in {**hidden, "path": "helper && quadc --version", "other": ":"}.items():
                self.write(f"class/{name}/cc", GOOD)
                self.write(f"class/{name}/build.sh", command)
            (self.folder / "class/link/answer").symlink_to(self.folder / "tests/count.out")
            path = f"{self.folder}/tools:{QUADC.parent}:{os.environ['PATH']}"
            options = {"env": {**os.environ, "TEACHERS_TOKEN": "1", "PATH": path}}
            words = ("--build", "sh build.sh", *USUAL)
            self.assertEqual(set(self.scores(*words, "--no-sandbox", **options).values()), {"1"})
            self.assertEqual(self.scores(*words, **options), {**dict.fromkeys(hidden, "0"), "path": "1", "other": "1"})

    def test_a_submission_is_built_by_the_c_compiler_on_path(self):
        self.write("class/ann/cc", GOOD)
        self.write("class/ann/a.c", "#include <stdio.h>\nint main(void) { return puts(\"built\") < 0; }\n")
        self.assertEqual(self.scores("--build", "gcc a.c && ./a.out", *USUAL), {"ann": "1"})

    def test_an_exposed_folder_is_read_only_and_still_hides_the_tests(self):
        self.write("support/runtime.h", "")
        for name, command in [("reads", "cat support/runtime.h"), ("peeks", "cat tests/count.out"),
                              ("writes", "touch support/new"), ("lists", "test -e class/reads")]:
            self.write(f"class/{name}/cc", GOOD)
            self.write(f"class/{name}/build.sh", f"cd {self.folder} && {command}")
        self.assertEqual(self.scores("--build", "sh build.sh", *USUAL, "--expose", self.folder),
                         {"reads": "1", "peeks": "0", "writes": "0", "lists": "0"})

    def test_reproduce_sh_hides_what_the_first_run_hid(self):
        """The compiler lists the secrets that it can read, and then fails."""
        self.write("tests/other.sy", "int main() { return 0; }")
        (self.folder / "tests/other.out").symlink_to(self.write("store/other.out", "secret\n"))
        self.write("tests/notes.txt", "secret\n")
        self.write("results/earlier.txt", "secret\n")
        self.write("private/marks.txt", "secret\n")
        self.write("public.txt", "no secret\n")
        self.write("weights.csv", "secret\ncount,2\n")
        self.write("class/a/cc", f"#!/bin/sh\ncd {self.folder}; grep -ls secret *.* store/* private/* tests/* "
                                 "results/*.* | sed 's/^/found /'; exit 1")
        self.table(*USUAL, "--expose", ".", "--hide", "private", "--only", "count", "--case-weights", "weights.csv")
        again = subprocess.run(["sh", self.folder / "results/failures/a/count/reproduce.sh"], capture_output=True,
                               text=True)
        for feedback in (self.feedback("a"), again.stdout):
            self.assertEqual(re.findall(r"found (\S+)", feedback), ["public.txt"])

    def test_a_failed_build_is_repeated_when_more_is_exposed(self):
        self.write("library/cc", GOOD).chmod(0o755)
        self.write("class/a/build.sh", f"cp {self.folder}/library/cc cc")
        self.assertEqual(self.scores("--build", "sh build.sh", *USUAL), {"a": "0"})
        self.assertEqual(self.scores("--build", "sh build.sh", *USUAL, "--expose", "library"), {"a": "1"})

    def test_the_size_of_each_file_is_limited(self):
        self.write("class/a/cc", "#!/bin/sh\nexec head -c 2000000 /dev/zero > /tmp/large")
        self.scores(*USUAL, "--max-output", 1)
        self.assertIn("count: too much output", self.feedback("a"))

    def test_no_step_writes_outside_its_folder(self):
        attempt = f"echo 0 > {self.folder}/tests/count.out; touch {self.folder}/results/planted {self.folder}/planted\n"
        self.write("class/a/build.sh", attempt + "true")
        self.write("class/a/cc", f"#!/bin/sh\n{attempt}cp program \"$2\"")
        self.write("class/a/program", attempt + "seq 0 2; exit 7")
        self.assertEqual(self.scores("--build", "sh build.sh", *USUAL, "--run", "sh {output}"), {"a": "1"})
        self.assertEqual(list(self.folder.rglob("planted")), [])
        self.assertEqual((self.folder / "tests/count.out").read_text(), "0\n1\n2\n7\n")

    def test_native_code_is_assembled_linked_and_run_inside(self):
        for target in ("llvm", "riscv64"):
            self.write("class/honest/cc", GOOD.replace("mips", target))
            self.assertEqual(self.scores(*USUAL, "--target", target), {"honest": "1"})
        for name, code in [("includes", f'.incbin "{self.folder}/tests/count.out"'),
                           ("faults", ".globl main\nmain: ld a0, 0(zero)")]:
            self.write(f"class/{name}/cc", f"#!/bin/sh\necho '{code}' > \"$2\"")
        self.scores(*USUAL, "--target", "riscv64")
        self.assertRegex((self.folder / "results/feedback/includes.txt").read_text(), "file not found.*count.out")
        self.assertIn("count: crash", (self.folder / "results/feedback/faults.txt").read_text())

    def emits(self, name, code):
        self.write(f"class/{name}/code", code)
        self.write(f"class/{name}/cc", '#!/bin/sh\ncp code "$2"')

    def feedback(self, name):
        return (self.folder / f"results/feedback/{name}.txt").read_text()

    def test_a_crash_is_told_from_the_status_139(self):
        self.write("tests/count.out", "3\n")
        self.emits("faults", ".globl main\nmain: ld a0, 0(zero)\n")
        self.emits("returns", ".globl main\nmain: li a0, 139\nret\n")
        self.scores(*USUAL, "--target", "riscv64")
        self.assertRegex(self.feedback("faults"), r"(?s)count: crash.*count.s:2:")
        self.assertIn("count: wrong answer", self.feedback("returns"))
        self.emits("faults", "define i32 @main() {\n%v = load volatile i32, i32* null\nret i32 %v\n}\n")
        self.scores(*USUAL, "--target", "llvm", "--student", "faults")
        self.assertIn("count: crash", self.feedback("faults"))

    def test_a_program_cannot_have_the_judge_read_a_file_in_place_of_its_code(self):
        """Each program replaces its file by a link, with unlinkat and symlinkat, and then crashes or prints."""
        self.write("notes.txt", "confidential")
        swap = ".globl main\nmain: li a0, -100\nla a1, code\nli a2, 0\nli a7, 35\necall\n" \
               "la a0, aim\nli a1, -100\nla a2, code\nli a7, 36\necall\n{}\n" \
               '.data\ncode: .asciz "count.s"\naim: .asciz "{}"\n'
        self.emits("crashes", swap.format("ld a0, 0(zero)", self.folder / "notes.txt"))
        self.emits("dangles", swap.format("li a0, 9\ntail putint", self.folder / "absent.txt"))
        self.quadc("judge", "tests", "--submissions", "class", *USUAL, "--target", "riscv64", status=1)
        self.assertIn("count: crash", self.feedback("crashes"))
        self.assertIn("count: wrong answer", self.feedback("dangles"))
        for file in (self.folder / "results").rglob("*"):
            self.assertFalse(file.is_file() and b"confidential" in file.read_bytes(), file)

    def test_processor_time_is_counted_inside(self):
        self.write("class/a/cc", "#!/bin/sh\nwhile :; do :; done")
        self.scores(*USUAL, "--timeout", 0.2)
        self.assertIn("0.2 s of processor time", (self.folder / "results/feedback/a.txt").read_text())

    def test_lab_check_confines_a_workspace(self):
        self.quadc("lab", "start", 1, "class/ada")
        self.write("cases/one.in", "1\n")
        self.write("cases/one.out", "secret\n")
        self.write("class/ada/calc", f"#!/bin/sh\ncat {self.folder}/cases/one.out").chmod(0o755)
        self.write("class/ada/Makefile", f"all:\n\t-touch {self.folder}/class/planted\n")
        for words, verdict in (((), "FAIL  one"), (("--no-sandbox",), "ok    one")):
            self.assertIn(verdict, self.quadc("lab", "check", "class/ada", "--cases", "cases", *words, status=1).stdout)
            self.assertEqual((self.folder / "class/planted").exists(), bool(words))
