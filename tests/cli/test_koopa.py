"""Koopa as a language and as a target. test_programs.py also runs every test program through the target."""

import os
import re

from harness import ROOT, QuadcTest
from program_text import place_of
from random_quads import random_program

LEVELS = ("-O0", "-O1", "-O2")
CORNERS = ROOT / "tests/programs/koopa_corners.koopa"
ABOVE = "global @g = alloc i32, 7\nglobal @a = alloc [i32, 2], {1, 2}\nfun @f(%x: i32): i32 {\n%e: ret %x\n}\n"
LIBRARY = "decl @putint(i32)\n"


def in_main(body, above=ABOVE):
    return f"{above}fun @main(): i32 {{\n%entry:\n{body}\n}}\n"


# In each text, ^ stands before the place of the error.
ERRORS = [
    (in_main("^%a.b = add 1, 2\nret 0"), "'%a.b' is not a symbol"),
    (in_main("^%01 = add 1, 2\nret 0"), "is not a symbol"),
    (in_main("^@0 = add 1, 2\nret 0"), "is not a symbol"),
    (in_main("ret ^0x10"), "only decimal"),
    (in_main("ret ^18446744073709551616"), "64 bits"),
    (in_main("%0 = ^laod @g\nret 0"), "did you mean 'load'"),
    (in_main("ret 0 ^/* open"), "no closing"),
    (in_main("%0 = add 1^，2\nret 0"), "full-width"),
    (in_main("%0 = ^1\nret 0"), "but found '1'"),
    (in_main("%0 = alloc ^}"), "expected a type"),
    (in_main("%0 = add ^zeroinit, 1\nret 0"), "but found 'zeroinit'"),
    ("fun @f() { %e: ret ^}", "start a new line"),
    ("fun @f() { %e: ret\n^", "the end of the file"),
    ("global @a = alloc [i32, 1], {^}", "but found '}'"),
    ("global @a = alloc [i32, ^0], zeroinit", "at least one element"),
    ("global @a = alloc [[i32, 524289], ^1024], zeroinit", "2 GiB"),
    ("global @a = alloc [i32, ^99999999999999999999], zeroinit", "2 GiB"),
    (in_main("jump %a\n^%a:\n%b: ret 0"), "%a is empty"),
    (in_main("%0 = add 1, 2\n^%next: ret 0"), "%entry does not end"),
    (in_main("ret 0\n^ret 1"), "already ended"),
    (in_main("ret 0\n%dead: ret 0\n^ret 1"), "already ended"),
    (ABOVE + "global ^@f = alloc i32, 0", "@f is defined twice"),
    ("decl @h()\nfun ^@h() { %e: ret\n}", "both a 'decl' and a 'fun'"),
    (in_main("%0 = add 1, 2\n^%0 = add 1, 2\nret 0"), "%0 is defined twice"),
    (in_main("jump %a\n%a: ret 0\n^%a: ret 1"), "%a is defined twice"),
    (in_main("^@g = alloc i32\nret 0"), "name of a global variable"),
    (in_main("^%a = add 1, 2\njump %a\n%a: ret 0"), "both a block and a value"),
    (in_main("ret ^%0"), "%0 is not defined"),
    (in_main("%0 = add ^%0, 1\nret 0"), "above its definition"),
    (in_main("%0 = load ^@late\nret 0") + "global @late = alloc i32, 0", "above its definition"),
    (in_main("call ^@late()\nret 0") + "fun @late() { %e: ret\n}", "above its definition"),
    (in_main("jump %b\n%a: @x = alloc i32\njump %b\n%b: store 1, ^@x\nret 0"), "cannot be reached"),
    (in_main("br 1, %a, %b\n%a: %0 = add 1, 2\njump %b\n%b: ret ^%0"), "not defined on every path"),
    (in_main("ret ^@f"), "is a function"),
    (in_main("call ^@g()\nret 0"), "not a function"),
    (in_main("call ^@putint(1)\nret 0"), r"'decl @putint\(i32\)'"),
    (in_main("jump ^%nowhere"), "no block %nowhere"),
    ("fun ^@putint() { %e: ret\n}", "belongs to the course's library"),
    ("global ^@read = alloc i32, 0", "belongs to the course's library"),
    ("decl ^@starttime(i32)", r"'decl @starttime\(\)'"),
    (in_main("call ^@putstr(1)\nret 0", "decl @putstr(i32)\n"), "does not define it"),
    (in_main("call @elsewhere()\nret 0", "decl ^@elsewhere()\n"), "elsewhere"),
    ("fun ^@main() { %e: ret\n}", "must have that type"),
    (in_main("ret ^@g"), r"\*i32, but i32 is needed"),
    (in_main("store ^1, @a\nret 0"), r"\[i32, 2\] is needed"),
    (in_main("call @putarray(2, ^@a)\nret 0", ABOVE + "decl @putarray(i32, *i32)\n"), r"\*\[i32, 2\], but \*i32"),
    (in_main("%0 = add 1, 2\n%1 = load ^%0\nret 0"), "a pointer is needed"),
    (in_main("%0 = getelemptr ^@g, 0\nret 0"), "use 'getptr'"),
    (in_main("store ^{1}, @g\nret 0"), "list in braces"),
    ("global @a = alloc [[i32, 2], 1], {^{1, 2, 3}}", "has 3 items"),
    (in_main("call ^@f()\nret 0"), "takes 1 argument, but it is given 0"),
    (in_main("jump ^%a\n%a(%x: i32): ret 0"), "takes 1 argument"),
    (in_main("^%0 = call @putint(1)\nret 0", LIBRARY), "has no result"),
    (in_main("^ret\n"), "needs a value"),
    ("fun @f() { %e: ret ^0\n}", "cannot have a value"),
    (in_main("jump ^%entry"), "first block"),
    ("fun @f() { %e(^%x: i32): ret\n}", "cannot have parameters"),
    (in_main("br 1, %a(1), ^%a(2)\n%a(%x: i32): ret 0"), "both arms"),
]

# Each with the exit status that the course's tools give it.
DOUBTS = [
    (in_main("ret ^4294967299"), "cut to 3", 3),
    (in_main("%0 = call @f(4, ^5)\nret %0"), "the rest are dropped", 4),
    (in_main("jump %a(4, ^5)\n%a(%x: i32): ret %x"), "the rest are dropped", 4),
    (in_main("%0 = call @h(1)\nret %0", ABOVE + "fun @h(^@g: i32): i32 {\n%e: %0 = load @g\nret %0\n}\n"), "hides", 7),
    (in_main("br 0, %a, %b\n%a: @x = alloc i32\njump %b\n%b: store 6, ^@x\nret 2"), "not on every path", 2),
    (in_main("ret 1", "global ^@memset = alloc i32, 0\n"), "rename it", 1),
]

UNDEFINED = [
    (in_main("%0 = ^shl 1, 32\nret 0"), "a shift by 32"),
    (in_main("%0 = ^shr 1, -1\nret 0"), "a shift by -1"),
    (in_main("%0 = ^mod -2147483648, -1\nret 0"), "overflow"),
    (in_main("%0 = ^add undef, 1\nret 0"), "uninitialised"),
    (in_main("@x = alloc i32\n%0 = load @x\n^ret %0"), "uninitialised"),
    (in_main("%0 = getelemptr @a, 2\n%1 = ^load %0\nret 0"), "element 2 of an array of length 2"),
    (in_main("^call @putint(-2147483648)\nret 0", LIBRARY), "prints wrongly"),
]


class ReaderTest(QuadcTest):
    def check_place(self, text, kind, words, *options, status=1):
        line, column = place_of("^", text)
        said = self.quadc("run", *options, self.write("a.koopa", text.replace("^", "")).name, status=status).stderr
        self.assertRegex(said, rf"(?m)^a\.koopa:{line}:{column}: {kind}: .*{words}")
        return said

    def test_each_rule_has_one_placed_error(self):
        for text, words in ERRORS:
            with self.subTest(text):
                self.assertEqual(self.check_place(text, "error", words).count(": error: "), 1)

    def test_what_the_tools_accept_by_accident(self):
        for text, words, status in DOUBTS:
            with self.subTest(text):
                self.check_place(text, "warning", words, status=status)
                self.check_place(text, "error", words, "--check")

    def test_check_stops_at_what_is_undefined(self):
        for text, words in UNDEFINED:
            with self.subTest(text):
                self.check_place(text, "error", words, "--check", "--verify")

    def test_check_allows_wrapping_and_passing_undef_on(self):
        text = in_main("%0 = add 2147483647, 1\nstore undef, @g\njump %a(undef)\n%a(%x: i32): ret 0")
        self.assertEqual(self.quadc("run", "--check", self.write("a.koopa", text)).stderr, "")

    def test_independent_errors_are_all_reported(self):
        text = in_main("%0 = load %missing\n%1 = add %0, 1\n%2 = add @g, 1\nret %2")
        said = self.quadc(self.write("a.koopa", text), status=1).stderr
        self.assertEqual(re.findall(r":(\d+):\d+: error", said), ["8", "10"])

    def test_unreachable_blocks_are_only_parsed(self):
        text = in_main("ret 5\n^%a: %0 = load %missing\njump %nowhere\n%b: ret @g")
        self.check_place(text, "warning", "%a cannot be reached.*1 other block", "--check", status=5)

    def test_files_as_editors_save_them(self):
        text = CORNERS.read_text()
        expected = self.quadc("run", CORNERS, status=5).stdout
        for saved in ("\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.strip().replace(" ", "\t"),
                      ("// 注释\n" + text).encode("gbk"), text + "// no line end"):
            self.assertEqual(self.quadc("run", self.write("a.koopa", saved), status=5).stdout, expected)
        self.assertIn("UTF-16", self.quadc("run", self.write("a.koopa", text.encode("utf-16")), status=1).stderr)

    def test_explain_and_debug(self):
        self.write("a.koopa", in_main("%0 = call @f(42)\ncall @putint(%0)\nret 0", ABOVE + LIBRARY))
        self.quadc("explain", "a.koopa", "-o", "a.html")
        self.assertIn('"machines":', (self.folder / "a.html").read_text())
        said = self.quadc("debug", "a.koopa", stdin="break line 10\ngo\ngo\nquit\n").stdout
        self.assertRegex(said, r"(?s)call @putint\(%0\).*42")


class LimitTest(QuadcTest):
    COUNT = 10_000

    def test_nesting(self):
        for opening, closing in (("*", ""), ("[", ", 1]"), ("(): ", ""), ("(", ")")):
            for depth, status in ((5000, 0), (5001, 1), (1_000_000, 1)):
                with self.subTest(opening=opening, depth=depth):
                    text = in_main("ret 0", f"global @x = alloc {opening * depth}i32{closing * depth}, zeroinit\n")
                    said = self.quadc("run", self.write("a.koopa", text), status=status).stderr
                    self.assertEqual("more than 5000 levels" in said, status == 1)

    def test_the_deepest_initialiser(self):
        deep = f"global @x = alloc {'[' * 5000}i32{', 1]' * 5000}, {'{' * 5000}3{'}' * 5000}\n"
        self.quadc("run", self.write("a.koopa", in_main("ret 0", deep)))
        self.assertIn("5000 levels", self.quadc(self.write("a.koopa", deep.replace("3}", "{3}}")), status=1).stderr)

    def test_length_is_not_depth(self):
        # The blocks stand in reverse order, so every use is above its definition.
        blocks = [f"%b{n}: %v{n + 1} = add %v{n}, 1\njump %b{n + 1}\n" for n in reversed(range(self.COUNT))]
        body = f"%v0 = add 0, 0\njump %b0\n{''.join(blocks)}%b{self.COUNT}: call @putint(%v{self.COUNT})\nret 0"
        self.write("a.koopa", in_main(body, LIBRARY))
        self.assertEqual(self.quadc("run", "a.koopa", "--target", "koopa").stdout, str(self.COUNT))

    def test_a_large_array_costs_nothing(self):
        text = in_main("@x = alloc [i32, 100000000]\nstore zeroinit, @x\n%0 = load @x\nstore %0, @x\nret 0", "")
        self.assertLess(len(self.quadc(self.write("a.koopa", text), "--emit", "quads").stdout), 2000)

    def test_the_errors_are_limited(self):
        said = self.quadc(self.write("a.koopa", in_main("store 1, %x\n" * self.COUNT + "ret 0")), status=1).stderr
        self.assertEqual(said.count(": error: "), 50)


class WriterTest(QuadcTest):
    def written(self, file, *options, stdin=""):
        """The Koopa for a program, once it has been read back without a warning and has printed the same."""
        expected = self.quadc("run", file, *options, "--target", "quads", stdin=stdin, status=None)
        self.quadc(file, *options, "--target", "koopa", "-o", "written.koopa")
        done = self.quadc("run", "written.koopa", stdin=stdin, status=expected.returncode)
        self.assertEqual((done.stdout, done.stderr), (expected.stdout, ""))
        return (self.folder / "written.koopa").read_text()

    def test_random_quadruples(self):
        for seed in range(int(os.environ.get("SEEDS", 2))):
            text, stdin = random_program(seed, has_floats=False)
            for level in LEVELS:
                with self.subTest(seed=seed, level=level):
                    self.written(self.write("a.quads", text), level, stdin=stdin)

    def test_optimising_koopa_removes_its_loads(self):
        plain = self.written(ROOT / "docs/examples/sum.c", "--lang=pku", stdin="3")
        self.assertIn("@sum = alloc i32", plain)
        optimised = self.written(self.write("plain.koopa", plain), "-O1", stdin="3")
        self.assertNotRegex(re.sub("//.*", "", optimised), "alloc|load|store")
        self.assertRegex(optimised, r"%block\d+\(.*%sum\w*: i32")

    def test_names_that_koopa_or_its_library_reserves(self):
        self.write("a.sy", """int read = 1, x = 2, x_1 = 3, entry = 4;
            int write(int x, int entry) { return x + entry + read; }
            int getch(int block1) { if (block1) return 5; return 6; }
            int memset() { int main = 7; { int x = 8; { int x = 9; main = main + x; } } return main + x_1; }
            int main() { putint(write(x, entry) + getch(1) + memset()); return 0; }""")
        for level in LEVELS:
            self.written("a.sy", level)

    def test_a_sparse_array_stays_short(self):
        self.write("a.sy", "int a[3000][3000] = {{1}, {}, {0, 2}};\nint main() { a[2999][2999] = 4;\n"
                           "return a[0][0] + a[getint()][1] + a[2999][2999]; }")
        self.assertLess(len(self.written("a.sy", stdin="2")), 40_000)

    def test_sysy_keeps_its_own_arrays(self):
        self.write("a.sy", "int a[100];\nint main() { int n = getarray(a), i = 0, s = 0;\n"
                           "while (i < n) { s = s + a[i]; i = i + 1; } return s; }")
        self.assertIn("global @a = alloc [i32, 100]", self.written("a.sy", "-O2", stdin="3 1 2 3"))

    def test_mutual_recursion(self):
        self.write("a.c", """int odd(int n, int *count);
            int even(int *count, int n) { int a[2]; a[1] = n; if (n == 0) return 1; odd(n - 1, count); return a[1]; }
            int odd(int n, int *count) { *count = *count + 1; return n ? even(count, n - 1) : 0; }
            int main() { int count = 0; int last = even(&count, 9); return last * 10 + count; }""")
        for level in LEVELS:
            self.written("a.c", "--lang=minidecaf2020", level)

    def test_pointers_that_koopa_cannot_type_or_compare(self):
        self.write("a.c", """int table[3];
            int *odd(int *p, int n);
            int *even(int *p, int n) { int own = n; int *q = &own; int **r = &q; return **r ? odd(p + 1, n - 1) : p; }
            int *odd(int *p, int n) { return even(p, n); }
            int main() { int *p = (int*)table; *even(p, 2) = 7;
                         return (even(p, 2) - p) * 10 + table[2] + (p == p); }""")
        for level in LEVELS:
            self.written("a.c", "--lang=minidecaf2020", level)
