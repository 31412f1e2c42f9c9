"""`quadc run --check` stops where a program relies on something undefined, and nowhere else."""

from harness import QuadcTest

HELPERS = """int g;
int bump() { g = g + 1; return g; }
int peek() { return g; }
int at(int a[], int i) { return a[i]; }
int sum(int n) { int a[2] = {n, 1}; if (n == 0) return 0; return sum(n - 1) + sum(0) + a[0]; }
int maybe(int a) { if (a) return 1; }
"""
MAIN_LINE = 7

FAULTS = [
    ("int a; g = a;", "uninitialised"),
    ("int a[2]; a[0] = 1; g = a[1];", "uninitialised"),
    ("int a[2]; a[0] = 1; putarray(2, a);", "uninitialised"),
    ("while (g < 2) { int a; if (g) g = a; a = 1; g = g + 1; }", "uninitialised"),
    ("int a[2][3] = {}; g = a[0][3];", "index 3 is outside an array of length 3"),
    ("int a[2]; a[-1] = 0;", "index -1"),
    ("int a[1]; getarray(a);", "element 1 of an array of length 1"),
    ("g = 1 / g;", "division by zero"),
    ("float a = 1.0 / g;", "division by zero"),
    ("g = 2147483647; g = g + 1;", "overflow: 2147483647 + 1"),
    ("g = 65536; g = g * g;", "overflow"),
    ("g = -2147483648; g = -g;", "overflow"),
    ("g = -2147483648; g = g % -1;", "overflow"),
    ("const int a = 2147483647 + 1;", "overflow: 2147483647 + 1"),
    ("static int a[2] = {1, 65536 * 32768};", "overflow: 65536 * 32768"),
    ("float a = 3e9; g = a;", "outside the range of int"),
    ("while (g < 4) { getint(); g = g + 1; }", "none comes next"),
    ("getint(); getint(); getint(); getfloat();", "none comes next"),
    ("int a[5]; getint(); getarray(a);", "none comes next"),
    ("g = maybe(0);", "without a 'return'"),
    ("g = g + bump();", "order"),
    ("g = bump() - peek();", "order"),
    ("g = 1 + peek() * 2 + 3 * bump();", "order"),
    ("int a[3]; a[g] = bump();", "order"),
    ("g = getint() - getint();", "two of them read input"),
    ('printf("%d %d", bump(), bump());', "order"),
    ("int a[2] = {g, bump()};", "order"),
]

SOUND = [
    "g = bump() + 1; g = peek() + peek();",
    "if (bump() && bump() || bump()) g = 0;",
    "maybe(0); g = maybe(1);",
    "g = sum(3) + sum(4);",
    "int a[2]; g = getarray(a); putarray(g, a);",
    "int a[2][2] = {1}; g = at(a[1], 1);",
    "g = -2147483648; char c = 300; static int s; g = g + c + s;",
    "const int a = -2147483647 - 1, b = -2147483648; g = a - b;",
    "putint(bump());",
]

SAYS = 'int say() { printf("!"); return 1; }'
BUMPS = "int g; int bump() { g = g + 1; return g; }"

# The language, the definitions before main, main's statements, and words of the message; none for a sound program.
OPEN_POINTS = [
    ("buaa2024", "", "int a[4] = {1}; int b = a[3];", "uninitialised"),
    ("buaa2025", "", "int a[4] = {}; int b = a[0];", "uninitialised"),
    ("buaa2024", "int g[4] = {1};", "const int a[4] = {1}; char c[4] = {1}; int b = a[3] + c[3] + g[3];", ""),
    ("buaa2025", "", "static int s[4] = {1}; int a[4] = {1}; a[3] = s[3]; a[0] = a[3];", ""),
    ("buaa2023", "int a[2] = {1};", "", "leaves out values"),
    ("buaa2023", "int a[2][1] = {1, 2};", "", "braces of a row"),
    ("buaa2023", "int a[2][1] = {{1}, {2}};", "", ""),
    ("buaa2024", "char c = -1;", "", "0 to 127"),
    ("buaa2024", "const char c[2] = {1, 256};", "", "0 to 127"),
    ("buaa2024", "", "int n = 128; char c = n;", "0 to 127"),
    ("buaa2024", "char f(int n) { return n; }", "f(200);", "0 to 127"),
    ("buaa2024", "void f(char c) { }", "f(-1);", "0 to 127"),
    ("buaa2024", "", 'printf("%c", 200);', "0 to 127"),
    ("buaa2024", "", "char c; c = getchar(); c = getchar(); c = getchar();", "input has ended"),
    ("buaa2024", "", "char c; c = getint();", "into a char"),
    ("buaa2024", "", "int n; n = getchar();", "into an int"),
    ("buaa2024", "", r'char s[4] = "\011";', "octal"),
    ("buaa2024", "", r"char c = '\r';", r"escape \r"),
    ("buaa2024", "", """char c = '"';""", "quotation mark"),
    ("buaa2024", "", r"""char c = '\'', d = '\0', s[9] = "\t\"\\'\0"; c = getchar(); c = 127;""", ""),
    ("buaa2024", "", 'char s[2] = "ab";', "final zero"),
    ("buaa2024", "", r'printf("\t");', r"escape \t"),
    ("buaa2025", "", 'printf("100%%");', "%%"),
    ("buaa2025", SAYS, 'printf("a%d", say());', "begins with text"),
    ("buaa2025", SAYS, 'printf("%d a", say());', ""),
    ("buaa2025", "int a = 1;", "if (0) { int a = a + 1; }", "own initialiser"),
    ("buaa2024", "const int a[1] = {2}; int b[a[0]];", "", "constant expression"),
    ("buaa2025", "const int a[1] = {2}; int b = a[0];", "", ""),
    ("buaa2025", "", "int a = !1;", "outside a condition"),
    ("buaa2025", "", "int a = - -1;", "twice in a row"),
    ("buaa2025", "", "int a = -(-1) - -1 + +-+1; if (!a) a = -2147483648;", ""),
    ("buaa2025", "", "int a = 2147483648;", "above 2147483647"),
    ("buaa2025", "", "int getint = 1;", "library function"),
    ("buaa2025", "void putint(int a) { }", "putint(1);", ""),
    ("buaa2023", "", "return 1;", "must return 0"),
    ("sysy2022", "", "int a = -2147483648;", "above 2147483647"),
    ("sysy2022", "", "int a = 0xFFFFFFFF;", "above 2147483647"),
    ("sysy2022", "int getch() { return 1; }", "", "library function"),
    ("sysy2022", "const int a[1] = {2}; const int b = a[0];", "", "constant expression"),
    ("sysy2022", "const int a[1] = {2};", "putarray(1, a);", "constant array"),
    ("sysy2022", "", "getch(); getch(); getch();", "input has ended"),
    ("sysy2022", "", 'putf("%.2f", 1.0);', "conversion"),
    ("sysy2022", "", "int a[4] = {1}; putint(a[3] - - -010);", ""),
    ("minidecaf", BUMPS, "0 && bump();", "side effect; a short circuit"),
    ("minidecaf2020", "", "int a = 0; a == 0 || 1 / a;", "division by zero; a short circuit"),
    ("minidecaf", BUMPS, "bump() && g;", "order"),
    ("minidecaf", BUMPS + " int twice(int a) { a = a * 2; return a; }", "0 && twice(g); 1 && bump();", ""),
    ("minidecaf", "", "int a = 010;", "begins with 0"),
    ("minidecaf", "int a = -1;", "", "plain number"),
    ("minidecaf", "int a[1][1] = {{1}};", "", "within a list"),
    ("minidecaf", "int f(int a[3]) { return 0; }", "int a[2]; f(a);", "another length"),
    ("minidecaf", "int f(int a[2]) { return 0; }", "int a[2]; f(a);", ""),
    ("minidecaf2020", "int f() { return 0; } int f();", "", "prototype"),
    ("minidecaf2020", "int f(); int f() { return 0; }", "", ""),
]


class CheckedRunTest(QuadcTest):
    def checked(self, statements, status):
        self.write("a.sy", f"{HELPERS}int main() {{ {statements} return 0; }}")
        return self.quadc("run", "--check", "--verify", "a.sy", stdin="2 5 6", status=status)

    def test_it_stops_at_each_fault(self):
        for statements, words in FAULTS:
            with self.subTest(statements):
                first_line = self.checked(statements, 1).stderr.splitlines()[0]
                self.assertIn(f"a.sy:{MAIN_LINE}:", first_line)
                self.assertIn(words, first_line)

    def test_sound_programs_run_as_they_do_unchecked(self):
        for statements in SOUND:
            with self.subTest(statements):
                self.assertEqual(self.checked(statements, 0).stdout, self.quadc("run", "a.sy", stdin="2 5 6").stdout)

    def test_it_refuses_what_a_course_leaves_open(self):
        for language, definitions, statements, words in OPEN_POINTS:
            with self.subTest(language=language, program=definitions + statements):
                self.write("a.sy", f"{definitions}\nint main() {{ {statements} return 0; }}")
                run = ("run", "--verify", "--lang", language, "a.sy")
                checked = self.quadc(*run, "--check", stdin="7\n", status=int(bool(words)))
                self.assertIn(words, checked.stderr)
                self.assertNotIn("error", self.quadc(*run, stdin="7\n", status=None).stderr)

    def test_minic_may_compare_by_subtracting(self):
        for test, status in (("x < 0 - x", 1), ("x = 0 - x", 0), ("x < 0", 0)):
            self.write("a.min", f"x := 2000000000; if {test} then write 1 end")
            self.quadc("run", "--check", "a.min", status=status)

    def test_a_parameter_is_held_to_its_array(self):
        said = self.checked("int a[2] = {}, b[2] = {}; g = at(a, 2);", 1).stderr
        self.assertRegex(said, r"^a.sy:4:\d+: error: this index reaches element 2 of an array of length 2")

    def test_the_courses_getint_wants_a_line_to_itself(self):
        self.write("a.sy", "int main() { int a; a = getint(); a = getint(); return 0; }")
        for text, status in (("1\n2", 0), (" 1 \r\n-2\r\n", 0), ("1 2\n3\n", 1), ("1\n\n2\n", 1), ("1\n", 1)):
            with self.subTest(text):
                self.quadc("run", "--check", "--lang=buaa2024", "a.sy", stdin=text, status=status)
                on_mips = self.quadc("run", "--target=mips", "--lang=buaa2024", "a.sy", stdin=text, status=None)
                self.assertEqual(on_mips.returncode != 0, status != 0)

    def test_pointers(self):
        for statements, words in (("int a[2]; int *p = (int*)a + 2; p[-1] = 1; return *(p - 1) - 1;", ""),
                                  ("int a; int *p = &a; p[1] = 0;", "element 1"),
                                  ("int *p = (int*)0; return *p;", "no object"),
                                  ("int a = 1; return a + (a = 2);", "order")):
            self.write("a.c", f"int main() {{ {statements} }}")
            said = self.quadc("run", "--check", "--verify", "--lang=minidecaf2020", "a.c",
                              status=int(bool(words))).stderr
            self.assertIn(words, said)

    def test_minic_variables_start_at_zero(self):
        self.assertEqual(self.quadc("run", "--check", self.write("a.min", "write x")).stdout, "0\n")
        self.quadc("run", "--check", self.write("a.min", "x := 65536; write x * x"), status=1)

    def test_it_needs_a_source_and_the_interpreter(self):
        self.write("a.sy", "int main() { return 0; }")
        for words in (["a.sy", "-O2"], ["a.sy", "--target=mips"], [self.write("a.mm", "0: HALT 0,0,0")]):
            self.assertIn("--check", self.quadc("run", "--check", *words, status=2).stderr)
