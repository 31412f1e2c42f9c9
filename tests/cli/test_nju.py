"""Nanjing University's course: C--, its five labs, its optional requirements and its judge."""

import json
import re
import shlex

from harness import QUADC_WORD, QuadcTest

SORT = """struct Item { int key; int parts[2]; };
int weigh(struct Item item) { item.parts[1] = item.key * 2; return item.parts[0]; }
int sort(int a[4], int n) {
    int i = 1;
    while (i < n) {
        int j = i;
        while (j > 0 && a[j - 1] > a[j]) { int t = a[j]; a[j] = a[j - 1]; a[j - 1] = t; j = j - 1; }
        i = i + 1;
    }
    return 0;
}
int main() {
    int rows[2][6], i = 0, n = read();
    struct Item items[2];
    while (i < n) { rows[1][i] = read(); i = i + 1; }
    sort(rows[1], n);
    i = 0;
    while (i < n) { write(rows[1][i]); i = i + 1; }
    items[1].key = rows[1][0];
    items[1].parts[0] = !n + (n < 9 == 1);
    write(weigh(items[1]));
    write(items[1].parts[1]);
    return write(-2147483648);
}
"""
SORT_INPUT = "5\n4\n-3\n9\n0\n7\n"
SORT_OUTPUT = "-3\n0\n4\n7\n9\n1\n-6\n-2147483648\n"


class NjuTest(QuadcTest):
    def lab(self, stage, program, *options, status=0):
        self.write("a.cmm", program)
        return self.quadc("course", "nju", "--stage", stage, "a.cmm", *options, status=status)

    def errors(self, stage, program, *options):
        """The errors as "type@line"."""
        printed = self.lab(stage, program, *options).stdout.splitlines()
        found = [re.fullmatch(r"Error type (\w+) at Line (\d+): .+\.", line) for line in printed]
        return " ".join(f"{error[1]}@{error[2]}" for error in found if error)


class ParserTest(NjuTest):
    def test_tree(self):
        tree = self.lab("parser", "// note\nstruct { } f() {\n  -a <= 0x1F * .5e1;\n}").stdout
        self.assertEqual(re.sub(r"(?m)^ +", lambda blanks: f"{len(blanks[0]) // 2}:", tree).split("\n"), [
            "Program (2)", "1:ExtDefList (2)", "2:ExtDef (2)", "3:Specifier (2)", "4:StructSpecifier (2)", "5:STRUCT",
            "5:LC", "5:RC", "3:FunDec (2)", "4:ID: f", "4:LP", "4:RP", "3:CompSt (2)", "4:LC", "4:StmtList (3)",
            "5:Stmt (3)", "6:Exp (3)", "7:Exp (3)", "8:MINUS", "8:Exp (3)", "9:ID: a", "7:RELOP", "7:Exp (3)",
            "8:Exp (3)", "9:INT: 31", "8:STAR", "8:Exp (3)", "9:FLOAT: 5.000000", "6:SEMI", "4:RC", ""])

    def test_a_file_without_tokens(self):
        self.assertEqual(self.lab("parser", "/* a */\n\n").stdout, "Program (3)\n")

    def test_each_faulty_line_is_reported_once(self):
        for program, expected in {
            "int f() {\n a = b ~ c $ d;\n a = 09;\n a = 1.05e;\n a = 0x3G;\n}": "A@2 B@3 B@4 B@5",
            "int f() {\n a = 1\n return a;\n}": "B@3",
            "int f() {\n a[3]] = 1;\n int n, m, k[2] = 4;\n int p;\n n = 1;\n}": "B@2 B@3 B@4",
            "int f() {\n Person p;\n int a = p.x;\n}": "B@2",
            "int f(int a,) {\n a = = 1;\n}\nstruct S {\n int a b;\n float 2g;\n};": "B@1 B@2 B@5 B@6",
            "int f() {\n if (a) {\n b;\n}\nint g() { return 1; }\nint h() { return; }": "B@5 B@6",
            "int f() {\n a;\n }\n b;\n c;\n}": "B@4",
            "int f() {\n a;\n": "B@3",
            "int a; */\nint b; /* never\nclosed": "B@1 A@2",
        }.items():
            with self.subTest(program):
                self.assertEqual(self.errors("parser", program), expected)

    def test_optional_tokens(self):
        program = "int f() {\n a = 017;\n a = 0xF;\n a = 1.5e3;\n a = 8.E2;\n} // end"
        for without, expected in {"2.1": "", "1.1": "B@2 B@3", "1.2": "B@4", "1.3": "B@6"}.items():
            self.assertEqual(self.errors("parser", program, "--without", without), expected)
        self.assertIn("ID: E2", self.lab("parser", "int f() { 8.E2; }", "--without", "1.2").stdout)
        self.assertIn("no optional requirement '4.1'", self.lab("parser", "", "--without", "4.1", status=2).stderr)

    def test_files_as_editors_save_them(self):
        plain = "int a; // note\nint b;\n"
        tree = self.lab("parser", plain).stdout
        for saved in ("\ufeff" + plain, plain.replace("\n", "\r\n"), plain.replace("\n", "\r"), plain.strip(),
                      plain.replace("note", "注释").encode("gbk")):
            self.assertEqual(self.lab("parser", saved).stdout, tree)


class SemanticTest(NjuTest):
    PRELUDE = "struct S { int a; }; int f(int p) { return p; } int i, v[2]; float x; struct S s;\n"

    def test_each_type(self):
        for number, text in [
            (1, "int g() { return u; }"), (1, "int g() { return S; }"), (2, "int g() { return u(); }"),
            (3, "float i;"), (3, "int g(int S) { return S + 1; }"), (3, "int g(int a) { int a; }"),
            (4, "int f(int p) { return p; }"), (5, "int g() { i = x; }"), (5, "int g() { int a[2] = 1; }"),
            (6, "int g() { f(1) = 1; }"), (7, "int g() { i + x; }"), (7, "int g() { if (x) i; }"),
            (7, "int g() { -s; }"), (7, "int g() { !x; }"), (8, "int g() { return x; }"),
            (9, "int g() { f(); }"), (9, "int g() { f(x); }"), (10, "int g() { v[0][0]; }"),
            (11, "int g() { i(); }"), (12, "int g() { v[x]; }"), (13, "int g() { i.a; }"), (14, "int g() { s.b; }"),
            (15, "struct T { int a, a; };"), (15, "struct T { int a = 1; };"),
            (16, "int g() { struct S { int b; } t; }"), (16, "struct i { int b; };"),
            (17, "struct T { struct T t; };"), (18, "int g();"), (19, "float f(int p);"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.errors("semantic", self.PRELUDE + text), f"{number}@2")

    def test_valid_programs(self):
        for text in ["int g() { int w[5]; w = v; }", "struct T { int b; } t; int g() { t = s; }",
                     "struct S g() { return s; } int h() { g().a = 1; }",
                     "int g(int a, int a); int g(int b, int c) { }",
                     "struct T { int i, f; };", "int huge[2000000000][2000000000];"]:
            with self.subTest(text):
                self.assertEqual(self.lab("semantic", self.PRELUDE + text).stdout, "")

    def test_a_definition_that_disagrees_defines_nothing(self):
        self.assertEqual(self.errors("semantic", "int f();\nfloat f() { return 1.0; }\nint g() { return f(); }"),
                         "18@1 19@2")

    def test_optional_rules(self):
        program = ("int f();\nstruct A { int a; } x;\nstruct B { int b; } y;\n"
                   "int f() { int i; x = y; }\nint g() { int i; }\nint h() { return i; }")
        for without, expected in {"1.1": "1@6", "2.1": "B@1", "2.2": "3@5", "2.3": "5@4 1@6"}.items():
            self.assertEqual(self.errors("semantic", program, "--without", without), expected)

    def test_structures_are_compared_in_linear_time(self):
        program = "struct A0 { int x; }; struct B0 { int x; }; struct C0 { float x; };"
        for level in range(200):
            program += "".join(f"struct {name}{level + 1} {{ struct {name}{level} l, r; }};" for name in "ABC")
        program += "int f(struct A200 a, struct B200 b, struct C200 c) {\n a = b;\n a = c; }"
        self.assertEqual(self.errors("semantic", program), "5@3")


class CodeTest(NjuTest):
    def test_every_target_and_level(self):
        self.write("a.cmm", SORT)
        for target in ("quads", "mm", "mips", "irsim"):
            for level in ("-O0", "-O2"):
                done = self.quadc("run", "a.cmm", "--target", target, level, "--verify", stdin=SORT_INPUT)
                self.assertEqual(done.stdout, SORT_OUTPUT, (target, level))

    def count(self, file):
        done = self.quadc("run", file, "--stats", stdin=SORT_INPUT)
        self.assertEqual(done.stdout, SORT_OUTPUT)
        return int(done.stderr.split()[-1])

    def test_labs_3_and_5(self):
        self.lab("ir", SORT, "-O0", "-o", "plain.ir")
        self.lab("ir", SORT, "-o", "best.ir")
        self.quadc("course", "nju", "--stage", "optimise", "plain.ir", "-o", "better.ir")
        self.assertLess(self.count("best.ir"), 0.6 * self.count("plain.ir"))
        self.assertLess(self.count("better.ir"), 0.8 * self.count("plain.ir"))
        self.assertLess(*(len((self.folder / name).read_text().splitlines()) for name in ("better.ir", "plain.ir")))

    def test_lab_4_prompts(self):
        self.lab("mips", SORT, "-o", "a.s")
        self.assertEqual(self.quadc("run", "a.s", stdin=SORT_INPUT).stdout, "Enter an integer:" * 6 + SORT_OUTPUT)

    def test_only_lab_3_rounds_down(self):
        program = "int main() { write(-7 / 2); write(read() / 2); write(7 / read()); return 0; }"
        for level in ("-O0", "-O2"):
            self.lab("ir", program, level, "-o", "a.ir")
            self.assertEqual(self.quadc("run", "a.ir", stdin="-7 -2").stdout, "-4\n-4\n-4\n")
            self.assertEqual(self.quadc("run", "a.cmm", "--target", "irsim", level, stdin="-7 -2").stdout, "-3\n" * 3)

    def test_what_a_group_cannot_translate(self):
        for without, text in [("3.1", "struct S { int a; } s[2];"), ("3.2", "int a[2][2];")]:
            program = f"int main() {{ {text} return 0; }}"
            self.assertIn("Cannot translate", self.lab("ir", program, "--without", without, "-o", "no.ir").stdout)
            self.assertFalse((self.folder / "no.ir").exists())
        self.assertIn("FUNCTION", self.lab("ir", "int main() { int a[2]; }", "--without", "3.1,3.2").stdout)
        self.assertIn("no 'float'", self.lab("ir", "int main() { float x = 1.0; }", status=1).stderr)

    def test_the_source_is_not_replaced(self):
        self.lab("ir", SORT, "-o", "a.cmm", status=2)
        self.assertEqual((self.folder / "a.cmm").read_text(), SORT)

    def test_a_copy_ends_where_either_array_does(self):
        self.write("a.cmm", "int main() { int a[2], b[3]; b[0] = 1; b[1] = 2; b[2] = 3; a = b; a[1] = 7; b = a;"
                            "write(b[0] * 100 + b[1] * 10 + b[2]); return 0; }")
        self.assertEqual(self.quadc("run", "a.cmm").stdout, "173\n")

    def test_check_refuses_each_doubt(self):
        for before, body, complaint in [
            ("", "write(-7 / 2);", "rounds down"), ("", "write(2147483647 + 1);", "overflow"),
            ("", "write(4294967295);", "above 2147483647"), ("", "write(read() - read());", "order"),
            ("int f() { return 0; }", "int f;", "same name"), ("", "int write;", "library function"),
            ("", "int a; (a) = 1;", "brackets"), ("", "int a[1], b[1]; a[0] = 1; b = a;", "whole array"),
            ("int f(int p[2][3]) { return 0; }", "int a[2][2]; f(a);", "inner sizes"),
        ]:
            with self.subTest(body):
                self.write("a.cmm", f"{before} int main() {{ {body} return 0; }}")
                self.quadc("run", "a.cmm", stdin="1 2")
                self.assertIn(complaint, self.quadc("run", "--check", "a.cmm", stdin="1 2", status=1).stderr)
        self.write("a.cmm", SORT)
        self.assertEqual(self.quadc("run", "--check", "a.cmm", stdin=SORT_INPUT).stdout, SORT_OUTPUT)

    def test_explain_and_debug(self):
        self.write("a.cmm", SORT)
        self.write("a.in", SORT_INPUT)
        for target in ("mips", "irsim"):
            self.quadc("explain", "a.cmm", "--target", target, "-o", f"{target}.html")
            self.assertIn("ExtDefList", (self.folder / f"{target}.html").read_text())
            session = self.quadc("debug", "a.cmm", "--target", target, "--input", "a.in", stdin="b line 16\ng\n").stdout
            self.assertIn("16 | sort(rows[1], n);", session)


class LimitTest(NjuTest):
    def test_length_is_not_depth(self):
        program = "int main() { int a = 0;" + "a = a + 1;\n" * 20_000 + "write(a); return 0; }"
        self.assertEqual(self.lab("semantic", program).stdout, "")
        self.assertEqual(self.quadc("run", "a.cmm", "--target", "quads").stdout, "20000\n")
        self.assertIn("limit of 256 MiB", self.lab("parser", program, status=1).stderr)

    def test_depth(self):
        program = "int main() { return " + "(" * 6000 + "1" + ")" * 6000 + "; }"
        self.assertIn("5000 levels", self.lab("semantic", program, status=1).stderr)


class JudgeTest(NjuTest):
    def verdict(self, stage, compiler, *options):
        """Whether the compiler passes, and what the judge says."""
        done = self.quadc("judge", "--course", "nju", "--stage", stage, "--compiler", compiler, "tests", *options,
                          status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return done.returncode == 0, done.stdout

    def accepts(self, stage, errors, *options):
        lines = "".join("Error type {} at Line {}: text.\n".format(*error.split("@")) for error in errors.split())
        return self.verdict(stage, f"cat {shlex.quote(str(self.write('answer', lines)))} # {{input}}", *options)[0]

    def own(self, stage, *options):
        files = "{input}" if stage in ("parser", "semantic") else "{input} -o {output}"
        return f"{QUADC_WORD} course nju --stage {stage} {' '.join(options)} {files}"

    def test_lab_1_accepts_each_usual_answer(self):
        self.write("tests/a.cmm", "int f() {\n a = 0x3G;\n a = 1\n return a;\n}")
        for errors, is_right in {"B@2 B@4": True, "A@2 B@3": True, "A@2": False, "A@2 B@4 B@5": False,
                                 "A@2 B@3 B@4": False, "A@2 B@2 B@4": False}.items():
            self.assertEqual(self.accepts("parser", errors), is_right, errors)

    def test_lab_2_forgives_consequences(self):
        self.write("tests/a.cmm", "int a;\nfloat a;\nint f() {\n return u;\n}\nstruct Never;")
        for errors, is_right in {"3@2 1@4": True, "3@1 1@4 8@4 17@6": True, "3@2 8@4": False,
                                 "3@2 1@4 4@3": False, "3@1 3@2 1@4": False}.items():
            self.assertEqual(self.accepts("semantic", errors), is_right, errors)

    def test_the_published_layouts(self):
        self.write("tests/a.cmm", "int a;")
        for stage, suffix, text, right, wrong in [
            ("parser", "txt", "A2 B2\nA3,B4 B5\n A7\n", "B@2 A@3 B@4 A@7", "B@2 A@3"),
            ("parser", "output", "Error type B at Line 3: x.\n", "A@3", "B@4"),
            ("parser", "output", "Error type B at Line 3: x.\n", "A@3 B@3", "B@3 B@4"),
            ("parser", "errors", "required B 3 | B 4\nrequired B 4\nrequired B 7 | B 8\n", "B@3 B@4 B@8",
             "B@4 B@7 B@8"),
            ("semantic", "txt", "18-1 18-2\n5-3 7-3\n4-5 4-6\n", "18@1 18@2 5@3 7@3 4@6", "18@1 5@3 4@5 4@6"),
            ("semantic", "txt", "5-12\n 8-12\n", "5@12", "8@12"),
            ("semantic", "errors", "required 3 1 | 3 5\nallowed 1 6\n", "3@5 1@6", "3@5 2@6"),
            ("semantic", "json", json.dumps({"require": {"x": [[5, 2], [7, 2]]}, "allow": [[8, 2]]}), "7@2", "8@2"),
        ]:
            with self.subTest(text):
                expected = self.write(f"tests/a.{suffix}", text)
                self.assertEqual((self.accepts(stage, right), self.accepts(stage, wrong)), (True, False))
                expected.unlink()

    def test_a_typed_scheme_is_read_whole_or_refused(self):
        self.write("tests/a.cmm", "int a;")
        self.write("tests/a.errors", "# two faults\r\n  required b 3|B 4\r\n\r\nrequired\tA\t7")
        self.assertEqual([self.accepts("parser", errors) for errors in ("B@3 A@7", "B@3", "A@7")], [True, False, False])
        for mistake in ("requierd B 3", "required B3", "required B 3 B 4", "required B 3 |"):
            self.write("tests/a.errors", f"allowed A 1\n{mistake}\n")
            said = self.quadc("judge", "--course", "nju", "--stage", "parser", "--compiler", "true", "tests", status=1)
            self.assertIn("a.errors:2: expected a rule", said.stderr)

    def test_tests_for_other_groups_are_skipped(self):
        self.write("tests/extend/1/a.cmm", "int f(); int f() { }")
        self.write("tests/extend/1/a.txt", "")
        self.write("tests/extend/not1/a.cmm", "int f(); int f() { }")
        self.write("tests/extend/not1/a.txt", "B-1\n")
        self.assertTrue(self.accepts("semantic", ""))
        self.assertTrue(self.accepts("semantic", "B@1", "--without", "2.1"))
        self.assertFalse(self.accepts("semantic", "", "--without", "2.1"))

    def test_quadc_passes_each_lab(self):
        self.write("tests/sort.cmm", SORT)
        self.write("tests/sort.in", SORT_INPUT)
        self.write("tests/half.cmm", "int main() { write(-7 / 2); return 0; }")
        self.lab("ir", SORT, "-O0", "-o", "tests/sort.ir")
        for stage in ("parser", "semantic", "ir", "mips", "optimise"):
            self.assertTrue(*self.verdict(stage, self.own(stage)))
        self.assertTrue(*self.verdict("ir", self.own("ir", "--without", "3.1"), "--without", "3.1"))
        passes, report = self.verdict("ir", self.own("ir"), "--without", "3.1")
        self.assertFalse(passes)
        self.assertIn("Cannot translate", report)

    def test_each_run_of_a_json_file_is_judged(self):
        self.write("tests/a.cmm", "int main() { write(read() + 1); return 0; }")
        self.write("tests/a.json", "[[[1], [2], 0], [[5], [6], 0]]")
        self.assertTrue(*self.verdict("ir", self.own("ir")))
        self.write("tests/a.json", "[[[1], [2], 0], [[5], [7], 0]]")
        passes, report = self.verdict("ir", self.own("ir"))
        self.assertFalse(passes)
        self.assertIn("a#2", report)
