"""On quadc's own .l and .y pairs, `quadc grammar` must do as the compiled scanners and parsers do."""

import json
import re

from harness import ROOT, QuadcTest

GRAMMARS = ROOT / "grammar"
NULLCAT_EXAMPLES = sorted((ROOT / "docs/examples/nullcat").glob("*.sb"))


class OwnGrammarsTest(QuadcTest):
    def programs(self):
        """Each with its language, and the name of its pair."""
        for language, pair in (("sysy", "sysy"), ("buaa2024", "sysy"), ("minidecaf", "minidecaf"), ("minic", "minic")):
            self.quadc("generate", "--lang", language, "--seed", 6, "--count", 1, "-o", language)
            for program in sorted((self.folder / language).iterdir()):
                if program.suffix not in (".in", ".out"):
                    yield program, language, pair
        self.assertTrue(NULLCAT_EXAMPLES)
        for program in NULLCAT_EXAMPLES:
            yield program, "nullcat", "nullcat"

    def test_tokens_and_reductions(self):
        for program, language, pair in self.programs():
            with self.subTest(program=program.name, language=language):
                source = [program, "--lang", language]
                compiled = json.loads(self.quadc(*source, "--emit", "tokens", "--format", "json").stdout)
                done = self.quadc("grammar", "scan", GRAMMARS / f"{pair}.l", program, "--format", "json")
                self.assertEqual(done.stderr, "")
                # NullCat drops some of its line breaks after the scanner.
                scanned = [match for match in json.loads(done.stdout)["matches"] if match["token"] not in (None, "NL")]
                tokens = [token for token in compiled["tokens"] if token["kind"] != "NL"]
                self.assertEqual([match["text"] for match in scanned], [token["text"] for token in tokens])
                for match, token in zip(scanned, tokens):
                    # It is after the scanner that a keyword which the edition lacks becomes a name.
                    if (token["kind"], match["token"][-2:]) != ("IDENFR", "TK"):
                        self.assertEqual(match["token"].removeprefix("TOKEN_"), token["kind"])

                compiled = self.quadc(*source, "--emit", "tree", "--trace", "parse").stderr
                done = self.quadc("grammar", "parse", GRAMMARS / f"{pair}.y", *source, "--trace", "parse")
                reductions = re.findall(r"^reduce (\S+):", compiled, re.MULTILINE)
                self.assertTrue(reductions)
                self.assertEqual(re.findall(r"  reduce (\S+):", done.stderr), reductions)

    def test_the_readers_of_machine_code_take_what_the_compiler_writes(self):
        for option, pair in (("--emit=quads", "quads"), ("--target=mm", "mm"), ("--target=mips", "mips"),
                             ("--target=riscv64", "riscv")):
            with self.subTest(pair):
                self.quadc(ROOT / "docs/examples/sieve.sy", option, "-o", "good")
                self.write("bad", (self.folder / "good").read_text() + "(\n")
                grammar = next(GRAMMARS.rglob(f"{pair}.y"))
                done = self.quadc("grammar", "parse", grammar, "--scanner", grammar.with_suffix(".l"),
                                  "--pass", "good", "--fail", "bad")
                self.assertEqual(done.stderr, "")

    def test_no_grammar_has_a_conflict(self):
        for grammar in [*GRAMMARS.glob("*.y"), *GRAMMARS.glob("code/*.y")]:
            self.assertIn("0 shift/reduce, 0 reduce/reduce", self.quadc("grammar", "check", grammar).stdout)

    def test_an_edited_copy_parses_with_no_edit_to_the_scanner(self):
        rules = '\nStmt: "do" Stmt "while" "(" Cond ")" ";" | LVal "+=" Exp ";" ;\n'
        self.write("copy.y", (GRAMMARS / "sysy.y").read_text() + rules)
        text = "int main() { int MOD = getint(), string; do MOD += 1; while (MOD); }"
        self.assertRegex(self.quadc("grammar", "parse", "copy.y", "--text", text).stdout, r'(?s) "do"\n.* "\+="\n')
        self.quadc("grammar", "parse", "copy.y", "--text", text.replace("+=", "+ ="), status=1)

    def test_a_language_lends_its_tokens_to_a_students_grammar(self):
        self.write("mine.y", "%token IDENT NUMBER WRITE\n%%\nstatement: WRITE IDENT '+' NUMBER ;")
        tree = self.quadc("grammar", "parse", "mine.y", "--lang", "minic", "--text", "write { a comment } x + 1").stdout
        self.assertEqual(tree, "statement\n  WRITE write\n  IDENT x\n  '+'\n  NUMBER 1\n")
