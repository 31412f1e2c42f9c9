"""Warnings. In each case an @ marks the place of the one warning that it must get."""

import re

from harness import ROOT, QuadcTest
from program_text import place_of

CERTAIN = {
    "int x; return @x + 1;": "'x' is read before",
    "int x; return c * 2 + @x;": "'x' is read before",
    "int x; a[c] = @x; x = 1; return x;": "'x' is read before",
    "int x; if (@x) return 1;": "'x' is read before",
    "int x; x = @x + 1; return x;": "'x' is read before",
    "int x = 1; putint(x); { int x; putint(@x); }": "'x' is read before",
    "int i, m[2][2] = {}; putint(m[@i][c]);": "'i' is read before",
    "if (c)@; putint(1);": "ends the 'if'",
    "if (c)@;\n{ putint(1); }": "ends the 'if'",
    "c @== 5;": "was an assignment meant",
    "if (1 < c @< 5) putint(1);": "always true",
    "if (9 > c @> 5) putint(1);": "always false",
    "return c @/ 0;": "divides by zero",
    "return c @% (N - 3);": "divides by zero",
    "return a[@3];": "indices are 0 to 2",
    "a[@N] = 1;": "the index 3",
    "return a[@-1];": "the index -1",
    "int m[2][3] = {}; return m[@2][0];": "indices are 0 to 1",
}

POSSIBLE = {
    "int x; if (c) { x = 1; a[0]=x; } return @x;": "'x' may be read",
    "int sum; while (c) { sum = @sum + c; c = c - 1; }": "'sum' may be read",
    "int @x;": "'x' is never used",
    "int @x[2];": "'x' is never used",
    "int @x; x = 1;": "never read",
    "return 1; @putint(1); putint(2);": "can never run",
    "while (1) putint(1); @putint(2);": "can never run",
    "while (c) { break; @c = 1; }": "can never run",
    "if (0 <= c @< a[0]) putint(1);": "write two comparisons",
    "if (getint())@;\n\n{ putint(1); }": "ends the 'if'",
    "if (1 < 2 @< 3) putint(1);": "write two comparisons",
    "@c + 1;": "no effect",
}

INNOCENT = (
    "int x; if (c) x = 1; else x = 2; return x;",
    "int x; while (1) { x = getint(); if (x) break; } return x;",
    "int x; for (;;) { x = 1; break; } return x;",
    "static int x; return x;",
    "if (0 && 1 / 0) putint(a[3]);",
    "if (N - 1 > 3) putint(a[4] / (N - 3));",
    "if (c); else putint(1);",
    "if (c)\n;",
    "while (getch() != 10);",
    "if ((1 < c) < 5 && c < 1 == 0) putint(1);",
    "putfloat(1.0 / 0);",
    "return a[N - 1] + a[0];",
    "while (!0) putint(1);",
    "getint();",
)


def program(statements):
    return f"const int N = 3; int a[N], c;\nint main() {{ {statements} return 0; }}\n"


class WarningsTest(QuadcTest):
    def warnings(self, text, *words, name="a.sy"):
        self.write(name, text)
        said = self.quadc(name, "--emit", "quads", *words).stderr
        return re.findall(r"^a\.\w+:(\d+:\d+): warning: (.*)", said, re.MULTILINE)

    def check(self, marked, message, *words, **options):
        line, column = place_of("@", marked)
        found = self.warnings(marked.replace("@", ""), *words, **options)
        self.assertEqual([place for place, _ in found], [f"{line}:{column}"], found)
        self.assertIn(message, found[0][1])

    def test_certain_mistakes_need_no_option(self):
        for statements, message in CERTAIN.items():
            with self.subTest(statements):
                self.check(program(statements), message)

    def test_possible_mistakes_need_wall(self):
        for statements, message in POSSIBLE.items():
            with self.subTest(statements):
                self.check(program(statements), message, "-Wall")
                self.assertEqual(self.warnings(program(statements).replace("@", "")), [])

    def test_innocent_code(self):
        for statements in INNOCENT:
            with self.subTest(statements):
                self.assertEqual(self.warnings(program(statements), "-Wall"), [])

    def test_a_missing_return(self):
        main = "int main() { }"
        self.check("int g() { return 1; } int f() { putint(1); @} int main() { return f(); }", "has no 'return'")
        self.assertEqual(self.warnings("int f() { putint(1); } int main() { f(); }"), [])
        self.check("int f(int a) { if (a) return 1; @}" + main, "may reach its end", "-Wall")
        for body in ("if (a) return 1; else return 2;", "while (1) if (a) return 1;", "while (1) putint(a);"):
            self.assertEqual(self.warnings(f"int f(int a) {{ {body} }}" + main, "-Wall"), [])

    def test_other_languages(self):
        self.check("procedure p; var x; begin write(@x) end;\nbegin call p end.", "'x' is read", name="a.pl0")
        self.check("read x; write x @/ 0", "divides by zero", name="a.min")
        self.assertEqual(self.warnings("write x", "-Wall", name="a.min"), [])  # a MiniC variable starts at zero
        past_the_end = "int main() { int a[2]; int x; int *p = &a[2]; int *q = &x; *q = 1; return x + (p == q); }"
        self.assertEqual(self.warnings(past_the_end, "--lang", "minidecaf2020", "-Wall"), [])

    def test_the_manuals_programs_have_none(self):
        for path in (ROOT / "docs/examples").glob("*.*"):
            if path.suffix in (".sy", ".min", ".pl0"):
                language = re.findall(r"^// lang: (.*)", path.read_text(), re.MULTILINE)
                with self.subTest(path.name):
                    self.quadc(path, "--emit", "quads", "-Wall", "-Werror", *(f"--lang={name}" for name in language))

    def test_werror_and_w(self):
        self.write("a.sy", program("int x; ++c; putint(x);"))
        self.assertEqual(self.quadc("run", "a.sy").stderr.count("warning:"), 2)
        self.assertEqual(self.quadc("run", "a.sy", "-Wall", "-Werror", "-w").stderr, "")
        for words in (["a.sy", "-o", "a.s"], ["run", "a.sy"], ["a.sy", "--emit", "live"]):
            done = self.quadc(*words, "-Werror", status=1)
            self.assertEqual((done.stderr.count("error:"), done.stderr.count("[-Werror]"), done.stdout), (2, 2, ""))
        self.assertFalse((self.folder / "a.s").exists())
        self.quadc("a.sy", "--emit", "ast", "-Werror", status=1)
        self.assertIn("all, error", self.quadc("a.sy", "-Wal", status=2).stderr)

    def test_they_never_enter_a_courses_files(self):
        self.write("testfile.txt", program("int x; if (c); c = x / 0 + a[3];"))
        self.assertEqual(self.quadc("course", 2026).stderr, "")
        self.assertFalse((self.folder / "error.txt").exists())

    def test_advice_for_habits_from_c(self):
        for language, statements, advice in (
                ("sysy", 'for (c = 0; c < 3; c = c + 1) scanf("%d", &a[c]);', "'x = getint();'"),
                ("sysy", 'scanf("%d %d",\n&c,\n&a[0]);', "'x = getint();'"),
                ("sysy", 'scanf("%d", a);', "'x = getint();'"),
                ("buaa2026", 'if (c) scanf("%d", &c);', "'x = get_int();'"),
                ("sysy", "int scanf; if (scanf & c) ;", "'&&'"),
                ("sysy", "for (c = 0; c < 3; ++c) ;", "no operator '++'"),
                ("sysy", "for (c = 3; c > 0; c--) ;", "no operator '--'"),
                ("sysy", "putchar(10);", "'putch(c);'"),
                ("buaa2025", "putchar(10);", "'printf'"),
                ("buaa2026", "putchar('a');", "'put_char(c);'"),
                ("sysy2022", "c = getchar();", "'c = getch();'")):
            for parser in ("generated", "handwritten"):
                with self.subTest(statements=statements, parser=parser):
                    said = self.quadc(self.write("a.sy", program(statements)), "--lang", language, "--parser", parser,
                                      status=1).stderr
                    self.assertIn(advice, said.splitlines()[0])
