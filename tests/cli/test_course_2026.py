"""Beihang's edition of 2026. Each expected text is worked out from the course's rules."""

import re

from harness import QUADC_WORD, QuadcTest
from program_text import in_main

PARSERS = ("generated", "handwritten")
TO_EXP = "<MulExp> <AddExp> <Exp>"

# The comment on a line is the code that it must get.
EVERY_ERROR = """const char limit = 3;                   // e
int values[2] = "a";                    // e
int wide['a'];                          // e
char text[2] = {'a', 98};               // e
void show(char items[], int count) {
    return items;                       // f
}
char pick(int a) {
    if (a) return a;                    // e
    return;                             // e
}
int last(int a) {
    switch (a) { default: return 0; }
}                                       // g
int main() {
    int i = 'a';                        // e
    char c = (char i;                   // j
    c = c + 1;                          // e
    if (i < c) ;                        // e
    i = values[c];                      // e
    i = i[0];                           // e
    i();                                // e
    i = pick;                           // e
    i = (int)values;                    // e
    i = -values;                        // e
    values = i;                         // e
    limit = 1;                          // h
    while (show(text, 1)) ;             // e
    while (i break;                     // j
    show(values, 1);                    // e
    c = last(c, c);                     // d
    put_char(65);                       // e
    put_string("no");                   // e
    printf("%d", c);                    // e
    printf("%c", i);                    // e
    printf("%s", values);               // e
    printf("%d", text);                 // e
    printf("%s %c", values);            // l
    c = missing + 1;                    // c
    switch (values) { }                 // e
    switch (c {                         // j
    case 1: break;                      // e
    case 'a': i = 1                     // i
    case 'a':                           // n
    default: continue;                  // m
    default:                            // n
    }
    if (i && c || !c) i = (int)c;
    break;                              // m
    return 0;
}
"""

# Statements that quadc compiles and the course does not promise, each with a part of what `--check` says.
DOUBTS = {
    "if (1 && 'a') ;": "between an int and a char",
    "if ('a' < 'b' == 1) ;": "comparison of chars",
    "int i = !0;": "outside a condition",
    'const char s[2] = "a"; put_string(s);': "constant array",
    'printf("%%");': "%%",
    "put_char((char)128);": "0 to 127",
    "char s[2] = {(char)200}; put_string(s);": "0 to 127",
    "get_char(); get_char(); get_char(); get_char(); get_char();": "the input has ended",
    "char s[9]; get_string(s, 9); get_string(s, 9);": "the input has ended",
    "char s[2]; get_string(s, 9);": "array of length 2",
    'char s[2] = "ab"; printf("%s", s);': "array of length 2",
    "char s[2]; s[0] = 'a'; put_string(s);": "uninitialised",
    "char s[2]; get_string(s, 0); put_char(s[0]);": "uninitialised",
    "int get_int;": "library function",
}


class Course2026Test(QuadcTest):
    def answer(self, text, stage, name=None):
        """The stage's file, which must be the same from both parsers."""
        self.write("testfile.txt", text)
        answers = set()
        for parser in PARSERS:
            self.quadc("course", 2026, "--stage", stage, "--parser", parser)
            answers.add((self.folder / (name or f"{stage}.txt")).read_text())
        self.assertEqual(len(answers), 1)
        return answers.pop()

    def run_program(self, text, *words, **options):
        return self.quadc("run", "--lang", "buaa2026", self.write("a.sy", text), *words, **options)

    def test_tokens(self):
        self.assertEqual(self.answer("switch case default: while for getint char '\\r' '\"'", "lexer").split()[::2],
                         "SWITCHTK CASETK DEFAULTTK COLON WHILETK IDENFR IDENFR CHARTK CHARCON CHARCON".split())

    def test_the_tree_of_a_switch_and_a_cast(self):
        tree = " ".join(self.answer(in_main("switch ((char)(x)) { case 'a': ; default: }"), "parser").split())
        self.assertIn("SWITCHTK switch LPARENT ( LPARENT ( CHARTK char RPARENT ) LPARENT ( IDENFR x <LVal> "
                      f"<PrimaryExp> <UnaryExp> {TO_EXP} RPARENT ) <PrimaryExp> <UnaryExp> <UnaryExp> {TO_EXP} "
                      "RPARENT ) LBRACE { CASETK case CHARCON 'a' <Number> COLON : SEMICN ; <Stmt> <CaseStmt> "
                      "DEFAULTTK default COLON : <CaseStmt> RBRACE } <Stmt>", tree)

    def test_a_switch_takes_no_scope_number(self):
        text = in_main("static char s[1]; switch (1) { case 1: { char c; } default: ; } { const char k = 'k'; }")
        self.assertEqual(self.answer(text, "symbol"), "2 s StaticCharArray\n3 c Char\n4 k ConstChar\n")

    def test_every_error(self):
        expected = [f"{number} {line[-1]}" for number, line in enumerate(EVERY_ERROR.splitlines(), 1) if "//" in line]
        self.assertEqual(self.answer(EVERY_ERROR, "symbol", "error.txt").splitlines(), expected)

    def test_both_parsers_explain_a_wrong_switch_alike(self):
        for statement, message in {"switch (1) { case -1: ; }": "plain number",
                                   "switch (1) { case 1: int x; }": "a block of its own",
                                   "switch (1) { ; }": "'case'",
                                   "switch (1) { case 1 ; }": "':'"}.items():
            with self.subTest(statement):
                said = {self.run_program(in_main(statement), "--parser", parser, status=1).stderr.splitlines()[0]
                        for parser in PARSERS}
                self.assertEqual(len(said), 1, said)
                self.assertIn(message, said.pop())

    def test_other_editions_keep_their_names_and_have_no_casts(self):
        self.write("a.sy", "int main() { int switch = 1, case = 2, default = 3; return switch + case + default; }")
        for language in ("sysy", "sysy2022", "buaa2023", "buaa2024", "buaa2025"):
            self.quadc("run", "--lang", language, "a.sy", status=6)
        self.write("a.sy", "int main() { return (int)7; }")
        self.quadc("run", "a.sy", status=7)
        for language in ("sysy2022", "buaa2025"):
            self.assertIn("casts", self.quadc("run", "--lang", language, "a.sy", status=1).stderr)

    def test_get_string_takes_a_whole_line_however_it_ends(self):
        calls = "".join(f'get_string(s, {room}); printf("[%s]", s);' for room in (0, 1, 3, 9, 9))
        text = in_main(f'char s[9] = "old"; {calls} put_int(get_int()); get_string(s, 9); put_string(s);')
        for target in ("quads", "mm", "mips", "riscv64", "llvm"):
            with self.subTest(target):
                done = self.run_program(text, "--target", target, stdin="lost\nlost\r\nabcd\r\r\nxy\r42\nend")
                self.assertEqual(done.stdout, "[old][][ab][\n][xy\n]42end\n")

    def test_llvm_code_calls_only_that_years_library(self):
        text = in_main('char s[2]; get_string(s, 2); printf("a=%d%c%s", get_int(), get_char(), s);')
        self.write("testfile.txt", text)
        self.quadc("course", 2026, "--stage", "llvm", "-O2")
        self.assertEqual(set(re.findall(r"^declare (.*)", (self.folder / "llvm_ir.txt").read_text(), re.MULTILINE)),
                         {"i32 @get_int()", "i8 @get_char()", "void @get_string(i8*, i32)", "void @put_int(i32)",
                          "void @put_char(i8)", "void @put_string(i8*)"})

    def test_a_total_can_end_in_a_half(self):
        self.write("a.s", "main: bgez $zero, next\n" + "nop\n" * 9 +
                   "next: clz $t0, $t0\nlwc1 $f0, 0($sp)\nmul $t0, $t0, $t0\ndiv $t0, $sp\nli $v0, 10\nsyscall\n")
        said = self.quadc("run", "a.s", "--stats", "--profile", "--weights", 2026).stderr
        self.assertIn(f"FinalCycle: {1.5 + 1 + 2 + 3 + 18 + 2}\n", said)
        self.assertRegex(said, r" 1\.5 .* bgez")
        self.assertIn(f"FinalCycle: {1 + 5 + 1 + 5 + 15 + 2}\n", self.quadc("run", "a.s", "--stats").stderr)

    def test_code_is_tuned_to_the_weights(self):
        def cost(*words):
            self.quadc("a.sy", "--lang", "buaa2026", "-O2", "-o", "a.s", *words)
            done = self.quadc("run", "a.s", "--stats", "--weights", 2026, stdin="3\n")
            self.assertEqual(done.stdout, "135")
            return float(done.stderr.split()[-1])

        self.write("a.sy", in_main("put_int(get_int() * 45);"))
        self.assertLessEqual(cost(), cost("--weights", 2025))
        self.assertEqual(self.quadc("run", "a.sy", "--lang", "buaa2026", "--stats", stdin="3\n").stderr,
                         self.quadc("run", "a.sy", "--lang", "buaa2026", "--stats", "--weights", 2026,
                                    stdin="3\n").stderr)

    def test_check_refuses_each_point_of_doubt(self):
        programs = {in_main(statements): message for statements, message in DOUBTS.items()}
        programs["static int s; " + in_main("")] = "outside a function"
        for text, message in programs.items():
            with self.subTest(text):
                self.run_program(text, stdin="abc\n")
                self.assertIn(message, self.run_program(text, "--check", stdin="abc\n", status=1).stderr)

    def test_check_takes_what_the_course_promises(self):
        text = in_main("""char s[3], cut[1] = "ab", c = (char)255 + (char)200; const char k[2] = "k";
                          get_string(s, 3); if (c > 'a' && s[0] == 'a') printf("%s%s%c%d", s, k, cut[0], (int)c);""")
        self.assertEqual(self.run_program(text, "--check", stdin="abc\n").stdout, "abka199")

    def test_a_switch_may_be_long_but_not_deep(self):
        cases = "".join(f"case {number * 3}: put_int({number}); break;\n" for number in range(20_000))
        for parser, level in zip(PARSERS, ("-O0", "-O2")):
            done = self.run_program(in_main(f"switch (get_int()) {{ {cases} }}"), "--parser", parser, level,
                                    stdin="45000\n")
            self.assertEqual(done.stdout, "15000")
            for deep in ("switch (1) { default: " * 6000 + "}" * 6000, "put_int(" + "(int)" * 6000 + "1);"):
                self.assertIn("5000", self.run_program(in_main(deep), "--parser", parser, status=1).stderr)

    def test_explain_and_debug(self):
        self.write("a.sy", in_main("\nchar c = (char)get_int();\nswitch (c) { case 'a':\nput_char(c); }\n"))
        self.write("in.txt", "97\n")
        self.quadc("explain", "--lang", "buaa2026", "a.sy", "--input", "in.txt", "-o", "a.html")
        self.assertIn("CaseStmt", (self.folder / "a.html").read_text())
        said = self.quadc("debug", "--lang", "buaa2026", "a.sy", "--input", "in.txt", stdin="break 4\ngo\nprint c\n")
        self.assertIn("'a'", said.stdout.split("put_char")[-1])

    def test_the_judge_takes_each_stage(self):
        self.write("cases/good/testfile.txt", in_main("char s[5]; get_string(s, 5); switch (s[0]) { case 'a': "
                                                      "put_string(s); }"))
        self.write("cases/good/in.txt", "ab\n")
        self.write("cases/bad/testfile.txt", in_main("\nswitch (1) { default: default: }"))
        self.write("cases/bad/error.txt", "2 n\n")
        for stage in ("lexer", "parser", "symbol", "llvm", "mips"):
            with self.subTest(stage):
                said = self.quadc("judge", "cases", "--course", 2026, "--stage", stage, "--compiler",
                                  f"{QUADC_WORD} course 2026 --stage {stage}").stdout
                # The bad case's one error is found by a later stage than the lexer or the parser.
                self.assertIn("1 passed, 0 failed, 1 skipped" if stage in ("lexer", "parser") else "2 passed", said)
