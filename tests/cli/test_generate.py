"""quadc generate, and a seeded slice of the campaign, which shows that its programs mean what it says they do."""

import hashlib
import os
import re
import sys

from harness import QUADC, QUADC_WORD, ROOT, QuadcTest, skip_without_qemu

REJECTED = int(os.environ.get("QUADC_REJECTED_TESTS", 25))


class GenerateTest(QuadcTest):
    def sources(self, language, *words, count=20):
        folder = self.folder / "-".join([language, *map(str, words)])
        self.quadc("generate", "--lang", language, "--count", count, *words, "-o", folder)
        return [path for path in sorted(folder.iterdir()) if path.suffix not in (".in", ".out", ".errors")]

    def text(self, language, *words, count=20):
        """Of programs in their plainest form, without their strings and characters."""
        sources = self.sources(language, "--without", "comments,odd-layout,odd-names", *words, count=count)
        return re.sub(r'".*"|\'.*\'', "", "".join(path.read_text() for path in sources))

    def assert_checked(self, language, sources):
        """Each program gives its expected result under run --check."""
        done = self.call(QUADC.parent / "campaign_runner", language, "check", *sources)
        results = [line.split("\t")[3] for line in done.stdout.splitlines() if line.split("\t")[1] == "check"]
        self.assertEqual(results, ["passed"] * len(sources))

    def campaign(self, *words):
        return self.call(sys.executable, ROOT / "scripts/campaign", "--build", QUADC.parent, "--keep", self.folder,
                         *words, timeout=900).stdout

    def test_a_slice_of_the_campaign(self):
        skip_without_qemu()
        summary = self.campaign("--count", 39, "--size", 60, "--sanitize-every", 2)
        for runs in ("36 runs: check", "24 runs: g++", "39 runs: llvm-O0", "39 runs: mips-O1", "39 runs: riscv64-O2",
                     "39 runs: quads-random", "3 runs: koopa-O2", "3 runs: irsim-O2"):
            self.assertIn(runs, summary)

    def test_a_slice_of_the_boundary_programs(self):
        summary = self.campaign("--count", 500, "--languages", "boundary", "--levels", "2,random", "--targets", "quads")
        self.assertIn("500 runs: quads-random", summary)

    def test_programs_are_c_as_well(self):
        for language in ("sysy", "sysy2022", "buaa2023", "buaa2024", "minidecaf", "minidecaf2020"):
            self.call("gcc", "-std=c11", "-pedantic-errors", "-fsyntax-only", "-x", "c", "-include",
                      ROOT / "runtime/c_library.h", *self.sources(language, count=4))

    def test_no_float_literal_in_a_sum_is_rounded_differently_as_a_double(self):
        literals = re.findall(r"[-+] -?((?:0[xX])?[\da-fA-F]*\.[\w.+-]*);", self.text("sysy2022", "--with", "float"))
        self.assertTrue(literals)
        for literal in literals:
            self.assertRegex(literal, r"^0x1\.[\da-f]{1,6}p")

    def test_a_float_goes_into_the_checksum_of_a_program_without_output(self):
        self.assert_checked("sysy2022", self.sources("sysy2022", "--with", "float", "--without", "output,functions",
                                                     "--size", 30, count=8))

    def test_a_seed_gives_the_same_program_everywhere(self):
        """The digest changes with the generator, but must not change with the compiler that built it."""
        texts = [self.quadc("generate", "--lang", language, "--seed", seed).stdout
                 for language in ("sysy", "buaa2024", "minidecaf2020", "minic") for seed in (1, 2, 3)]
        self.assertEqual(hashlib.sha256("".join(texts).encode()).hexdigest()[:16], "2ec1752dc36ba9d2")
        self.assertEqual(self.sources("sysy", count=2)[1].read_text(), texts[1])

    def test_programs_use_the_whole_language(self):
        for language, words in [("sysy", "float char static const void while for break continue printf 0x getarray"),
                                ("buaa2024", "char getchar getint const && || ! else"),
                                ("buaa2026", "while switch case default (char) (int) get_string put_char static"),
                                ("cmm", "struct . ][ read write while 0x"),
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

    def test_programs_try_the_scanner_and_the_labels(self):
        text = b"".join(path.read_bytes() for path in self.sources("buaa2024", "--size", 60, count=60))
        for pattern in (rb"/\*\*\*/", rb"//", rb"\t", rb"\r\n", rb"\w/\*\*/", rb"int\s+add\b",
                        rb"\bL[0-3]\b", rb"\bputint\b", rb"\b_\w*\b", rb"\bint_\b", rb"\w=\w"):
            self.assertTrue(re.search(pattern, text), pattern)
        self.assertFalse(re.search(rb"\\[0-7][0-7]", text))
        self.assertNotRegex(self.text("buaa2024"), r"/\*|//|\t|_")

    def test_minidecaf_keeps_to_its_step(self):
        first_steps = {r"[-~!]": 2, r"[*/%+]": 3, r"[<>&|]|[=!]=": 4, r"int \w+ [=;]": 5, r"for|while": 8,
                       r"(?m)^int (?!main)\w+\(": 9, r"(?m)^int \w+[ ;]": 10}
        for language, own in (("minidecaf", {r" {4}\{|.\) \{\n {8}": 6, r"if|\?": 7, r"\[": 11, r"\[\]|= \{": 12}),
                              ("minidecaf2020", {r"if|\?": 6, r" {4}\{|.\) \{\n {8}": 7, r"int \*": 11, r"\[": 12})):
            for step in range(1, 13):
                with self.subTest(language=language, step=step):
                    text = self.text(language, "--step", step, "--size", 40, count=12)
                    for pattern, first in {**first_steps, **own, "get|put": 13}.items():
                        self.assertEqual(bool(re.search(pattern, text)), step >= first, pattern)
                    self.assert_checked(language, self.sources(language, "--step", step, "--size", 30, count=4))
        self.assertIn("putint", self.text("minidecaf", "--with", "output"))
        for words in (["--step", 3], ["--lang=minidecaf", "--step", 13], ["--lang=minidecaf", "--level", 1]):
            self.quadc("generate", *words, status=2)

    def test_peking_keeps_to_its_level(self):
        first_levels = {r"[-+*/%!<]": 3, r"const|int \w+ =": 4, r" {4}\{": 5, r"\bif\b": 6, "while": 7, r"put|void": 8,
                        r"\[": 9}
        for level in range(1, 10):
            with self.subTest(level=level):
                text = self.text("pku", "--level", level, "--size", 40, count=12)
                for pattern, first in first_levels.items():
                    self.assertEqual(bool(re.search(pattern, text)), level >= first, pattern)
                sources = self.sources("pku", "--level", level, "--size", 30, count=4)
                self.assert_checked("pku", sources)
                judged = self.quadc("judge", sources[0].parent, "--course", "pku", "--level", level, "--no-cost",
                                    "--compiler", f"{QUADC_WORD} course pku")
                self.assertNotIn("skipped", judged.stdout)

    def test_tiny_has_none_of_minics_additions(self):
        for path in self.sources("tiny", "--size", 200):
            text = re.sub(r"\{[^}]*\}", " ", path.read_bytes().decode())
            self.assertNotRegex(text, r"[>_\r]|<=|[A-Za-z]\d|:(?!=)|\b(while|do|break|continue|goto|void)\b")
            self.assertNotRegex(text, r"([-+*/(<=]|\b(write|if|until))\s*-|;\s*(end|else|until)\b|;\s*$")
            self.assertLess(len(re.findall(r"[-+*/<]", text)) * 3, 1024)

    def test_each_program_that_must_be_rejected_is(self):
        for language in ("sysy2022", "pku", "buaa2024", "buaa2026", "minidecaf", "minidecaf2020", "minic", "tiny",
                         "cmm"):
            self.quadc("generate", "--lang", language, "--must-reject", "--size", 8, "--count", REJECTED,
                       "-o", language)
            programs = list((self.folder / language / "failcases").iterdir())
            self.assertEqual(len(programs), REJECTED)
            for program in programs:
                self.quadc(program, "--lang", language.replace("tiny", "minic"), "--emit", "ast", status=1)

    def test_nanjings_labs_pass_the_tests_made_for_them(self):
        every_option = "1.1,1.2,1.3,2.1,2.2,2.3,3.1,3.2"
        codes = set()
        for stage, without, words, count in (("parser", "2.3", ["--stage", "parser"], 4),
                                             ("parser", every_option, ["--stage", "parser", "--errors"], 8),
                                             ("semantic", "3.1", ["--stage", "semantic"], 4),
                                             ("semantic", "3.1", ["--errors"], 25),
                                             ("semantic", every_option, ["--errors"], 10),
                                             ("ir", every_option, [], 3), ("mips", "1.2", [], 3)):
            folder = self.sources("cmm", "--size", 15, "--without", without, *words, count=count)[0].parent
            compiler = f"{QUADC_WORD} course nju --stage {stage} --without {without} {{input}}"
            judged = self.quadc("judge", folder, "--course", "nju", "--stage", stage, "--without", without, "--no-cost",
                                "--compiler", compiler + ("" if words else " -o {output}"))
            self.assertIn(f"{count} passed", judged.stdout)
            for scheme in folder.glob("*.errors"):
                codes.update(re.findall(r"required (\w+)", scheme.read_text()))
        self.assertEqual(codes, {"A", "B", *map(str, range(1, 20))})

    def test_the_course_layout(self):
        for year, more in (("2023", []), ("2025", ["symbol.txt"])):
            (case,) = self.sources("buaa" + year, "--layout", "course", count=1)
            self.assertCountEqual([path.name for path in case.iterdir()],
                                  ["testfile.txt", "in.txt", "output.txt", "lexer.txt", "parser.txt", *more])

    def test_the_front_end_finds_just_the_planted_errors(self):
        for year in ("2023", "2024", "2025", "2026"):
            codes = set()
            for case in self.sources("buaa" + year, "--errors", "--size", 60, count=30):
                planted = (case / "error.txt").read_text()
                (case / "error.txt").unlink()
                self.quadc("course", year, "--stage", "symbol", cwd=case, status=None)
                self.assertEqual((case / "error.txt").read_text(), planted, case.name)
                codes.update(planted.split()[1::2])
            self.assertEqual("".join(sorted(codes)), "abcdefghijklm" + "n" * (year == "2026"))
