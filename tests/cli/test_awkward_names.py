"""The real assemblers must accept our code whatever the program's names, strings and source lines are."""

import itertools
import re

from classic_tm import ClassicMachine
from harness import QuadcTest
from real_tools import needs_mars, on_lli, on_mars, on_spim

NAMES = """
add addu b j jal li la lw sw nop syscall mul div rem abs neg call tail ret jump lla mv rtz word text data globl
zero ra sp gp tp fp at v0 a0 t0 t6 s0 x1 f0 fa0 ft0 hi lo
L0_B1 L1 L_skip_3 L_beyond_3 f_main g_add f_add v1 more1 entry own fn var clear
getint getch getchar putint putch putstr memset exit _start starttime quadc_and quadc_timer_report peek flush
unix linux defined define line include __FILE__ __LINE__ __riscv __INT32_C _Pragma __has_include __VA_ARGS__ _LP64
NaN Infinity nan inf e E e1 table VALUE x1e i32 label null undef _ __
""".split()

# Each is quoted in a comment of the assembly, since it shares a line with a statement.
COMMENTS = ["/* closed */", "// /* open", "// */", "// it's", '// "open', "// joined \\ ", "// joined ??/",
            "// __INT32_C(", "// _Pragma(", '// # 3 "x"', "// #error", '// .include "x"', "// 是回文质数", "// \t" * 30,
            "// %d {} ;"]
STRINGS = ["# not a comment", "/* // */", "unix __FILE__", "??/ ??= ???", "it's", "table+8 1e+5", "; ,:", "x" * 5000]
ESCAPED = {r"\"#\"": '"#"', r"\\ \\n": "\\ \\n"}

RISCV_COMPILERS = {
    "riscv64": (["riscv64-linux-gnu-gcc"], ["clang", "--target=riscv64-linux-gnu"]),
    "riscv32": (["riscv64-linux-gnu-gcc", "-march=rv32im", "-mabi=ilp32"],
                ["clang", "--target=riscv32-unknown-linux-elf", "-march=rv32im"]),
}
# Without inlining, so that every function keeps its label.
LEVELS = (["-O0"], ["-O1", "--passes=dead-code"])


def awkward_program(kind):
    """A program with each name as a global array, a function or a local, and what it prints."""
    declarations, statements = [], []
    for number, name in enumerate(NAMES):
        if kind == "global":
            declarations.append(f"int {name}[3] = {{1, 2, {number}}};")
            statements.append(f"{name}[1] = {name}[2]; show({name}[1]);")
        elif kind == "function":
            declarations.append(f"int {name}(int n) {{ if (n) return {name}(n - 1); return {number}; }}")
            statements.append(f"show({name}(1));")
        else:
            statements.append(f"{{ int {name} = {number}; show({name}); {{ int {name}[1]; }} }}")
    commented = [f"show(0); {comment}\n" for comment in COMMENTS]
    printed = [f'printf("{text}\\n");' for text in (*STRINGS, *ESCAPED)]
    source = "\n".join(['void show(int n) { printf("%d\\n", n); }', *declarations, "int main() {",
                        *statements, *commented, *printed, "return 0; }"])
    lines = (*range(len(NAMES)), *[0] * len(COMMENTS), *STRINGS, *ESCAPED.values())
    return source, "".join(f"{line}\n" for line in lines)


class AwkwardNamesTest(QuadcTest):
    def compiled(self, target, name):
        """Compiles each program at each level to a file of that name, and gives the file and the right output."""
        for kind, level in itertools.product(("global", "function", "local"), LEVELS):
            source, expected = awkward_program(kind)
            self.quadc(self.write("a.sy", source), "--lang=sysy", "--target", target, *level, "-o", name)
            yield self.folder / name, expected

    def tool(self, *command):
        return self.call(*command).stdout

    def test_spim_and_our_simulator(self):
        for code, expected in self.compiled("mips", "a.s"):
            self.assertEqual(on_spim(code), expected)
            self.assertEqual(self.quadc("run", code).stdout, expected)
            self.assertNotRegex(re.sub(r'(#|\.ascii).*', "", code.read_text()), r"[eE][-+]\d")

    @needs_mars
    def test_mars(self):
        for code, expected in self.compiled("mips", "a.s"):
            self.assertEqual(on_mars(code), expected)

    def test_lli(self):
        for code, expected in self.compiled("llvm", "a.ll"):
            self.assertEqual(on_lli(code), expected)

    def test_the_preprocessor_changes_nothing_for_gcc_or_clang(self):
        for target, compilers in RISCV_COMPILERS.items():
            for code, expected in self.compiled(target, "a.s"):
                self.assertEqual(self.quadc("run", code, "--target", target).stdout, expected)
                for compiler in compilers:
                    self.tool(*compiler, "-c", "-x", "assembler", code, "-o", "plain.o")
                    self.tool(*compiler, "-c", "-trigraphs", "-w", "-x", "assembler-with-cpp", code, "-o", "cpp.o")
                    plain, preprocessed = (self.tool("riscv64-linux-gnu-objdump", "-srt", name).split("\n", 2)[2]
                                           for name in ("plain.o", "cpp.o"))
                    self.assertEqual(*(re.sub(r".*\*ABS\*.*\n", "", text) for text in (plain, preprocessed)))

    def test_every_predefined_macro_is_a_usable_name(self):
        for target, compilers in RISCV_COMPILERS.items():
            for compiler in compilers:
                definitions = self.tool(*compiler, "-dM", "-E", "-x", "assembler-with-cpp", "-")
                macros = re.findall(r"#define (\w+)", definitions)
                self.assertTrue(macros)
                body = "".join(f"{name} = 1;\n" for name in macros)
                self.write("a.sy", f"int {', '.join(macros)};\nint main() {{\n{body}return 0; }}")
                self.quadc("a.sy", "--target", target, "-o", "a.S")
                self.tool(*compiler, "-c", "a.S")
                self.assertLessEqual(set(macros), set(self.tool("riscv64-linux-gnu-nm", "a.o").split()))

    def write_relay(self):
        """Our exported functions and the C program call each other. Both have awkward names."""
        self.write("relay.quads", """extern i32 $linux(i32)
extern i32 $t1(i32)
global i32 @x[1] = [4]
function i32 @f(i32 n) { (call, $t1, [n], r) (ret, r, _, _) }
export function i32 @unix(i32 n) { (call, $linux, [n], r) (ret, r, _, _) }
export function i32 @a0(i32 n) { (call, @unix, [n], r) (+, r, 1, r) (ret, r, _, _) }
export function i32 @fn.f(i32 n) { (call, @f, [n], r) (ret, r, _, _) }
export function i32 @var.x(i32 n) { (=[], @x, n, r) (ret, r, _, _) }
export function i32 @llvm.__LINE__(i32 n) { (ret, n, _, _) }
""")
        self.write("peer.c", """#include <stdio.h>
int unix(int), a0(int), f(int) __asm__("fn.f"), x(int) __asm__("var.x"), same(int) __asm__("llvm.__LINE__");
int linux(int n) { return 2 * n; }
int t1(int n) { return 3 * n; }
int main(void) { printf("%d %d %d %d %d", unix(1), a0(1), f(2), x(0), same(9)); return 0; }
""")

    def test_exported_names_link_with_gccs_code(self):
        self.write_relay()
        self.tool("riscv64-linux-gnu-gcc", "-std=c11", "-c", "peer.c")
        for compiler, level in itertools.product(RISCV_COMPILERS["riscv64"], LEVELS):
            self.quadc("relay.quads", *level, "-o", "relay.S")
            self.tool(*compiler, "-mno-relax", "-c", "relay.S")
            self.tool("riscv64-linux-gnu-gcc", "-static", "peer.o", "relay.o")
            self.assertEqual(self.tool("qemu-riscv64", "a.out"), "2 3 6 4 9")

    def test_exported_names_link_through_llvm(self):
        self.write_relay()
        self.quadc("relay.quads", "--target=llvm", "-o", "relay.ll")
        self.tool("riscv64-linux-gnu-gcc", "-std=c11", "-c", "peer.c")
        self.tool("clang", "--target=riscv64-linux-gnu", "-w", "-mno-relax", "-c", "relay.ll")
        self.tool("riscv64-linux-gnu-gcc", "-static", "peer.o", "relay.o")
        self.assertEqual(self.tool("qemu-riscv64", "a.out"), "2 3 6 4 9")

    def test_an_exported_function_cannot_capture_calls_of_the_library(self):
        self.write("a.quads", """extern void $putint(i32)
export function void @putint(i32 n) { (ret, _, _, _) }
function i32 @main() { (call, $putint, [7], _) (ret, 0, _, _) }
""")
        self.assertEqual(self.quadc("run", "a.quads", "--target=mips").stdout, "7")
        for target in ("riscv64", "llvm"):
            self.assertIn("'putint' cannot be exported", self.quadc("a.quads", "--target", target, status=1).stderr)

    def test_the_classic_minimachine_can_load_a_line_full_of_tabs(self):
        self.quadc(self.write("a.mc", "write" + "\t" * 90 + "7\n"), "--lang=minic", "-o", "a.mm")
        machine = ClassicMachine((self.folder / "a.mm").read_text())
        self.assertEqual((machine.run(), machine.output), ("Halted", [7]))


# These are for a second program, whose right output the interpreter gives.
LINKER_NAMES = """
_GLOBAL_OFFSET_TABLE_ _DYNAMIC _end end etext edata _edata __bss_start __global_pointer _gp __start
__eoth __ehdr_start _init _fini fcsr dyn rne v8 x31 pc hi20 pcrel_hi plt sizeof L0 Main MAIN f_Main g_ e5 b1 x0
""".split()
LONG_NAMES = ["n" * 3000 + "1", "n" * 3000 + "2"]
ODD_STRINGS = ["是回文 é", "tab\there", "form\ffeed\v\x01\x7f", "\u2028\u0085", '# \\"', "\\\\", " padded ", "$t0 %% @x",
               "'", ".eqv a b", "\\n" * 200, '\\"' * 200, "//", "/*", "a\\\\"]
# The comment that quotes a line is cut after 100 bytes.
ODD_COMMENTS = ["\f\v\x1a\x7f li $v0, 10", "\u2028\u0085 syscall", "#NO_APP", "* memory 1 1", "%:define x",
                *("x" * n + end + " more" for n in range(84, 89) for end in ("\\", "??/", "质", "/*"))]


class AwkwardTextTest(QuadcTest):
    def programs(self, target, name):
        names = [*LINKER_NAMES, *LONG_NAMES]
        arrays = "".join(f"int {each}[2] = {{0, {n}}};\n" for n, each in enumerate(names))
        functions = "".join(f"int {each}(int n) {{ return n + {n}; }}\n" for n, each in enumerate(names))
        rest = "".join(f'printf("{text}");\n' for text in ODD_STRINGS)
        rest += "".join(f"show(0); // {comment}\n" for comment in ODD_COMMENTS)
        for (declarations, use), level in itertools.product(((arrays, "[1]"), (functions, "(0)")), LEVELS):
            uses = "".join(f"show({each}{use});\n" for each in names)
            source = self.write("a.sy", f'void show(int n) {{ printf("%d ", n); }}\n{declarations}'
                                        f"int main() {{\n{uses}{rest}return 0; }}")
            self.quadc(source, "--target", target, *level, "-o", name)
            yield self.folder / name, self.quadc("run", source).stdout

    def test_spim(self):
        for code, expected in self.programs("mips", "a.s"):
            self.assertEqual(on_spim(code), expected)

    @needs_mars
    def test_mars(self):
        for code, expected in self.programs("mips", "a.s"):
            # MARS prints each byte as one character, so it garbles whatever is not ASCII.
            self.assertEqual(*(text.encode("ascii", "ignore") for text in (on_mars(code), expected)))

    def test_the_minimachine(self):
        for code, expected in self.programs("mm", "a.mm"):
            self.assertEqual(self.quadc("run", code).stdout, expected)

    def test_lli(self):
        for code, expected in self.programs("llvm", "a.ll"):
            self.assertEqual(on_lli(code), expected)

    def test_gnu_as_and_clang(self):
        for code, expected in self.programs("riscv64", "a.s"):
            self.assertEqual(self.quadc("run", code, "--target=riscv64").stdout, expected)
            for compiler in (["riscv64-linux-gnu-gcc"], ["clang", "--target=riscv64-linux-gnu"]):
                self.call(*compiler, "-c", "-trigraphs", "-w", "-x", "assembler-with-cpp", code)
