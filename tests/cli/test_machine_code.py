"""What the back ends do to make code cheap. Each program is run, and then its code or its counts are looked at."""

import re

from harness import QuadcTest, figures_in


class MachineCodeTest(QuadcTest):
    def compiled(self, source, target, stdin=""):
        """The instructions and labels of each function at -O1 without inlining, once its result has proved right."""
        self.write("a.sy", source)
        options = ("a.sy", "--lang=buaa2025", "--target", target, "-O1", "--disable-pass=inline", "--verify")
        expected = self.quadc("run", "a.sy", "--lang=buaa2025", "--target=quads", stdin=stdin).stdout
        self.assertNotEqual(expected, "")
        done = self.quadc("run", *options, "--stats", stdin=stdin)
        self.assertEqual(done.stdout, expected)
        self.counts = figures_in(done.stderr)
        text = re.sub(r"(?m)^ *(#.*\n)?", "", self.quadc(*options, "-o", "-").stdout)
        _, *parts = re.split(r"(?m)^(?:f_)?([a-z]\S*):\n", text)
        return dict(zip(parts[::2], parts[1::2]))

    def loop_of(self, code):
        """From the first label to which a branch goes back, as far as that branch."""
        found = re.search(r"(?ms)^(\S+):\n(.*?^b[^\n]* \1\n)", code)
        assert found, code
        return found[2]

    def test_small_globals_are_one_access_from_gp(self):
        code = self.compiled("""int total, cells[100];
void add(int i) { total = total + cells[i + 1]; }
int main() { cells[3] = 4; add(getint()); printf("%d", total); return 0; }""", "mips", "2\n")["add"]
        self.assertEqual(len(re.findall(r"[ls]w .*\(\$gp\)", code)), 2)
        self.assertNotRegex(code, r"\b(la|lui|addiu)\b")

    def test_neighbouring_elements_share_a_base(self):
        for target in ("mips", "riscv64"):
            code = self.compiled("""int sum(int a[], int i) { return a[i - 1] + a[i] + a[i + 1]; }
int main() { int a[3] = {1, 20, 300}; printf("%d", sum(a, getint())); return 0; }""", target, "1\n")["sum"]
            loads = re.findall(r"lw .*, (-?\d+)\((.*)\)", code)
            self.assertEqual([offset for offset, _ in loads], ["-4", "0", "4"])
            self.assertEqual(len({base for _, base in loads}), 1)

    def test_an_index_is_scaled_once_on_the_way_through_a_loop(self):
        code = self.compiled("""int find(int keys[], int next[], int at, int key) {
    for (; at; at = next[at]) if (keys[at] == key) return next[at];
    return -1;
}
int main() {
    int keys[4] = {0, 7, 8, 9}, next[4] = {0, 2, 3, 0};
    printf("%d", find(keys, next, 1, getint()));
    return 0;
}""", "riscv64", "8\n")["find"]
        self.assertEqual(code.count("slli"), 1)

    def test_constants_leave_a_loop_and_no_sign_is_extended(self):
        for target in ("mips", "riscv64"):
            code = self.compiled("""int cells[5000];
int main() {
    int n = getint(), i, hash = 0;
    for (i = 0; i < n; i = i + 1) hash = hash * 1234567 + cells[i + 1] + 7654321;
    printf("%d", hash);
    return 0;
}""", target, "9\n")["main"]
            self.assertNotRegex(self.loop_of(code), r"\b(li|lui|la|lla|j)\b")
            self.assertNotRegex(code, r"sext|addiw .*, 0\n")

    def test_constants_are_made_again_rather_than_spilled(self):
        steps = "".join(f"hash = hash * {1000003 + 2222 * step} + i;" for step in range(60))
        code = self.compiled(f"""int main() {{
    int n = getint(), i, hash = 1;
    for (i = 0; i < n; i = i + 1) {{ {steps} }}
    printf("%d", hash);
    return 0;
}}""", "mips", "9\n")["main"]
        self.assertNotRegex(code, r"\b(lw|sw|mtc1)\b")

    def test_both_arms_of_a_choice_in_a_loop_end_with_the_loops_test(self):
        self.compiled("""int main() {
    int n = getint(), odd = 0, even = 0;
    for (; n > 0; n = n - 1) if (n % 2) odd = odd + n; else even = even * 3 + n;
    printf("%d %d", odd, even);
    return 0;
}""", "mips", "1000\n")
        with_rounding = 3  # the sign for the remainder, the choice and the loop's test
        self.assertLess(self.counts["Jump/Branch"], with_rounding * 1000 + 10)

    def test_a_path_that_needs_no_frame_makes_none(self):
        source = """int depth(int n) { if (n < 1) return 0; return depth(n - 1) * 3 + n; }
int main() { printf("%d", depth(getint())); return 0; }"""
        self.compiled(source, "mips", "5\n")
        self.assertGreater(self.counts["Memory"], 0)
        self.compiled(source, "mips", "0\n")
        self.assertEqual(self.counts["Memory"], 0)

    def test_values_stay_in_the_registers_that_a_callee_leaves_alone(self):
        code = self.compiled("""int square(int x) { return x * x; }
int mix(int a, int b, int c) { return square(a) * b + square(b) * c + square(c) * a; }
int main() { printf("%d", mix(getint(), 4, 5)); return 0; }""", "riscv64", "3\n")["mix"]
        self.assertEqual(re.findall(r"s[dw] (\w+)", code), ["ra"])

    def test_a_last_call_is_a_jump(self):
        code = self.compiled("""int inner(int a, int b) { return a - b; }
int outer(int a, int b) { return inner(b, a); }
int main() { printf("%d", outer(getint(), 4)); return 0; }""", "mips", "3\n")["outer"]
        self.assertIn("j f_inner", code)
        self.assertNotIn("$sp", code)

    def test_spills_go_to_idle_float_registers(self):
        names = [f"v{index}" for index in range(32)]
        steps = "".join(f"{name} = {name} * 3 + {other};" for name, other in zip(names, names[1:] + ["n"]))
        source = f"""int churn(int n) {{
    int {", ".join(f"{name} = n + {index}" for index, name in enumerate(names))};
    for (; n > 0; n = n - 1) {{ {steps} }}
    return {" + ".join(names)};
}}
int main() {{ printf("%d", churn(getint())); return 0; }}"""
        for target in ("mips", "riscv64"):
            self.assertNotRegex(self.loop_of(self.compiled(source, target, "20\n")["churn"]), r"\b[ls]w\b")
