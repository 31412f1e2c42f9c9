"""Programs at the edge of what instruction selection and the improvements to machine code may assume."""

import re

from harness import QuadcTest
from program_text import EXTERNS
from real_tools import on_lli

MACHINES = ("riscv64", "riscv32", "mips", "mm", "llvm")
# The optimiser does almost nothing at the second level, so that the back end sees the program as it is written.
LEVELS = (["-O0"], ["-O1", "--passes=simplify,dead-code"])


class EdgeTest(QuadcTest):
    def check(self, path, stdin, expected, targets=MACHINES):
        self.assert_output(path, stdin, expected, ("quads", *targets), LEVELS)


class SelectionTest(EdgeTest):
    def test_an_index_far_outside_its_array_need_not_run(self):
        self.check(self.write("a.sy", """int g[4][2];
int first(int a[]) { return a[0]; }
int main() {
    int n = getint(), local[4];
    if (n == 1) putint(first(g[268435000]) + first(g[-268435000]) + g[268435000][1]);
    if (n == 2) { local[536870911] = n; putint(first(local)); }
    putint(n);
    return 0;
}"""), "7\n", "7")

    def test_a_main_without_a_result_exits_with_zero(self):
        self.check(self.write("a.quads", EXTERNS + """global i32 @depth[1]
function void @main() {
    (=[], @depth, 0, n) (+, n, 1, m) ([]=, @depth, 0, m) (j>, n, 0, L1) (call, @main, [], _)
L1: (call, $getint, [], x) (call, $putint, [x], _) (ret, _, _, _)
}
"""), "5\n6\n", "56")

    def test_an_address_keeps_the_base_that_it_was_made_from(self):
        self.check(self.write("a.quads", EXTERNS + """global i32 @g[4] = [1, 2, 3, 4]
function i32 @main() {
    (call, $getint, [], i)
L1: (&[], @g, i, base) (j!=, i, 0, L2)
    (&[], base, 1, p)
L2: (=[], p, 0, t) (call, $putint, [t], _) (+, i, 1, i) (j<, i, 3, L1)
    (ret, 0, _, _)
}
"""), "0\n", "222")

    def test_the_minimachine_never_divides_by_a_constant_minus_one(self):
        path = self.write("a.quads", EXTERNS + """function i32 @main() {
    (call, $getint, [], x) (/, x, -1, q) (%, x, -1, r) (+, q, r, t) (call, $putint, [t], _) (ret, 0, _, _)
}
""")
        self.check(path, "-2147483648\n", "-2147483648", targets=["mm"])
        self.assertNotRegex(self.quadc(path, "--target=mm", "-o", "-").stdout, r"\(/, x, -1, q\)\n([^*].*\n)*.*DIV")


class TimerTest(EdgeTest):
    def events(self, body, target):
        """The order of the timer calls and the multiplications in `work`, once the program has proved right."""
        path = self.write("a.sy", f"""int cells[3000];
void start() {{ starttime(); }}
int work(int a, int b) {{ int s = 0, i = 0; {body} return s; }}
int main() {{ putint(work(getint(), 3)); return 0; }}""")
        self.check(path, "2\n", self.quadc("run", path, stdin="2\n").stdout, targets=[target])
        text = re.sub(r"#.*", "", self.quadc(path, "--target", target, *LEVELS[1], "-o", "-").stdout)
        work = re.search(r"(?ms)^(f_)?work:.*?^ *(ret|jr)\b", text)[0]
        return " ".join(re.findall(r"start|stop|mul", work))

    def check_order(self, body, expected):
        for target in ("riscv64", "mips"):
            self.assertEqual(self.events(body, target), expected)

    def test_work_stays_in_a_loop_that_is_timed_inside(self):
        for start in ("starttime()", "start()"):
            self.check_order(f"for (;;) {{ {start}; s = s + a * b; stoptime(); i = i + 1; if (i > 3) break; }}",
                             "start mul stop")

    def test_work_leaves_a_loop_that_is_timed_as_a_whole(self):
        body = "starttime(); while (i < 4) { s = s + a * b; i = i + 1; } stoptime();"
        self.check_order(body, "start mul stop")
        self.assertRegex(self.quadc("a.sy", *LEVELS[1], "-o", "-").stdout, r"(?s)mulw.*\n\.L\w+:.*stoptime")

    def test_a_pattern_does_not_take_work_across_a_timer(self):
        self.check_order("i = a * 1237; starttime(); s = cells[i]; stoptime();", "mul start stop")
        self.check_order("starttime(); i = a * 1237; stoptime(); s = cells[i];", "start mul stop")


class LlvmTest(EdgeTest):
    def check_optimised(self, path, stdin, expected):
        """LLVM's optimiser takes advantage of whatever is undefined."""
        self.quadc(path, "--target=llvm", "-o", "plain.ll")
        self.call("opt", "-O2", "-S", "plain.ll", "-o", "optimised.ll")
        self.assertNotRegex((self.folder / "optimised.ll").read_text(), r"\b(undef|poison)\b")
        for code in ("plain.ll", "optimised.ll"):
            self.assertEqual(on_lli(self.folder / code, stdin), expected)

    def test_locals_start_as_zero(self):
        self.check_optimised(self.write("a.sy", """int main() {
    int a[9], x; char c[3]; float f[2];
    putint(a[0]); putint(a[8]); putint(x); putint(c[2]); putint(f[1] == 0);
    return 0;
}"""), "", "00001")

    def test_floats_out_of_range_and_nans_are_the_interpreters(self):
        pieces = [f"(ftoi, {number}, _, r)" for number in ("1e20", "-1e20", "2147483648.0", "-2147483648.0", "-7.9",
                                                           "0f7FC00000", "0fFF800000")]
        pieces += ["(/.f32, 0.0, 0.0, f) (cast, f, _, r)", "(+.f32, 0fFFC00001, 1.0, f) (cast, f, _, r)",
                   "(=.f32, 0f7F800001, _, f) (cast, f, _, r)"]
        body = "".join(f"{piece} (call, $putint, [r], _) (call, $putch, [10], _)\n" for piece in pieces)
        path = self.write("a.quads", f"{EXTERNS}function i32 @main() {{\n{body}(ret, 0, _, _)\n}}\n")
        self.check_optimised(path, "", self.quadc("run", path).stdout)
