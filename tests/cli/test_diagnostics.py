"""Programs that must be refused: each mistake gives one error, at its place, in words that name the cause."""

import re
from itertools import product

from harness import QuadcTest
from program_text import in_main, place_of

ERROR = re.compile(r"^a\.txt:(\d+):(\d+): error: (.*)$", re.MULTILINE)

# For each language, programs with an @ where the one error must point, and a part of its message.
MISTAKES = {
    "sysy": [
        (in_main("int a; int @a;"), "already declared"),
        ("int f; int @f() { return 1; }" + in_main(""), "already declared"),
        ("int f(int a) { int @a; return 1; }" + in_main(""), "already declared"),
        (in_main("int count; @cuont = 1; cuont = 2;"), "did you mean 'count'"),
        (in_main("{ int inner; } @inner = 1;"), "not declared"),
        (in_main("@f();") + "void f() {}", "not declared yet"),
        (in_main("int putint; @putint(1);"), "cannot be called"),
        (in_main("int a = @getint;"), "is a function"),
        (in_main("int a = @putint(1);"), "no value"),
        (in_main("int a[2]; int b = @a + 1;"), "add an index"),
        (in_main("int a[2], b[2]; @a = b;"), "whole array"),
        (in_main("const int a[1] = {1}; @a[0] = 2;"), "is a constant"),
        (in_main("int a; @a[0] = 1;"), "not an array"),
        (in_main("int a[2]; @a[0][0] = 1;"), "one index too many"),
        (in_main("int a[2]; a[@0.5] = 1;"), "must be an integer"),
        (in_main("int a = 1.5 @% 2;"), "cannot be applied"),
        (in_main("@putint(1, 2);"), "takes 1 argument,"),
        (in_main("float a[2]; @getarray(a);"), "must be an array (int[])"),
        ("void f(int a[][3]) {}" + in_main("int a[2][2]; @f(a);"), "int[][3]"),
        ("void f(int a[]) {}" + in_main("const int a[1] = {1}; f(@a);"), "could change it"),
        (in_main('@printf("%d %d", 1);'), "prints 2 values"),
        (in_main('printf(@"%s", 1);'), "cannot hold '%s'"),
        (in_main('printf("%d", @1.5);'), "this is a float"),
        (in_main("putf(@1);"), "must be a string"),
        (in_main('int a = @"text";'), "a string can only"),
        (in_main("int n = 2; int a[@n] = {1, 2, 3};"), "the variable 'n'"),
        (in_main("const int n = @getint(); int a[n];"), "call a function"),
        (in_main("const int n = @n + 1;"), "its own definition"),
        (in_main("static int n = @getint();"), "static variable"),
        ("int a = 1 @/ 0;" + in_main(""), "divides by zero"),
        ("int a = @1e10;" + in_main(""), "too large for an int"),
        ("const int a[2] = {1, 2}; int b = a[@2];" + in_main(""), "outside an array"),
        (in_main("int a[@-1];"), "at least 0"),
        (in_main("int a[@1.0];"), "must be an integer"),
        (in_main("void @a; a = 1;"), "cannot be 'void'"),
        (in_main("int a = @{1};"), "takes no braces"),
        (in_main("int a[1] = @1;"), "go in braces"),
        (in_main("int a[2] = {@{1, 2}, 3};"), "no row"),
        (in_main("int a[2][2] = {1, @{2}};"), "no row"),
        (in_main("int a[2] = {1, 2, @3, 4};"), "room for 2"),
        (in_main("int a[2] = {@1.5};"), "with a float"),
        (in_main('char a[2] = @"abc";'), "3 characters"),
        ("@static int a;" + in_main(""), "inside a function"),
        ("int f() { return 0; }@", "no function 'main'"),
        ("int @main(int a) { return a; }", "must be 'int main()'"),
        ("void f() { @return 1; }" + in_main(""), "takes no value"),
        (in_main("@return;"), "needs a value"),
        (in_main("while (1) {} @break;"), "inside a loop"),
        (in_main("int a = @09;"), "octal"),
        (in_main("int a = @4294967296;"), "too large"),
        (in_main("char c = @'ab';"), "one ASCII character"),
        (in_main("char c = @'\\';\n"), "not closed"),
        (in_main('printf(@"text);\n'), "not closed"),
        (in_main("") + "@/* comment", "never closed"),
        (in_main("int a@；"), "full-width"),
        (in_main("printf(@“text”);"), "curly quote"),
        ("@#include <stdio.h>\n" + in_main(""), "no preprocessor"),
        ("int main(void@) { return 0; }", "written '()'"),
        ("int f()@;" + in_main(""), "no prototypes"),
        (in_main("for (@int i = 0; i < 3; i = i + 1) {}"), "declared before its 'for'"),
        (in_main("int a; if (a @= 1) {}"), "'==' compares"),
        (in_main("int a; a++@;"), "no operator '++'"),
        (in_main("double@ a;"), "sysy has no 'double'"),
        (in_main("float a = 1.0@f;"), "followed by letters"),
        ("int f() { return 0;\nint main@() { return 0; }", "lacks a '}'"),
        (in_main("int a; retrun@ a;"), "meant to be 'return'"),
        (in_main("Int@ a;"), "meant to be 'int'"),
        (in_main("whlie (1)@\n{}"), "meant to be 'while'"),
        (in_main("int i; for (i = 0; i < 3; i@++) {}"), "no operator '++'"),
        (in_main('int a;\nscanf("%d", @&a);\n'), "x = getint();"),
        (in_main("int a; if (a <@> 1) {}"), "written '!='"),
        (in_main("int a; if (a@ and 1) {}"), "sysy has no 'and'"),
        (in_main("int a; if (a) {}; @else {}"), "stray ';'"),
        (in_main("if (1)@ int a;"), "only inside braces"),
        (in_main("int a[@] = {1};"), "only the first size of a parameter"),
        (in_main("int a[2][2]; a[0@, 1] = 1;"), "a[i][j]"),
        (in_main("int @if;"), "a keyword cannot be a name"),
        ("int a; @a = 1;" + in_main(""), "inside a function"),
    ],
    "sysy2022": [
        (in_main("int a = 1 @< 2;"), "only stand in a condition"),
        (in_main("if ((1 @< 2)) {}"), "outside any parentheses"),
        (in_main("int a = @!1;"), "only stand in a condition"),
        (in_main('@printf("text");'), "no such keyword"),
        (in_main("int a = @'a';"), "no character constants"),
    ],
    "buaa2024": [
        (in_main("int @a[2][2];"), "at most 1 dimension"),
        (in_main("int a, b; for (a = 0, @b = 0; ; ) {}"), "only one assignment"),
        (in_main("int a = @0x10;"), "only decimal"),
        (in_main("int a = @1.5;"), "no float"),
        (in_main("") + "@void f() {}", "'main' last"),
        (in_main("int a = @getint();"), "a statement of its own"),
        (in_main("while (1)@ {}"), "buaa2024 has no 'while'"),
    ],
    "buaa2025": [(in_main("int a = @getchar();"), "not declared")],
    "minidecaf": [
        (in_main("int a = @2147483648;"), "too large"),
        (in_main("int a[@0];"), "at least 1"),
        (in_main("int a[@1 + 1];"), "plain number"),
        (in_main("int a; @(a = 1) = 2;"), "can be assigned"),
        (in_main("int a; @&a;"), "no pointers"),
        (in_main("for (int i = 0; ; ) {} @i = 1;"), "not declared"),
        ("int f(int a); int @f() { return 0; }" + in_main(""), "other types"),
        ("int f(int@) { return 0; }" + in_main(""), "needs a name"),
        ("int @putint(int a, int b);" + in_main(""), "the library's function"),
        ("int main(void@) { return 0; }", "written '()'"),
    ],
    "minidecaf2020": [
        (in_main("int *p = @0;"), "a pointer (int*) is needed"),
        (in_main("int *p; if (@p) {}"), "cannot be a test"),
        (in_main("int *p; p @+ p;"), "cannot be applied"),
        (in_main("int *p; p @< p;"), "cannot be applied"),
        (in_main("int a[2]; &@a;"), "has an address"),
        (in_main("int a; @*a;"), "cannot be applied"),
        (in_main("int *p; @1 ? p : 0;"), "one type"),
        (in_main("int a[1] = @{1};"), "cannot have an initialiser"),
        (in_main("int a, @b;"), "only one name"),
        ("int f(int @a[]) { return 0; }" + in_main(""), "pass a pointer"),
        ("int a = @1 + 1;" + in_main(""), "plain number"),
    ],
    "minic": [
        ("if @x then write 1 end", "must be a comparison"),
        ("x := @1 < 2", "this is a comparison"),
        ("write (1 < 2) @+ 1", "cannot be applied"),
        ("goto @nowhere", "no label"),
        ("a: void; @a: void", "already a label"),
        ("@continue", "inside a loop"),
        ("while x < 3 x := x + 1 @end", "'do' is missing"),
        ("x := 1@\nwrite x", "missing ';'"),
        ("x @= 1", "written ':='"),
        ("if x =@= 1 then void end", "'equal' is written '='"),
        ("if x @!= 1 then void end", "written '<>'"),
        ("@// comment\nvoid", "written '{ ... }'"),
        ("Write @x", "meant to be 'write'"),
        ("if x < 1 and @y < 1 then void end", "minic has no 'and'"),
        ("if x < 1 then write x@", "expected ';', 'else', 'end' or an operator"),
        ("repeat void;@", "expected a statement or 'until'"),
        ("do x := 1 @until x < 1", "expected ';', 'while' or an operator"),
        ("while x < 1 @then void end", "expected 'do', a statement or an operator"),
    ],
}


class DiagnosticTest(QuadcTest):
    def errors(self, text, language="sysy"):
        self.write("a.txt", text)
        self.said = self.quadc("--lang", language, "--target=quads", "a.txt", "-o", "a.quads", status=1).stderr
        self.assertFalse((self.folder / "a.quads").exists())
        return [(int(line), int(column), message) for line, column, message in ERROR.findall(self.said)]

    def test_one_mistake_gives_one_error_at_its_place(self):
        for language, mistakes in MISTAKES.items():
            for marked, words in mistakes:
                with self.subTest(language=language, program=marked):
                    errors = self.errors(marked.replace("@", ""), language)
                    self.assertEqual([error[:2] for error in errors], [place_of("@", marked)], self.said)
                    self.assertIn(words, errors[0][2])

    def test_mistakes_in_pl0_and_cminus(self):
        for language, text, said in (
            ("pl0", "var x; begin x := 1 x := 2 end.", "missing ';'"),
            ("pl0", "var x; begin x := 1 end", "expected '.'"),
            ("pl0", "const c = 1; c := 2.", "constant"),
            ("pl0", "var x; call x.", "'x'"),
            ("pl0", "begin y := 1 end.", "'y'"),
            ("pl0", "(* ! 1.", "never closed"),
            ("cminus", "void main(void) { int x; x = -1; }", "'-'"),
            ("cminus", "void main(void) { void x; }", "void"),
            ("cminus", "void main(void) { putint(1); }", "'putint'"),
        ):
            errors = self.quadc("run", "--lang", language, "-", stdin=text, status=1).stderr
            self.assertIn(said, errors.splitlines()[0])
            self.assertNotIn("parses as", errors)

    def test_a_note_shows_the_earlier_declaration(self):
        self.errors("int total;\nint total;\nint main() { return 0; }")
        self.assertIn("a.txt:1:5: note: 'total' was first declared here\n", self.said)

    def test_a_note_shows_what_was_left_open(self):
        for language, text, note in (
            ("minic", "repeat\n  if x < 1 then void end;\n  write x\n",
             "1:1: note: this 'repeat' has not had its 'until'"),
            ("minic", "repeat\n  while x < 1 do void\nuntil x = 1\n", "2:3: note: this 'while' has not had its 'end'"),
            ("sysy", "int main() {\n  if (1 &&\n      2) {\n  }\n  if (1) {\n    ;\n}\n",
             "5:10: note: by the indentation"),
            ("sysy", "int f() {\n\tif (1) {\n\t\treturn 1;\n}\nint main() {}\n", "2:9: note: by the indentation"),
            ("minidecaf", "int main() {\n  if (1)\n    ;\n  }\n  return 0;\n}\n", "4:3: note: by the indentation"),
            ("sysy", "int main() { return 0;", "1:12: note: this '{' has not had its '}'"),
        ):
            with self.subTest(text):
                self.assertEqual(len(self.errors(text, language)), 1, self.said)
                self.assertIn(f"a.txt:{note}", self.said)

    def test_two_signs_that_look_like_an_increment_draw_a_warning(self):
        said = self.quadc("run", self.write("a.sy", "int main() { int a = 3; ++a; return --a; }"), status=3).stderr
        self.assertEqual(re.findall(r"warning: there is no operator '(..)'", said), ["++"])

    def test_a_missing_bracket_is_shown_after_the_token_before(self):
        self.errors("int main() {\n    int a = 1\n\n    return a;\n}\n")
        self.assertIn("    2 |     int a = 1\n      |              ^\n      |              ;\n", self.said)

    def test_independent_semantic_errors_are_all_reported(self):
        errors = self.errors("int main() {\n a = 1;\n int b = 2\n b[0] = 1;\n break;\n return b;\n}\n")
        self.assertEqual([line for line, _, _ in errors], [2, 3, 4, 5])

    def test_parsing_resumes_at_the_next_statement(self):
        lines = ["int f(int a) {", "int x = 1 +;", "if (a > ) { x = 2; } else { x = 3; }", "x = 1;",
                 "for (x = 0; x < ; x = x + 1) {", "x = * 2;", "}", "return x;", "}", "int g(int a, ) { return 1; }",
                 "int main() {", "int b[2] = {1, , 2};", "while (1 { }", "return 0;", "}"]
        for language in ("sysy", "minidecaf"):
            errors = self.errors("\n".join(lines).replace("* 2", "/ 2"), language)
            self.assertEqual([line for line, _, _ in errors], [2, 3, 5, 6, 10, 12, 13], self.said)

    def test_files_as_people_save_them(self):
        clean = "int main() {\n\tint a = 6; // comment\n\t/* comment\n\t*/ return a * 7;\n}\n"
        chinese = clean.replace("comment", "注释，表")
        for saved in (clean.replace("\n", "\r\n").encode(), clean.replace("\n", "\r").encode(), clean.strip().encode(),
                      chinese.encode("utf-8-sig"), chinese.encode("gbk")):
            for language in ("sysy", "buaa2023", "minidecaf"):
                self.quadc("run", "--lang", language, self.write("第 一.txt", saved), status=42)
            errors = self.errors(saved.replace(b"a * 7", b"b"))
            self.assertEqual([error[:2] for error in errors], [(4, 12)])
        self.assertEqual(self.quadc("run", self.write("a.min", "{注释}\r\nwrite 1\r\n".encode("gbk"))).stdout, "1\n")


class LimitTest(QuadcTest):
    NESTINGS = {
        "parentheses": lambda n: in_main("int a = " + "(" * n + "1" + ")" * n + ";"),
        "signs": lambda n: in_main("int a = " + "-" * n + "1;"),
        "calls": lambda n: "int f(int a) { return a; }" + in_main("int a = " + "f(" * n + "1" + ")" * n + ";"),
        "indices": lambda n: "int a[1];" + in_main("int b = " + "a[" * n + "0" + "]" * n + ";"),
        "blocks": lambda n: in_main("{" * (n - 1) + "}" * (n - 1)),
        "ifs": lambda n: in_main("if (1) " * (n - 1) + ";"),
        "dimensions": lambda n: "int a" + "[1]" * n + ";" + in_main(""),
    }

    def test_nesting_is_taken_up_to_the_limit_and_refused_past_it(self):
        for name, program in self.NESTINGS.items():
            with self.subTest(name):
                self.quadc("run", self.write("a.sy", program(5000)))
                self.quadc("a.sy", "--emit", "ast")
                self.assertIn("more than 5000 levels", self.quadc(self.write("a.sy", program(5001)), status=1).stderr)

    def test_endless_nesting_is_refused_before_its_end(self):
        for opener in ("(", "{", "if (1) ; else {", "if (1) ; else while (1) "):
            said = self.quadc(self.write("a.sy", "int main() {" + opener * 1_000_000), status=1).stderr
            self.assertIn("more than 5000 levels", said)

    def test_endless_dimensions_are_refused_before_their_end(self):
        self.write("a.sy", "int a" + "[1]" * 6000)
        for words in product(("--lang=sysy", "--lang=minidecaf"), ("--parser=generated", "--parser=handwritten")):
            self.assertIn("a.sy:1:15007: error: this is nested more", self.quadc("a.sy", *words, status=1).stderr)

    def test_length_is_not_depth(self):
        count = 100_000
        arms = "".join(f"if (a == {arm}) return {arm % 200}; else " for arm in range(count))
        self.quadc("run", self.write("a.sy", in_main(f"int a = {count - 1}; {arms};")), status=199)
        self.quadc("run", self.write("a.sy", in_main("int a = 1; return a" + " + a" * count + ";")), status=161)
        self.quadc("run", self.write("a.sy", in_main("int a = 1; if (a" + " && a" * count + ") return 7;")), status=7)

    def test_an_object_may_have_two_gibibytes(self):
        self.quadc(self.write("a.sy", "int a[1024][524288];" + in_main("")), "--emit", "symbols")
        for sizes in ("[1024][524289]", "[2147483647][2147483647][2147483647]"):
            self.assertIn("limit of 2 GiB", self.quadc(self.write("a.sy", f"int a{sizes};"), status=1).stderr)

    def test_open_quotes_are_scanned_once(self):
        for text in ("'" + "\\'" * 300_000, 'printf("\\"' + ',\\"\\"' * 300_000):
            said = self.quadc("--lang", "buaa2025", self.write("a.sy", in_main(text)), status=1).stderr
            self.assertIn("not closed", said)
