"""The limits of docs/limits.md. Only outcomes are asserted here; tests/bench/scaling.py has the times."""

import itertools
import math
import os
import resource
import signal
import subprocess
import sys

from harness import QUADC, ROOT, QuadcTest
from integers import wrap

sys.path.append(str(ROOT / "tests/bench"))
import large_programs  # noqa: E402

PARSERS = ("generated", "handwritten")
TARGETS = ("quads", "mm", "mips", "riscv32", "riscv64", "llvm")
LEVELS = ("-O0", "-O1", "-O2")
GIBIBYTE = 1 << 30


def within(address_space):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))}


def printing_its_sum(program):
    return program.replace("return a + b + c;", "putint(a + b + c); return 0;")


class LengthTest(QuadcTest):
    """The programs read 7, 5 and 3 into a, b and c, and print their sum. Each test works that out in Python."""

    COUNT = 100_000

    def check_in_full(self, shape, target, parser, total):
        self.write("large.sy", printing_its_sum(shape(self.COUNT)))
        for options, limits in (([], {}), (["-O2", "--target", target, "--parser", parser], within(2 * GIBIBYTE))):
            done = self.quadc("run", "large.sy", *options, stdin="7\n5\n3\n" * self.COUNT, **limits)
            self.assertEqual((done.stdout, done.stderr), (str(wrap(total)), ""))

    def test_100000_terms(self):
        terms = sum((7, 5, 3)[term % 3] // (term + 1) for term in range(self.COUNT))
        self.check_in_full(large_programs.long_sum, "mm", "generated", 7 + terms + 5 + 3)

    def test_100000_else_ifs(self):
        self.check_in_full(large_programs.else_if_chain, "mips", "handwritten", 7 + 3 * 7 + 3)

    def test_100000_statements(self):
        a, b, c, table = 7, 5, 3, [0] * 64
        for step in range(0, self.COUNT, 4):
            a = wrap(a * b + step)
            b = wrap(b - c + a)
            table[(step + 2) % 64] = a
            c = table[int(math.fmod(b, 2)) + (step + 3) % 60 + 1]
        self.check_in_full(large_programs.many_statements, "mips", "generated", a + b + c)

    def test_100000_locals(self):
        a = 7
        for number in range(self.COUNT):
            a = wrap(a * 3 + (7, 5, 3)[number % 3])
        self.check_in_full(large_programs.many_locals, "mm", "handwritten", a + 5 + 3)

    def test_100000_functions(self):
        a = 7
        for number in range(self.COUNT):
            a = wrap(a * a + number)
        self.check_in_full(large_programs.tiny_functions, "mips", "generated", a + 5 + 3)

    def test_no_stage_takes_a_long_chain_for_nesting(self):
        shapes = (large_programs.long_sum, large_programs.else_if_chain)
        stages = ("tokens", "tree", "ast", "symbols", "quads", "cfg")
        for shape, stage in itertools.product(shapes, stages):
            with self.subTest(shape=shape.__name__, stage=stage):
                source = self.write("large.sy", shape(5100))
                self.quadc(source, "--emit", stage, "--parser=generated", "-o", "text")
                self.quadc(source, "--emit", stage, "--parser=handwritten", "--format=json", "-o", "json")
                for output in ("text", "json"):
                    self.assertLess((self.folder / output).stat().st_size, 400 * source.stat().st_size)


class DepthTest(QuadcTest):
    def test_every_target_takes_the_deepest_nesting(self):
        depth = 4990
        self.write("deep.sy", "int main() { int a = getint();" + "if (a) " * depth + "a = " + "a - (" * 5 + "1" +
                   ")" * 5 + "; return " + "a - (" * depth + "3" + ")" * depth + "; }")
        for target, level in zip(TARGETS, itertools.cycle(LEVELS)):
            with self.subTest(target=target, level=level):
                self.quadc("run", "deep.sy", "--target", target, level, stdin="9", status=3)

    def test_what_is_past_a_limit_is_refused_in_little_memory(self):
        os.truncate(self.write("long.sy", ""), 8 * GIBIBYTE)
        self.write("deep.sy", "int main() { return " + "(" * 20_000_000)
        self.write("vast.sy", "int main() { int a[536870913] = {1}; }")
        refusals = {"long.sy": "limit of 64 MiB", "deep.sy": "more than 5000 levels", "vast.sy": "limit of 2 GiB"}
        for (name, reason), parser, stage in itertools.product(refusals.items(), PARSERS, ("ast", "asm")):
            with self.subTest(name=name, parser=parser, stage=stage):
                done = self.quadc(name, "-O2", "--parser", parser, "--emit", stage, status=1, **within(GIBIBYTE))
                self.assertIn(reason, done.stderr)
        self.assertEqual(sorted(os.listdir(self.folder)), sorted(refusals))

    def test_a_large_object_costs_the_compiler_nothing(self):
        self.write("a.sy", "int g[60000000] = {1}; int main() { int a[60000000] = {2}; return a[g[getint()]]; }")
        for target, level in itertools.product(TARGETS, LEVELS):
            with self.subTest(target=target, level=level):
                self.assertLess(len(self.quadc("a.sy", "--target", target, level, "-o", "-").stdout), 50_000)

    def test_a_frame_beyond_the_machine_is_refused(self):
        self.write("a.sy", "int main() { int a[400000000], b[400000000]; getarray(a); return getarray(b); }")
        for target, level in itertools.product(("mm", "mips", "riscv32", "riscv64"), ("-O0", "-O2")):
            with self.subTest(target=target, level=level):
                self.assertRegex(self.quadc("a.sy", "--target", target, level, status=1).stderr, "2032 MiB|words")


class BrokenOutputTest(QuadcTest):
    def setUp(self):
        super().setUp()
        self.write("a.sy", large_programs.one_function(200))

    def assert_nothing_is_left(self):
        self.assertEqual(os.listdir(self.folder), ["a.sy"])

    def test_a_full_disk(self):
        full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))}
        choices = [f"--target={target}" for target in TARGETS]
        choices += [f"--emit={stage}" for stage in ("tokens", "tree", "ast", "symbols", "quads", "cfg")]
        for choice in choices:
            with self.subTest(choice):
                self.assertIn("cannot write out", self.quadc("a.sy", choice, "-o", "out", status=2, **full).stderr)
                self.assert_nothing_is_left()

    def test_a_large_output_is_whole(self):
        self.write("a.sy", printing_its_sum(large_programs.many_functions(5000)))
        for target, name in (("mips", "a.asm"), ("riscv64", "a.s")):
            self.quadc("a.sy", "--target", target, "-o", name)
            self.assertGreater((self.folder / name).stat().st_size, 500_000)
            self.assertEqual((self.folder / name).read_text(), self.quadc("a.sy", "--target", target, "-o", "-").stdout)
        expected = int(self.quadc("run", "a.sy", stdin="7 5 3").stdout)
        self.assertEqual(int(self.quadc("run", "a.asm", stdin="7 5 3").stdout), expected)

    def test_a_large_minimachine_program_begins_with_its_memory_sizes(self):
        self.write("a.sy", printing_its_sum(large_programs.many_functions(5000)))
        self.quadc("a.sy", "--target=mm", "-o", "a.mm")
        self.assertGreater((self.folder / "a.mm").stat().st_size, 500_000)
        self.assertTrue((self.folder / "a.mm").read_text().startswith("* memory "))
        self.assertEqual(*(self.quadc("run", name, stdin="7 5 3").stdout for name in ("a.mm", "a.sy")))

    def test_a_disk_that_fills_after_much_code_keeps_the_older_file(self):
        self.write("a.sy", "int unfinished() {}\n" + large_programs.many_functions(5000))
        self.write("out", "older")
        full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))}
        done = self.quadc("a.sy", "--target=mips", "-Wall", "-o", "out", status=2, **full)
        self.assertRegex(done.stderr, r"(?s)warning: .*cannot write out")
        self.assertEqual((self.folder / "out").read_text(), "older")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.sy", "out"])

    def test_a_refusal_after_much_code_keeps_the_older_file(self):
        vast = "int vast() { int a[400000000], b[400000000]; getarray(a); return getarray(b); }\n"
        self.write("a.sy", large_programs.many_functions(5000).replace("int main()", vast + "int main()"))
        self.write("out", "older")
        for output in ("out", "-"):
            self.assertEqual(self.quadc("a.sy", "--target=riscv64", "-o", output, status=1).stdout, "")
        self.assertEqual((self.folder / "out").read_text(), "older")
        self.assertEqual(sorted(os.listdir(self.folder)), ["a.sy", "out"])

    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for words in (["-o", "-"], ["--emit=tokens"], ["--emit=cfg", "--format=dot"]):
            done = subprocess.run([QUADC, "a.sy", *words], cwd=self.folder, stdout=writer, stderr=subprocess.PIPE,
                                  env={**os.environ, "TMPDIR": str(self.folder)}, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn("cannot write standard output", done.stderr)
            self.assert_nothing_is_left()

    def status_after(self, interrupt, on_hang_up):
        # The trace is far more than a pipe holds, so quadc is still at work when the signal comes.
        self.write("a.sy", large_programs.one_function(2000))
        with subprocess.Popen([QUADC, "a.sy", "--trace=backpatch"], cwd=self.folder, stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(signal.SIGHUP, on_hang_up)) as compiling:
            assert compiling.stderr
            compiling.stderr.readline()
            compiling.send_signal(interrupt)
            if on_hang_up == signal.SIG_IGN:
                compiling.stderr.read()
            return compiling.wait()

    def test_nohup_protects_from_a_hang_up(self):
        self.assertEqual(self.status_after(signal.SIGHUP, signal.SIG_IGN), 0)

    def test_an_interrupt(self):
        for interrupt in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            self.assertEqual(self.status_after(interrupt, signal.SIG_DFL), -interrupt)
            self.assert_nothing_is_left()
