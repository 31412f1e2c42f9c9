"""`quadc grammar diff`, on grammars and on scanners."""

from harness import ROOT, QuadcTest

EXAMPLES = ROOT / "docs/examples/grammars"


class DiffTest(QuadcTest):
    def edited(self, file, old, new, *options, status=1):
        text = file.read_text()
        self.assertIn(old, text)
        edited = self.write("new" + file.suffix, text.replace(old, new))
        return self.quadc("grammar", "diff", file, edited.name, *options, status=status).stdout

    def test_a_new_rule_gives_a_shortest_new_sentence(self):
        printed = self.edited(EXAMPLES / "lr0.y", "| ID", "| ID | '-' term")
        self.assertIn("Rules: 4 -> 5\n  + term: '-' term  (line 5)\nStates: 10 -> 12\n", printed)
        self.assertIn("Accepted only by new.y:\n  - x\n", printed)

    def test_a_lost_rule_gives_a_shortest_lost_sentence(self):
        self.assertIn("lr0.y:\n  ( x )\n", self.edited(EXAMPLES / "lr0.y", "'(' sum ')' | ", ""))

    def test_a_change_of_associativity_changes_the_grouping(self):
        printed = self.edited(EXAMPLES / "settled.y", "%left '*'", "%right '*'")
        self.assertIn("old:  x = [x * x] * x\n    new:  x = x * [x * x]\n", printed)
        self.assertNotIn("Accepted only", printed)

    def test_a_difference_past_eight_tokens_is_found_through_the_change(self):
        swapped = self.edited(EXAMPLES / "settled.y", '%precedence "then"\n%precedence "else"',
                              '%precedence "else"\n%precedence "then"')
        self.assertRegex(swapped, r"settled.y:\n  if \w then x = \w else x = \w\n")
        long_rule = self.edited(EXAMPLES / "lr0.y", "| ID", "| ID | " + "'!' " * 12)
        self.assertIn("! " * 11 + "!\n", long_rule)

    def test_conflicts_gained_are_listed(self):
        printed = self.edited(EXAMPLES / "settled.y", "%left '*'", "")
        self.assertIn("Conflicts: 0 -> 5 shift/reduce", printed)
        self.assertIn("+ on '*', shifting against reducing expr: expr '+' expr", printed)
        self.assertIn("+ on '*' '+' '-', shifting against reducing expr: expr '*' expr", printed)

    def test_the_same_language_and_grouping_is_no_difference(self):
        self.write("levels.y", "%token ID\n%left '+'\n%left '*'\n%%\ne: e '+' e | e '*' e | '(' e ')' | ID;")
        printed = self.quadc("grammar", "diff", EXAMPLES / "slr1.y", "levels.y").stdout
        self.assertIn("No difference found in every sentence of up to 8 tokens", printed)

    def test_it_says_when_time_ran_out(self):
        printed = self.quadc("grammar", "diff", EXAMPLES / "slr1.y", EXAMPLES / "slr1.y", "--seconds", "0").stdout
        self.assertIn("time or memory ran out", printed)

    def test_cyclic_grammars(self):
        self.write("a.y", "%%\ns: a; a: b | 'x'; b: a;")
        self.write("b.y", "%%\ns: a; a: b | 'x' | 'y'; b: a;")
        self.assertIn("only by b.y:\n  y\n", self.quadc("grammar", "diff", "a.y", "b.y", status=1).stdout)

    def test_scanners(self):
        words = EXAMPLES / "words.l"
        self.assertIn('Split differently: "a1"\n  old: ID "a", NUM "1"\n  new: ID "a1"',
                      self.edited(words, "[a-z]+ ", "[a-z][a-z0-9]* "))
        self.assertIn('Split differently: "then"', self.edited(words, '"then" ', '"than"x '))
        self.assertIn('Split differently: "{}a"', self.edited(words, "BEGIN(INITIAL);", ""))
        self.assertIn("No difference found", self.edited(words, "[0-9]+ ", "[0-9][[:digit:]]* ", status=0))

    def test_scanners_whose_actions_are_not_certain(self):
        self.write("a.l", "%%\n[a-z]+ return lookup(yytext);\n[0-9]+ return NUM;\n")
        self.write("b.l", "%%\n[a-z][a-z]* return ID;\n[0-9]+ return NUM;\n")
        self.write("c.l", "%%\n[a-z]+ return lookup(yytext);\n[0-9] return NUM;\n")
        for other in ("a.l", "b.l"):
            done = self.quadc("grammar", "diff", "a.l", other, status=1)
            self.assertEqual(done.stdout, "")
            self.assertRegex(done.stderr, r'(?s)cannot tell whether.*"a" reaches \[a-z\]\+ \(a.l:2\).*--map')
        self.assertRegex(self.quadc("grammar", "diff", "a.l", "c.l", status=1).stdout, r'Split differently: "\d\d"')
        self.write("ids.map", "[a-z]+ return ID;")
        self.assertIn("No difference", self.quadc("grammar", "diff", "a.l", "b.l", "--map", "ids.map").stdout)

    def test_a_grammar_is_not_compared_with_a_scanner(self):
        self.quadc("grammar", "diff", EXAMPLES / "lr0.y", EXAMPLES / "words.l", status=2)
