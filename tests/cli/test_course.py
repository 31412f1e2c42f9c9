"""`quadc course`: the files of the BUAA course. Each expected text is worked out from the course's rules."""

import re

from harness import QuadcTest

ANSWERS = {"lexer.txt", "parser.txt", "symbol.txt", "llvm_ir.txt", "mips.txt"}
EMPTY_MAIN = "int main() { return 0; }"
TO_ADD_EXP = "<PrimaryExp> <UnaryExp> <MulExp> <AddExp>"

# The comment on a line is the code that it must get.
EVERY_ERROR = """const int limit = 3;
int values[2], values;              // b
void show(int items[], int count) {
    int count;                      // b
    return count;                   // f
}
int sign(int a) {
    if (a < 0) return -1;
    else return 1;
}                                   // g
int main() {
    int i = 0                       // i
    for (limit = 0; i < 2; ) {      // h
        if (i & 1) continue;        // a
    }
    break;                          // m
    missing = 1;                    // c
    missing(1, 2);                  // c
    show(values);                   // d
    show(i, values);                // e
    show(values[0, 1);              // k
    i = sign(;                      // j
    printf("%d %d", i);             // l
    return                          // i
    i = 1;
    return 0                        // i
}
"""


class CourseTest(QuadcTest):
    def course(self, year, text, *words, status=0):
        self.write("testfile.txt", text)
        self.said = self.quadc("course", year, *words, status=status).stderr
        return {path.name: path.read_text() for path in self.folder.glob("*.txt") if path.name != "testfile.txt"}

    def parse(self, year, text):
        return " ".join(self.course(year, text, "--stage", "parser")["parser.txt"].splitlines())

    def test_tokens_follow_the_edition(self):
        text = "x = getint(); char static"
        common = "IDENFR x\nASSIGN =\n{} getint\nLPARENT (\nRPARENT )\nSEMICN ;\n{} char\n{} static\n"
        for year, kinds in ((2023, "GETINTTK IDENFR IDENFR"), (2024, "GETINTTK CHARTK IDENFR"),
                            (2025, "IDENFR IDENFR STATICTK")):
            self.assertEqual(self.course(year, text, "--stage", "lexer"), {"lexer.txt": common.format(*kinds.split())})

    def test_the_parse_tree_is_printed_in_post_order(self):
        self.assertEqual(
            self.parse(2025, "void f(int a[]) { a[0] = x - 1; }"),
            "VOIDTK void <FuncType> IDENFR f LPARENT ( INTTK int IDENFR a LBRACK [ RBRACK ] <FuncFParam> <FuncFParams> "
            f"RPARENT ) LBRACE {{ IDENFR a LBRACK [ INTCON 0 <Number> {TO_ADD_EXP} <Exp> RBRACK ] <LVal> ASSIGN = "
            f"IDENFR x <LVal> {TO_ADD_EXP} MINU - INTCON 1 <Number> {TO_ADD_EXP} <Exp> SEMICN ; <Stmt> RBRACE }} "
            "<Block> <FuncDef> <CompUnit>")

    def test_only_2023_tags_each_element_of_a_list(self):
        for year, count in ((2023, 3), (2024, 1), (2025, 1)):
            printed = self.parse(year, "int a[2] = {1, 2}; const int b[2] = {1, 2};" + EMPTY_MAIN)
            self.assertEqual((printed.count("<InitVal>"), printed.count("<ConstInitVal>")), (count, count))

    def test_symbols_are_listed_by_scope(self):
        text = ("const char s[2] = \"a\"; char f(int a[], char c) { {} { int a; } return c; }"
                "int main() { int z; return 0; }")
        self.assertEqual(self.course(2024, text, "--stage", "symbol")["symbol.txt"].splitlines(),
                         ["1 s ConstCharArray", "1 f CharFunc", "2 a IntArray", "2 c Char", "4 a Int", "5 z Int"])
        self.assertEqual(self.course(2025, "int main() { static int a[1]; return getint(); }", "--stage", "symbol"),
                         {"symbol.txt": "2 a StaticIntArray\n"})

    def test_each_stage_reports_its_own_codes(self):
        marked = [(number, found[1]) for number, line in enumerate(EVERY_ERROR.splitlines(), 1)
                  if (found := re.search(r"// (\w)$", line))]
        self.assertEqual({code for _, code in marked}, set("abcdefghijklm"))
        for stage, codes in (("lexer", "a"), ("parser", "aijk"), ("symbol", "a-m"), ("llvm", "a-m"), ("mips", "a-m")):
            wanted = "".join(f"{number} {code}\n" for number, code in marked if re.match(f"[{codes}]", code))
            for year in (2024, 2025):
                self.assertEqual(self.course(year, EVERY_ERROR, "--stage", stage), {"error.txt": wanted})

    def test_2023_has_its_own_a_and_e(self):
        text = ('void f(int a[]) {}\nint main() {\nint m[2][2];\nprintf("%%");\nprintf("\\");\nf(m[1]);\nf(m);\n'
                'f(f(m[0]));\nreturn 0;\n}')
        self.assertEqual(self.course(2023, text, "--stage", "symbol"), {"error.txt": "4 a\n5 a\n7 e\n8 e\n"})

    def test_all_that_apply_are_written_and_stale_answers_go(self):
        self.assertEqual(set(self.course(2025, EMPTY_MAIN)), ANSWERS)
        self.assertEqual(set(self.course(2025, "int main() { return x; }")), {"lexer.txt", "parser.txt", "error.txt"})
        self.assertEqual(set(self.course(2023, EMPTY_MAIN)), ANSWERS - {"symbol.txt"})
        self.write("error.txt", "1 c\n")
        self.assertEqual(set(self.course(2023, EMPTY_MAIN, "--stage", "symbol")), ANSWERS - {"symbol.txt"})

    def test_the_code_runs(self):
        self.course(2024, 'int main() { char c; c = getchar(); printf("%c%d\\n", c + 1, c); return 0; }', "-O2")
        for answer in ("mips.txt", "llvm_ir.txt"):
            self.assertEqual(self.quadc("run", answer, stdin="a").stdout, "b97\n")

    def test_getint_drops_the_rest_of_its_line(self):
        self.write("a.sy", 'int main() { int a = getint(); printf("%d %d", a, getint()); return 0; }')
        words = ["run", "a.sy", "--lang=buaa2025", "--target"]
        for target in ("quads", "mm", "riscv64", "llvm"):
            self.assertEqual(self.quadc(*words, target, stdin="3 4 and more\n5\n").stdout, "3 5")
        # MARS refuses such a line, and so does our MIPS simulator.
        self.assertIn("one number", self.quadc(*words, "mips", stdin="3 4 and more\n5\n", status=1).stderr)

    def test_an_error_without_a_code_stops_only_the_code(self):
        text = "int f() { return 1; } const int b = 1 + f();" + EMPTY_MAIN
        self.assertEqual(self.course(2025, text, "--stage", "symbol"), {"symbol.txt": "1 f IntFunc\n1 b ConstInt\n"})
        self.assertIn("warning: the value of a constant", self.said)
        (self.folder / "symbol.txt").unlink()
        self.assertEqual(self.course(2025, text, "--stage", "mips", status=1), {})
        self.assertEqual(self.course(2025, "int a = ;", "--stage", "parser", status=1), {})
        self.assertEqual(self.course(2025, "int a；", "--stage", "lexer", status=1), {})

    def test_a_run_that_fails_leaves_the_earlier_answers_together(self):
        before = self.course(2025, EMPTY_MAIN)
        self.assertEqual(self.course(2025, "int a = ;", status=1), before)
        self.assertIn("choose an earlier one with --stage", self.said)

    def test_a_named_file_and_a_folder_for_the_answers(self):
        self.quadc("course", 2025, self.write("我的 程序.c", EMPTY_MAIN), "-o", "answers")
        self.assertEqual({path.name for path in (self.folder / "answers").iterdir()}, ANSWERS)

    def test_bad_calls(self):
        self.assertIn("2023, 2024, 2025", self.quadc("course", 2019, status=2).stderr)
        self.assertIn("testfile.txt", self.quadc("course", 2025, status=2).stderr)
        self.quadc("course", 2025, self.write("error.txt", EMPTY_MAIN), status=2)
        self.assertEqual((self.folder / "error.txt").read_text(), EMPTY_MAIN)
