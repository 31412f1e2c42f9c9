"""Input, expected files and weights give the same result however an editor, a shell or a spreadsheet saved them."""

import json
import os
import subprocess

from harness import QUADC, QUADC_WORD, QuadcTest, skip_without_qemu

SUM = 'int main() { int a = getint(); int b = getint(); printf("%d\\n", a + b); return 0; }'
COMPILER = QUADC_WORD + " --lang buaa2025 --target mips {input} -o {output}"


def saved_forms(text):
    windows = "\ufeff" + text.replace("\n", "\r\n")
    return [windows.encode(encoding) for encoding in ("utf-8", "utf-16-le", "utf-16-be")] + [
        text.replace("\n", "\r").encode()]


class InputTest(QuadcTest):
    def setUp(self):
        super().setUp()
        self.write("a.sy", SUM)

    def start(self, *words, stdin=subprocess.PIPE):
        if "riscv64" in words:
            skip_without_qemu()
        return subprocess.Popen([QUADC, *words], cwd=self.folder, stdin=stdin, stdout=subprocess.PIPE,
                                stderr=subprocess.PIPE)

    def test_every_machine_reads_a_pipe_and_a_file(self):
        for target in ("quads", "mm", "mips", "riscv64", "llvm"):
            words = ("run", "a.sy", "--lang", "buaa2025", "--target", target)
            for number, data in enumerate(saved_forms("41\n17\n")):
                with self.subTest(target=target, data=data), open(self.write("a.in", data)) as file:
                    run = self.start(*words) if number % 2 else self.start(*words, stdin=file)
                    self.assertEqual(run.communicate(data if number % 2 else None), (b"58\n", b""))

    def test_the_jvm(self):
        self.write("p.sb", "fn main() { println(new java.util.Scanner(System.in).nextInt() + 1) }")
        self.assertEqual(self.start("run", "p.sb").communicate("41\n".encode("utf-16")), (b"42\n", b""))

    def test_input_that_comes_after_a_prompt(self):
        self.write("ask.sy", "int main() { putint(1); putch(10); return getint(); }")
        for target in ("quads", "riscv64"):
            with self.subTest(target), self.start("run", "ask.sy", "--target", target) as run:
                if target == "quads":  # under qemu the library holds its output until the end
                    self.assertEqual(run.stdout.readline(), b"1\n")
                for piece in (b"\xef", b"\xbb\xbf", b"41\n"):
                    os.write(run.stdin.fileno(), piece)
                self.assertEqual(run.wait(60), 41)  # although the pipe is still open

    def test_a_program_that_reads_nothing_leaves_its_input(self):
        self.write("quiet.sy", "int main() { return 0; }")
        reader, writer = os.pipe()
        os.write(writer, b"for the next command\n")
        os.close(writer)
        with open(reader, "rb") as pipe:
            self.start("run", "quiet.sy", "--target", "riscv64", stdin=pipe).communicate()
            self.assertEqual(pipe.read(), b"for the next command\n")

    def test_the_commands_that_read_input_whole(self):
        self.write("clean.in", "41\r\n17\r\n")  # reading a carriage return takes cycles, which the page counts
        self.write("saved.in", "41\r\n17\r\n".encode("utf-16"))
        self.assertIn("58", self.quadc("debug", "a.sy", "--input", "saved.in", stdin="g\n").stdout)
        pages = [self.quadc("explain", "a.sy", "--input", name, "-o", "-").stdout for name in ("clean.in", "saved.in")]
        self.assertEqual(pages[0], pages[1])
        self.quadc("reduce", "a.sy", "--input", "saved.in", "--interesting", "grep -q 41 && true {}")
        self.write("divides.sy", "int main() { int unused = 1 / getint(); return 0; }")
        self.assertIn("no pass", self.quadc("run", "--bisect", "divides.sy", stdin="\ufeff5").stdout)

    def test_utf16_that_cannot_be_trusted_is_refused_by_name(self):
        for target in ("quads", "riscv64"):
            for data in ("41\n17\n".encode("utf-16-le"), "41\n17\n".encode("utf-16")[:-1]):
                run = self.start("run", "a.sy", "--target", target)
                printed, said = run.communicate(data)
                self.assertEqual((run.returncode, printed), (1, b""))
                self.assertIn(b"UTF-16", said)


class JudgeTest(QuadcTest):
    def judge(self, *words, status=0):
        return self.quadc("judge", "tests", "--target", "mips", "--no-cost", "--json", "-", *words, status=status)

    def test_input_and_expected_output(self):
        for number, (given, expected) in enumerate(zip(saved_forms("41\n17\n"), saved_forms("58\n1\n"))):
            self.write(f"tests/{number}/testfile.txt", SUM.replace("return", 'printf("1\\n"); return'))
            self.write(f"tests/{number}/in.txt", given)
            self.write(f"tests/{number}/output.txt", expected)
        self.assertEqual(len(json.loads(self.judge("--compiler", COMPILER).stdout)["cases"]), 4)

    def test_expected_errors(self):
        for number, errors in enumerate(saved_forms("2 c\n3 m\n")):
            self.write(f"tests/{number}/testfile.txt", "int main() {\na = 1;\nbreak;\nreturn 0;\n}\n")
            self.write(f"tests/{number}/{'error' if number < 2 else 'ans'}.txt", errors)
        self.judge("--course", 2025, "--compiler", r"printf '2 c\n3 m\n' > error.txt")

    def test_a_carriage_return_that_the_program_prints_is_no_line_feed(self):
        self.write("tests/a.sy", "int main() { putint(1); putch(13); putint(2); return 0; }")
        for expected, status in (("1\r2\n0\n", 0), ("1\n2\n0\n", 1)):
            self.write("tests/a.out", expected)
            self.judge("--compiler", COMPILER.replace("buaa2025", "sysy"), status=status)

    def weigh(self, table, status):
        for name in "ab":
            self.write(f"tests/{name}.sy", "int main() { return 0; }")
        self.write("w.csv", table)
        return self.judge("--compiler", "false {input}", "--case-weights", "w.csv", status=status)

    def test_weights_as_spreadsheets_export_them(self):
        for table in ["a,2\nb,0.5", "b;0,5\na;2\n", 'a,2\nb,"0,5"\n', "a,2,checked\nb,0.5,\n", "a\t2\nb\t50%\n",
                      "sep=;\nWeights for 2025;;\n;;\ncase;weight;\na;2;\n;;\nb;0,5;\n",
                      'case,weight,notes\na,2,"two lines,\nand ""quotes"""\nb,0.5,3\n',
                      "No.,Minutes,Case,Note,Weight\n1,9,a,,2\n2,9,b,,0.5\n", ",*,2\n,b,0.5\n",
                      ' "a" , "2" ,""\n"b",0.5,a 5" disk', 'a,2,"say "no", twice"\nb,0.5\n',
                      'a,2,a 5" disk\nb,0.5,a 3" disk\n', 'a,\t2\nb,\t"0,5"\n',
                      "a,2\nb,0.5\nTotal,2.5\n", "用例,权重\na,2\nb,0.5\n".encode("gbk"),
                      "Compilers,2025\nName,Points\na,2\nb,0.5\nSum:,2.5\n", "Weights for lab 3,Autumn\na,2\nb,0.5\n",
                      "case,weighted time,Weight (points)\na,9,2\nb,9,0.5\n", "a;2;see a, b, c\nb;0,5;as a, b\n",
                      "Easy,\ncase,weight\na,2\nHard,\ncase,weight\nb,0.5\n\nChecked by the assistant,\n",
                      *saved_forms("case\tweight\na\t2\nb\t0.5\n")]:
            with self.subTest(table):
                cases = json.loads(self.weigh(table, status=1).stdout)["cases"]
                self.assertEqual([case["weight"] for case in cases], [2, 0.5])

    def test_no_row_is_dropped_or_guessed(self):
        for table, complaint in [("aa,2\nb,1\n", "w.csv:1: no case is named 'aa'"),
                                 ("a 2\nb,1\n", "w.csv:1: expected"),
                                 ("a,two\nb,1\n", "w.csv:1: expected"),
                                 ("a,2\n\nb,\n", "w.csv:3: expected"),
                                 ("a,2\nb,-1\n", "w.csv:2: expected"),
                                 ("case,weight\na,2\nb,0,5\n", "w.csv:3: both '0' and '5'"),
                                 ('a,2,"open\nb,0.5\n', "w.csv:1: a quotation mark"),
                                 ('a,2,"open\nb,0.5,"open\n', "w.csv:1: a quotation mark"),
                                 ('"a""",2\n', """no case is named 'a"'"""),
                                 ('a,2,"two\nlines"\nb,\n', "w.csv:3: expected"),
                                 ("a,2\nbb 1\n", "w.csv:2: expected"),
                                 ("a，2\nb,1\n", "w.csv:1: expected"),
                                 ("a;1,000\n", "decimals or thousands"),
                                 ("case,weight\n", "no row")]:
            with self.subTest(table):
                self.assertIn(complaint, self.weigh(table, status=2).stderr)
