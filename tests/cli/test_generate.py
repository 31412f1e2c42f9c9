"""quadc generate, and a seeded slice of the campaign, which shows that its programs mean what it says they do."""

import hashlib
import re
import subprocess
import sys

from harness import QUADC, ROOT, QuadcTest


class GenerateTest(QuadcTest):
    def sources(self, language, *words, count=20):
        folder = self.folder / "-".join([language, *map(str, words)])
        self.quadc("generate", "--lang", language, "--count", count, *words, "-o", folder)
        return [path for path in sorted(folder.iterdir()) if path.suffix not in (".in", ".out")]

    def text(self, language, *words):
        return re.sub(r'".*"|\'.*\'', "", "".join(path.read_text() for path in self.sources(language, *words)))

    def test_a_slice_of_the_campaign(self):
        done = subprocess.run([sys.executable, ROOT / "scripts/campaign", "--build", QUADC.parent, "--count", "36",
                               "--size", "60", "--sanitize-every", "2", "--keep", self.folder],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        for runs in ("32 runs: check", "28 runs: g++", "36 runs: llvm-O0", "36 runs: mips-O1", "36 runs: riscv64-O2",
                     "36 runs: quads-random"):
            self.assertIn(runs, done.stdout)

    def test_a_slice_of_the_boundary_programs(self):
        done = subprocess.run([sys.executable, ROOT / "scripts/campaign", "--build", QUADC.parent, "--count", "500",
                               "--languages", "boundary", "--levels", "2,random", "--targets", "quads",
                               "--keep", self.folder], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("500 runs: quads-random", done.stdout)

    def test_programs_are_c_as_well(self):
        for language in ("sysy", "sysy2022", "buaa2023", "buaa2024", "minidecaf", "minidecaf2020"):
            done = subprocess.run(["gcc", "-std=c11", "-pedantic-errors", "-fsyntax-only", "-x", "c", "-include",
                                   ROOT / "runtime/c_library.h", *self.sources(language, count=4)],
                                  capture_output=True, text=True)
            self.assertEqual(done.returncode, 0, done.stderr[:2000])

    def test_no_float_literal_in_a_sum_is_rounded_differently_as_a_double(self):
        literals = re.findall(r"[-+] -?((?:0[xX])?[\da-fA-F]*\.[\w.+-]*);", self.text("sysy2022", "--with", "float"))
        self.assertTrue(literals)
        for literal in literals:
            self.assertRegex(literal, r"^0x1\.[\da-f]{1,6}p")

    def test_a_seed_gives_the_same_program_everywhere(self):
        """The digest changes with the generator, but must not change with the compiler that built it."""
        texts = [self.quadc("generate", "--lang", language, "--seed", seed).stdout
                 for language in ("sysy", "buaa2024", "minidecaf2020", "minic") for seed in (1, 2, 3)]
        self.assertEqual(hashlib.sha256("".join(texts).encode()).hexdigest()[:16], "8e14ccf95bb40552")
        self.assertEqual(self.sources("sysy", count=2)[1].read_text(), texts[1])

    def test_programs_use_the_whole_language(self):
        for language, words in [("sysy", "float char static const void while for break continue printf 0x getarray"),
                                ("buaa2024", "char getchar getint const && || ! else"),
                                ("minidecaf2020", "do ? ~ ** &"),
                                ("minic", "repeat until while goto read write <> else")]:
            text = self.text(language)
            self.assertEqual([word for word in words.split() if word not in text], [], language)

    def test_grades_and_features(self):
        self.assertNotRegex(self.text("buaa2025", "--grade", "C"), r"\[|&&|\|\|")
        self.assertNotRegex(self.text("buaa2025", "--grade", "B"), r"&&|\|\|")
        self.assertIn("[", self.text("buaa2025", "--grade", "B"))
        self.assertNotRegex(self.text("sysy", "--without", "float,input"), "float|get")
        self.assertIn("did you mean 'arrays'", self.quadc("generate", "--without", "array", status=2).stderr)

    def test_the_course_layout(self):
        for year, more in (("2023", []), ("2025", ["symbol.txt"])):
            (case,) = self.sources("buaa" + year, "--layout", "course", count=1)
            self.assertCountEqual([path.name for path in case.iterdir()],
                                  ["testfile.txt", "in.txt", "output.txt", "lexer.txt", "parser.txt", *more])

    def test_the_front_end_finds_just_the_planted_errors(self):
        for year in ("2023", "2024", "2025"):
            codes = set()
            for case in self.sources("buaa" + year, "--errors", "--size", 60, count=30):
                planted = (case / "error.txt").read_text()
                (case / "error.txt").unlink()
                self.quadc("course", year, "--stage", "symbol", cwd=case, status=None)
                self.assertEqual((case / "error.txt").read_text(), planted, case.name)
                codes.update(planted.split()[1::2])
            self.assertEqual("".join(sorted(codes)), "abcdefghijklm")
