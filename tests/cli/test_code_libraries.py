"""The libraries that other compilers' RISC-V and LLVM code is linked with. The host's C library is the reference."""

import random
import struct

from harness import QuadcTest

DECLARATIONS = """
int getint(), getch(), getarray(int[]), getfarray(float[]), putint(int), putch(int), putarray(int, int[]);
int printf(const char*, ...);
float getfloat();
void putfloat(float), putfarray(int, float[]), putf(const char*, ...), _sysy_starttime(int);
"""

COMPILERS = {
    "riscv64": ["riscv64-linux-gnu-gcc"],
    "riscv32": ["riscv64-linux-gnu-gcc", "-march=rv32im", "-mabi=ilp32"],
    "llvm": ["clang", "-emit-llvm"],
}


def random_call(dice):
    """A call of printf with one conversion."""
    letter = dice.choice("diuxXocsffFeEgGaA")
    flags = "".join(flag for flag in ("-" if letter in "cs" else "-+ 0#") if dice.random() < 0.2)
    flags = flags.replace("#", "") if letter in "diu" else flags
    precision = "" if letter == "c" else dice.choice(["", "", ".", ".1", ".2", ".7", ".17", ".30"])
    length = dice.choice(["", "", "h", "hh", "ll"]) if letter in "diuxXo" else ""
    if letter in "cs":
        argument = "'q'" if letter == "c" else '"some text"'
    elif letter in "diuxXo":
        number = dice.choice([0, 7, -1, -2**31, dice.getrandbits(31), -dice.getrandbits(63)])
        argument = f"({'long long' if length == 'll' else 'int'}){number}LL"
    else:
        anything = struct.unpack("<d", struct.pack("<Q", dice.randrange(0x7FF << 52)))[0]
        real = dice.choice([0.0, -0.0, 0.5, 2.5, 0.1, 1.005, 9.9996, 1e-5, 123456.5, 5e-324,
                            dice.uniform(-99, 99), anything])
        argument = dice.choice([real.hex()] * 9 + ["-__builtin_inf()", '__builtin_nan("")'])
    return f'printf("[%{flags}{dice.choice(["", "", "3", "12"])}{precision}{length}{letter}]\\n", {argument});\n'


class LibraryTest(QuadcTest):
    def write_program(self, body):
        return self.write("a.c", f"{DECLARATIONS}int main() {{\n{body}\n}}\n")

    def compile(self, target, body, *options):
        code = self.folder / ("a.ll" if target == "llvm" else "a.s")
        self.call(*COMPILERS[target], "-S", "-w", *options, self.write_program(body), "-o", code)
        return code

    def printed(self, target, body, *words, stdin="", optimise="-O0"):
        return self.quadc("run", self.compile(target, body, optimise), "--target", target, *words, stdin=stdin).stdout

    def printed_on_host(self, body):
        self.call("gcc", "-w", self.write_program(body), "-o", "host")
        return self.call(self.folder / "host").stdout

    def test_printf_prints_what_the_c_library_does(self):
        dice = random.Random(1)
        body = "".join(random_call(dice) for _ in range(1200))
        body += 'printf("%*d|%-*.*f|%%|%d %d %d %d %d %f %lld %s\\n",'
        body += '-5, 1, 9, 2, 0.125, 1, 2, 3, 4, 5, 6.5, 7LL, "8");'
        body += 'printf("%d\\n", printf("%5s", "")); printf("a line\\n"); printf("!");'
        expected = self.printed_on_host(body)
        for target in ("riscv64", "riscv32"):
            ours = self.printed(target, body)
            for call, line, wanted in zip(body.splitlines(), ours.splitlines(), expected.splitlines()):
                self.assertEqual(line, wanted, call)
            self.assertEqual(ours, expected)

    def test_filling_and_copying_at_every_alignment(self):
        body = """char a[120] __attribute__((aligned(8))); unsigned sum = 0;
            for (int to = 0; to < 9; ++to) for (int from = 0; from < 9; ++from) for (int n = 0; n < 80; ++n) {
                for (int i = 0; i < 120; ++i) a[i] = i;
                sum += (char*)__builtin_memmove(a + to, a + from, n) - a;
                sum += (char*)__builtin_memset(a + 24 + to, -2 - from, n) - a;
                for (int i = 0; i < 120; ++i) sum = sum * 31 + (unsigned char)a[i];
            }
            printf("%u", sum);"""
        expected = self.printed_on_host(body)
        for target in ("riscv64", "riscv32"):
            self.assertEqual(self.printed(target, body), expected)

    def test_code_with_a_stack_protector(self):
        body = "int a[4]; putint(getarray(a));"
        run = ("run", self.compile("riscv64", body, "-fstack-protector-all"), "--machine", "built-in")
        self.assertEqual(self.quadc(*run, stdin="4 1 2 3 4").stdout, "4")
        self.assertIn("__stack_chk_fail", self.quadc(*run, stdin="5 1 2 3 4 5", status=1).stderr)

    def test_the_contests_library(self):
        body = """int a[4]; float f[2];
            _sysy_starttime(1);
            int n = getint(); putch(getch()); putint(n);
            putarray(getarray(a), a); putfarray(getfarray(f), f); putfloat(getfloat());
            putf(" %.2f %i", 1.5, 3);"""
        for target in ("riscv64", "llvm"):
            self.assertEqual(self.printed(target, body, stdin="7x 2 5 6 1 0.5 -0x1p3"),
                             "x72: 5 6\n1: 0x1p-1\n-0x1p+3 1.50 3")

    def test_the_string_functions(self):
        body = """char text[] = "abcdef"; volatile int n = 4;
            __builtin_memmove(text + 1, text, n); printf("%s ", text);
            __builtin_memmove(text, text + 2, n); printf("%s ", text);
            printf("%d %d", (int)__builtin_strlen(text + n), __builtin_memcmp(text, "bcdg", n) < 0);"""
        for words in ((), ("--machine", "built-in")):
            self.assertEqual(self.printed("riscv64", body, *words), "aabcdf bcdfdf 2 1")

    def test_each_language_has_its_own_getint(self):
        body = "int a = getint(); putint(10 * a + getint());"
        for target in COMPILERS:
            for language, expected in (("sysy2022", "12"), ("buaa2024", "13")):
                self.assertEqual(self.printed(target, body, "--library", language, stdin="1 2\n3\n"), expected)

    def test_the_declarations_choose_the_library_for_llvm(self):
        body = "int a = getint(); putint(10 * a + getint());"
        self.assertEqual(self.printed("llvm", body, stdin="1 2\n3\n"), "12")
        self.assertEqual(self.printed("llvm", body + 'void putstr(char*); putstr("!");', stdin="1 2\n3\n"), "13!")

    def test_llvm_code_may_define_a_name_of_the_library(self):
        code = self.write("a.ll", """
            declare void @put_int(i32)
            define i32 @putint(i32 %x) { ret i32 4 }
            define i32 @main() { call void @put_int(i32 7)  %r = call i32 @putint(i32 1)  ret i32 %r }""")
        self.assertEqual(self.quadc("run", code, status=4).stdout, "7")

    def test_the_library_of_2026(self):
        body = """unsigned char get_char(); void put_int(int), get_string(char[], int), put_string(char[]);
            int get_int(); char line[8]; put_int(get_int()); get_string(line, 8);
            put_string(line); put_int(get_char());"""
        for target in ("riscv64", "llvm"):
            self.assertEqual(self.printed(target, body, "--library", "buaa2026", stdin="1 2\nab\n"), "1ab\n255")

    def test_minidecafs_output_functions_return_zero(self):
        body = "int a[1] = {5}; int sum = putint(4); sum += putch(65); sum += putarray(1, a); putint(sum);"
        for target in ("riscv32", "llvm"):
            self.assertEqual(self.printed(target, body, "--library", "minidecaf"), "4A1: 5\n0")

    def test_our_own_code_runs_with_the_courses_library(self):
        source = self.write("a.sy", """int main() {
            int a; a = getint(); int b; b = getint(); printf("%d", 10 * a + b); return 0; }""")
        self.quadc(source, "--lang=buaa2024", "--target=riscv64", "-o", "a.s")
        done = self.quadc("run", "a.s", "--target=riscv64", "--library=buaa2024", stdin="1 2\n3\n")
        self.assertEqual(done.stdout, "13")
