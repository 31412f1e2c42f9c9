"""`quadc grammar check`, against the textbook and Bison itself."""

import json
import random
import re
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, QuadcTest

EXAMPLES = ROOT / "docs/examples/grammars"
BISON_EXAMPLES = sorted(Path("/usr/share/doc/bison/examples").rglob("*.y*"))


class GrammarTest(QuadcTest):
    def report(self, file, *options):
        return json.loads(self.quadc("grammar", "check", file, "--format", "json", *options, status=None).stdout)

    def bisons_counts(self, file):
        """None if Bison refuses the file."""
        (self.folder / "out.output").unlink(missing_ok=True)
        subprocess.run(["bison", "-Wnone", "-fsyntax-only", "--report=state", "--report-file=out.output", file],
                       cwd=self.folder, capture_output=True)
        if not (self.folder / "out.output").exists():
            subprocess.run(["bison", "-Wnone", "--report=state", "-o", "out.c", "--report-file=out.output", file],
                           cwd=self.folder, capture_output=True)
        if not (self.folder / "out.output").exists():
            return None
        report = (self.folder / "out.output").read_text()
        return [sum(map(int, re.findall(rf"(\d+) {kind}/reduce", report))) for kind in ("shift", "reduce")]


class ClassesTest(GrammarTest):
    def test_the_textbooks_separating_examples(self):
        for name, classes in {
            "lr0.y": "LR(0) SLR(1) LALR(1) LR(1)",
            "ll1.y": "LL(1) SLR(1) LALR(1) LR(1)",
            "slr1.y": "SLR(1) LALR(1) LR(1)",
            "lalr1.y": "LALR(1) LR(1)",
            "lr1.y": "LR(1)",
            "lr2.y": "",
            "ambiguous.y": "",
            "settled.y": "",
        }.items():
            with self.subTest(name):
                report = self.report(EXAMPLES / name)
                self.assertEqual(report["classes"], classes.split())
                self.assertEqual(len(report["classes"]) + len(report["missed_classes"]), 5)

    def test_ll1_is_within_neither_slr1_nor_lalr1(self):
        file = self.write("a.y", "%%\ns: a 'a' a 'b' | b 'b' b 'a'; a: %empty; b: %empty;")
        self.assertEqual(self.report(file)["classes"], ["LL(1)", "LALR(1)", "LR(1)"])
        file = self.write("b.y", "%%\ns: '(' x | e ']' | f ')'; x: e ')' | f ']'; e: a; f: a; a: %empty;")
        self.assertEqual(self.report(file)["classes"], ["LL(1)", "LR(1)"])

    def test_sets_recursion_and_useless_symbols(self):
        report = self.report(self.write("a.y", """%token ID UNUSED
            %%
            e: t ep;  ep: '+' t ep | %empty;  t: f tp;  tp: '*' f tp | %empty;  f: '(' e ')' | ID | '[' list ']';
            list: hidden ID | ID ID ID;  hidden: nothing list ',';  nothing: %empty;
            lost: ID;  endless: '-' endless;"""))
        self.assertEqual(set(report["nullable"]), {"ep", "tp", "nothing"})
        self.assertEqual(set(report["first"]["e"]), {"ID", "'('", "'['"})
        self.assertEqual(set(report["follow"]["f"]), {"'+'", "'*'", "')'", "$end"})
        self.assertEqual(set(report["follow"]["ep"]), {"')'", "$end"})
        self.assertEqual(set(report["left_recursive"]), {"list", "hidden"})
        self.assertEqual(set(report["useless"]), {"UNUSED", "'-'", "lost", "endless"})

    def test_tables_and_drawings(self):
        self.assertRegex(self.quadc("grammar", "check", EXAMPLES / "ll1.y", "--table", "ll1").stdout, r"\nrest +2 +3\n")
        conflict = r"s\d+/r\d+"
        self.assertRegex(self.quadc("grammar", "check", EXAMPLES / "lalr1.y", "--table", "slr1").stdout, conflict)
        self.assertNotRegex(self.quadc("grammar", "check", EXAMPLES / "lalr1.y", "--table", "lalr1").stdout, conflict)
        drawing = self.quadc("grammar", "check", EXAMPLES / "ambiguous.y", "--format", "svg", status=1).stdout
        self.assertEqual(drawing.count('class="node"'), self.report(EXAMPLES / "ambiguous.y")["states"])
        self.assertEqual(drawing.count('stroke="red"'), 4)


class ConflictsTest(GrammarTest):
    def test_conflicts_are_grouped_by_mistake(self):
        dangling, operators = self.report(EXAMPLES / "ambiguous.y")["conflicts"]
        self.assertEqual((dangling["count"], operators["count"]), (1, 9))
        self.assertEqual([item["line"] for item in dangling["reduce"] + dangling["shift"]], [4, 5])
        self.assertEqual([example["structure"] for example in operators["examples"]],
                         ["expr '+' [expr: expr '+' expr]", "[expr: expr '+' expr] '+' expr"])
        for group in (dangling, operators):
            example = group["examples"][0]
            self.assertTrue(group["ambiguous"])
            text = f"{example['before']} {example['after']}"
            self.quadc("grammar", "parse", EXAMPLES / "ambiguous.y", "--text", text)

    def test_a_mistake_in_a_list_does_not_swallow_those_in_its_items(self):
        self.write("a.y", """%token ID IF ELSE
            %%
            block: '{' list '}';
            list: %empty | stmt | list stmt;
            stmt: expr ';' | IF expr ':' stmt | IF expr ':' stmt ELSE stmt;
            expr: ID | expr '+' expr | '!' expr;""")
        groups = self.report("a.y")["conflicts"]
        found = [(group["reduce"][0]["line"], group["count"], bool(group["declarations"])) for group in groups]
        self.assertEqual(sorted(found), [(4, 3, False), (5, 1, True), (6, 2, True)])

    def test_a_conflict_that_comes_of_merging_states_is_offered_ielr(self):
        [group] = self.report(EXAMPLES / "lr1.y")["conflicts"]
        self.assertEqual(group["declarations"], ["%define lr.type ielr"])
        self.quadc("grammar", "check", self.write("a.y", "%define lr.type ielr\n" + (EXAMPLES / "lr1.y").read_text()))
        [group] = self.report(self.write("lr2.y", "%%\ns: x 'b' 'c' | y 'b' 'd'; x: 'a'; y: 'a';"))["conflicts"]
        self.assertEqual(group["declarations"], [])

    def with_advice(self, text, pieces):
        """The grammar with the declarations added, each where its advice says."""
        lines = text.splitlines()
        before, after = [], []
        for piece in pieces:
            for declaration in piece["declarations"]:
                if mark := re.fullmatch(r"(.*)( %prec \S+) +\(on line (\d+)\)", declaration):
                    lines[int(mark[3]) - 1] += mark[2]
                else:
                    (before if "before" in piece["text"] else after).append(declaration)
        lines.insert(lines.index("%%"), "\n".join(after))
        return self.write("fixed.y", "\n".join(before + lines))

    def test_the_first_advice_settles_the_conflicts_and_changes_nothing(self):
        for text in ((EXAMPLES / "ambiguous.y").read_text(),
                     "%token ID\n%%\nall: one | all one;\none: name\n| name name\n| name name '=' name;\nname: ID;",
                     "%left '+'\n%%\ne: 'x'\n| e '+' e\n| e '*' e\n| '-' e\n| e e"):
            with self.subTest(text):
                groups = self.report(self.write("a.y", text))["conflicts"]
                self.quadc("grammar", "check", self.with_advice(text, [group["advice"][0] for group in groups]),
                           status=0 if all(group["declarations"] for group in groups) else 1)
                self.quadc("grammar", "diff", "a.y", "fixed.y", "--length", 6)

    def test_a_new_operator_is_offered_a_precedence(self):
        text = "%left '+'\n%%\ne: 'x'\n| e '+' e\n| e '*' e"
        [group] = self.report(self.write("a.y", text))["conflicts"]
        self.assertEqual([piece["declarations"] for piece in group["advice"]], [[], ["%left '*'"]])
        self.quadc("grammar", "check", self.with_advice(text, group["advice"]))

    def test_advice_shows_an_action_in_mid_rule_as_braces(self):
        self.write("a.y", "%%\ns: e | s '!';\ne: 'x' | 'i' { f(); } s;")
        declarations = [line for group in self.report("a.y")["conflicts"] for line in group["declarations"]]
        self.assertTrue([line for line in declarations if line.startswith("e: 'i' { ... } s %prec ")], declarations)

    def test_a_glr_parser_is_not_said_to_shift(self):
        [group] = self.report(self.write("a.y", "%glr-parser\n%%\ne: 'x' | e '+' e;"))["conflicts"]
        self.assertEqual(group["declarations"], [])
        self.assertIn("GLR", group["advice"][0]["text"])

    def test_no_advice_loses_a_sentence(self):
        choose = random.Random(20)
        rules = ["e '+' e", "e '*' e", "'-' e", "e '!'", "e e", "'i' e", "'i' e 'z' e",
                 "e '+' '+'", "'x' 'x'", "e '-' e"]
        offered = 0
        for _ in range(12):
            ranks = choose.choice(["", "%left '+'\n", "%nonassoc '*'\n%left '-'\n"])
            text = ranks + "%%\ne: 'x'\n" + "".join(f"| {rule}\n" for rule in choose.sample(rules, 3))
            for group in self.report(self.write("a.y", text))["conflicts"]:
                for piece in filter(lambda piece: piece["declarations"], group["advice"]):
                    offered += 1
                    fixed = self.with_advice(text, [piece])
                    done = self.quadc("grammar", "diff", "a.y", fixed, "--length", 6, status=None)
                    self.assertNotIn("Accepted only", done.stdout, (text, piece))
                    self.assertEqual(done.returncode == 0, "changes nothing" in piece["effect"], (text, piece))
        self.assertGreater(offered, 8)

    def test_resolved_conflicts_are_shown_on_request(self):
        self.assertNotIn("resolved", self.report(EXAMPLES / "settled.y"))
        resolved = self.report(EXAMPLES / "settled.y", "--resolved")["resolved"]
        self.assertEqual(sorted(entry["choice"] for entry in resolved), ["reduce"] * 7 + ["shift"] * 3)

    def test_the_status_follows_expect(self):
        for expectation, status in (("", 1), ("%expect 9", 1), ("%expect 10", 0), ("%expect 11", 0)):
            file = self.write("a.y", expectation + "\n" + (EXAMPLES / "ambiguous.y").read_text())
            self.quadc("grammar", "check", file, status=status)

    def test_the_search_for_examples_has_a_time_limit(self):
        printed = self.quadc("grammar", "check", EXAMPLES / "ambiguous.y", "--seconds", "0", status=1).stdout
        self.assertEqual(printed.count("No example was found in the time allowed"), 2)

    @unittest.skipUnless(BISON_EXAMPLES, "Bison's examples are not installed")
    def test_bisons_examples_get_bisons_counts_with_and_without_their_precedences(self):
        for example in BISON_EXAMPLES:
            unranked = re.sub(r"^%(left|right|nonassoc|precedence)\b.*", "", example.read_text(), flags=re.M)
            for file in (example, self.write(example.name, unranked)):
                with self.subTest(file=str(file)):
                    report = self.report(file)
                    self.assertEqual([report["shift_reduce"], report["reduce_reduce"]], self.bisons_counts(file))

    def test_random_grammars_get_bisons_counts(self):
        choose = random.Random(6)
        symbols = ["a", "b", "c", "'x'", "'y'", "'z'", "{}"]
        for _ in range(40):
            ranks = "".join(f"%{choose.choice(['left', 'right', 'nonassoc'])} {token}\n"
                            for token in choose.sample(symbols[3:6], choose.randrange(3)))
            rules = "".join(f"{left}: {' '.join(choose.choices(symbols, k=choose.randrange(4)))};\n"
                            for left in "abc" * 3)
            file = self.write("random.y", f"{ranks}%%\n{rules}")
            with self.subTest(grammar=ranks + rules):
                if counts := self.bisons_counts(file):
                    report = self.report(file, "--seconds", "1")
                    self.assertEqual([report["shift_reduce"], report["reduce_reduce"]], counts)
                else:
                    self.quadc("grammar", "check", file, status=1)
