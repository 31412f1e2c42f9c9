"""The textbook's parsing algorithms, against the Dragon book's own results and against Bison.

QUADC_RANDOM_CASES sets the size of the random tests.
"""

import itertools
import json
import os
import random
import subprocess
import xml.etree.ElementTree as ElementTree

from harness import ROOT, QuadcTest

CASES = int(os.environ.get("QUADC_RANDOM_CASES", 30))
EXAMPLES = ROOT / "docs/examples/grammars"
EXPR, PAIRS, ASSIGN = (EXAMPLES / f"{name}.bnf" for name in ("expr", "pairs", "assign"))
TOP_DOWN = "E -> T E'\nE' -> + T E' | ε\nT -> F T'\nT' -> * F T' | ε\nF -> ( E ) | id\n"


def random_rules(choose):
    """Every nonterminal has a rule of terminals only, and leads to the next, so none is useless."""
    rules = {}
    for left, following in zip("SAB", ["A", "B", "x"]):
        rules[left] = [choose.choices("SABxy", k=choose.randrange(4)) for _ in range(choose.randrange(1, 3))]
        choose.choice(rules[left]).insert(choose.randrange(2), following)
        rules[left].append(choose.choices("xy", k=choose.randrange(3)))
    return rules


def bnf(rules):
    return "".join(f"{left} -> {' | '.join(map(' '.join, rights))}\n" for left, rights in rules.items())


def sentences(rules, longest):
    """All that the first nonterminal derives, up to a length."""
    found = {left: set() for left in rules}
    size = -1
    while size != (size := sum(map(len, found.values()))):
        for left, rights in rules.items():
            for right in rights:
                strings = {""}
                for symbol in right:
                    strings = {start + end for start in strings for end in found.get(symbol, {symbol})
                               if len(start + end) <= longest}
                found[left] |= strings
    return found[next(iter(rules))]


class TextbookTest(QuadcTest):
    def check(self, file, *options):
        return json.loads(self.quadc("grammar", "check", file, "--format", "json", *options, status=None).stdout)

    def rows(self, file, kind):
        table = self.check(file, "--table", kind)["table"]
        return {name: " ".join(sorted(f"{symbol}:{'/'.join(map(str, entries))}" for symbol, entries in row.items()))
                for name, row in table.items()}


class NotationTest(TextbookTest):
    def productions(self, text):
        report = self.check(self.write("g.bnf", text), "--rounds")
        return [(rule["left"], *rule["right"]) for rule in report["productions"]]

    def test_spellings_of_one_grammar(self):
        expected = self.productions(TOP_DOWN)
        for text in (TOP_DOWN.replace("->", "→").replace("'", "′"), TOP_DOWN.replace("->", "::=").replace("ε", ""),
                     "\ufeff" + TOP_DOWN.replace(" | ", "\n\t| ").replace("\n", "  // note\r\n").rstrip(),
                     TOP_DOWN.replace("( E ) | ", "(E)|").replace(" -> ", "->").replace("+", "'+'")):
            self.assertEqual(self.productions(text), expected, text)

    def test_unusual_symbols(self):
        self.assertEqual(self.productions("<a b> ::= <项>+<a b> '|' || := error # | 'ε' '$'\n<项> ::= ¬x s0"),
                         [("<a b>", "<项>", "+", "<a b>", "'|'", "||", ":=", "error", "#"),
                          ("<a b>", '"\\316\\265"', "'$'"), ("<项>", "¬", "x", "s0")])
        self.quadc("grammar", "parse", "g.bnf", "--text", "¬ x s0 + ε $ | || := error #")

    def test_other_letters_for_the_empty_string(self):
        self.assertEqual(self.productions("S -> Ɛ | a ɛ | a ∈ 𝜀 S"), [("S",), ("S", "a"), ("S", "a", "∈", "S")])

    def test_mistakes_are_named(self):
        for text, words in {"S -> aSb | ε": "1:6: error: aSb has a nonterminal inside", "S : a": "1:1: error: a rule",
                            "S -> a A -> b": "own line", "S -> a $": "end of the input", "S -> 'a": "not closed",
                            "S -> a ｜ b": "full-width", "S → a".encode("gbk"): "not UTF-8", "": "has no rule",
                            "S -> a S | ∈": "1:12: error: ∈ looks like ε", "S -> eps | a": "eps looks like ε",
                            "S -> S a": "derives no string", "S -> a".encode("utf-16"): "UTF-16"}.items():
            self.assertIn(words, self.quadc("grammar", "check", self.write("g.bnf", text), status=1).stderr)

    def test_every_command_takes_it(self):
        self.assertEqual(self.check(ASSIGN)["classes"], ["LALR(1)", "LR(1)"])
        self.assertIn("No difference", self.quadc("grammar", "diff", EXPR, EXAMPLES / "slr1.y").stdout)
        self.quadc("grammar", "parse", EXPR, "--scanner", EXAMPLES / "words.l", "--text", "a + {c} b")
        self.quadc("grammar", "parse", self.write("g.bnf", "S -> id := id"), "--text", "a:=b",
                   "--scanner", self.write("s.l", '%%\n[a-z] return ID;\n":=" return ASSIGN;\n'))
        # In the book's figure 4.48, the conflicts of this grammar are in the sets 7 and 8.
        ambiguous = self.write("g.bnf", "E -> E + E | E * E | ( E ) | id")
        self.assertIn("in states 7 8\n", self.quadc("grammar", "check", ambiguous, status=1).stdout)


class BookTest(TextbookTest):
    def test_first_follow_and_the_ll1_table(self):
        report = self.check(self.write("g.bnf", TOP_DOWN), "--rounds")
        self.assertEqual({name: set(tokens) for name, tokens in report["follow"]["sets"].items()},
                         {"E": set(")$"), "E'": set(")$"), "T": set("+)$"), "T'": set("+)$"), "F": set("+*)$")})
        self.assertEqual(report["first"]["sets"]["T'"], ["*", "ε"])
        self.assertEqual([sorted({gain["symbol"] for gain in gains}) for gains in report["first"]["rounds"]],
                         [["E'", "F", "T'"], ["T"], ["E"], []])
        self.assertEqual(self.rows("g.bnf", "ll1"), {"E": "(:1 id:1", "E'": "$:3 ):3 +:2", "T": "(:4 id:4",
                                                     "T'": "$:6 ):6 *:5 +:6", "F": "(:7 id:8"})

    def test_the_slr_table_of_figure_4_37(self):
        self.assertEqual(list(self.rows(EXPR, "slr1").values()), [
            "(:s4 E:1 F:3 T:2 id:s5", "$:acc +:s6", "$:r2 ):r2 *:s7 +:r2", "$:r4 ):r4 *:r4 +:r4",
            "(:s4 E:8 F:3 T:2 id:s5", "$:r6 ):r6 *:r6 +:r6", "(:s4 F:3 T:9 id:s5", "(:s4 F:10 id:s5", "):s11 +:s6",
            "$:r1 ):r1 *:s7 +:r1", "$:r3 ):r3 *:r3 +:r3", "$:r5 ):r5 *:r5 +:r5"])
        self.assertEqual(self.check(EXPR, "--table", "lr0")["conflicting_cells"], 2)
        drawing = self.quadc("grammar", "check", EXPR, "--table", "lr0", "--format", "svg").stdout
        self.assertEqual((drawing.count('class="node"'), drawing.count('stroke="red"')), (12, 2))

    def test_the_lr1_and_lalr_tables_of_figures_4_42_and_4_43(self):
        self.assertEqual(list(self.rows(PAIRS, "lr1").values()), [
            "C:2 S:1 c:s3 d:s4", "$:acc", "C:5 c:s6 d:s7", "C:8 c:s3 d:s4", "c:r3 d:r3", "$:r1", "C:9 c:s6 d:s7",
            "$:r3", "c:r2 d:r2", "$:r2"])
        self.assertEqual(self.rows(PAIRS, "lalr1"), {
            "0": "C:2 S:1 c:s36 d:s47", "1": "$:acc", "2": "C:5 c:s36 d:s47", "36": "C:89 c:s36 d:s47",
            "47": "$:r3 c:r3 d:r3", "5": "$:r1", "89": "$:r2 c:r2 d:r2"})
        self.assertIn("I8 = GOTO(I3, C)\n    C -> c C •, c/d\n",
                      self.quadc("grammar", "check", PAIRS, "--table", "lr1", "--states").stdout)

    def test_the_propagation_of_figure_4_47(self):
        passes = self.check(ASSIGN, "--table", "lalr1")["lookahead_passes"]
        self.assertEqual([" ".join(f"{gain['set']}{''.join(gain['gains'])}" for gain in gains) for gains in passes],
                         ["0$ 4= 5=", "1$ 2$ 2$ 3$ 4$ 5$ 7= 8=", "6$ 7$ 8$", "9$", ""])

    def test_operator_precedence(self):
        report = self.check(EXPR, "--table", "operator")
        self.assertEqual((report["firstvt"]["sets"]["T"], report["lastvt"]["sets"]["E"]),
                         (["*", "(", "id"], ["+", "*", ")", "id"]))
        rows = self.rows(EXPR, "operator")
        self.assertEqual((rows["+"], rows["("]), ("$:> (:< ):> *:< +:> id:<", "(:< ):= *:< +:< id:<"))
        self.assertIn("side by side", self.quadc("grammar", "check", PAIRS, "--table", "operator", status=1).stderr)

    def test_derivations(self):
        self.write("g.bnf", "E -> E + E | - E | ( E ) | id")
        for order, middle in (("leftmost", "-(id+E)"), ("rightmost", "-(E+id)")):
            done = self.quadc("grammar", "parse", "g.bnf", "--text", "-(id+id)", "--derivation", order,
                              "--format", "json")
            self.assertEqual(["".join(step["form"]) for step in json.loads(done.stdout)["derivation"]],
                             ["E", "-E", "-(E)", "-(E+E)", middle, "-(id+id)"])

    def test_the_moves_of_figure_4_38(self):
        done = self.quadc("grammar", "parse", EXPR, "--text", "id * id + id", "--method", "slr1", "--trace", "parse",
                          "--format", "json")
        self.assertEqual([step["stack"].split()[-1] for step in json.loads(done.stdout)["steps"]],
                         "0 5 3 2 7 5 10 2 1 6 5 3 9 1".split())

    def test_every_method_accepts_the_same_sentences_with_the_same_tree(self):
        # An operator-precedence parser that ignored the nonterminals would accept "x+x=x".
        rules = {"S": ["L=R", "R"], "L": ["x"], "R": ["R+L", "L"]}
        self.write("g.bnf", bnf(rules))
        good = sentences(rules, 5)
        texts = ["".join(letters) for length in range(6) for letters in itertools.product("x+=", repeat=length)]
        for number, text in enumerate(texts):
            self.write(f"{'good' if text in good else 'bad'}/{number}", text)
        trees = set()
        for method in ("lr", "slr1", "lalr1", "lr1", "operator"):
            self.quadc("grammar", "parse", "g.bnf", "--method", method, "--pass", "good", "--fail", "bad")
            trees.add(self.quadc("grammar", "parse", "g.bnf", "--method", method, "--text", "x=x+x").stdout)
        self.assertEqual(len(trees), 1)

    def test_an_exponential_automaton_is_refused(self):
        # After any set of the tokens a0 to a15, a different set of the nonterminals is still possible.
        numbers = range(16)
        rules = {"S": [[f"N{number}"] for number in numbers]}
        for number in numbers:
            rules[f"N{number}"] = [[f"a{other}", f"N{number}"] for other in numbers if other != number] + [["b"]]
        self.write("g.bnf", bnf(rules))
        self.assertIn("past the limit", self.quadc("grammar", "check", "g.bnf", status=1).stderr)


class BisonTest(TextbookTest):
    def bisons_rows(self, rules, kind):
        """For each state and symbol, the state that a shift leads to, and the rules that may be reduced."""
        text = "".join(f"{left}: {' '.join(right)};\n" for left, rights in rules.items() for right in rights)
        # The unmet %expect stops Bison after its report, which saves time.
        self.write("g.y", f"%expect 9999 %define lr.type {kind} %define lr.default-reduction accepting "
                          f"%token x y %% {text}")
        (self.folder / "g.xml").unlink(missing_ok=True)
        subprocess.run(["bison", "-Wnone", "--xml=g.xml", "g.y"], cwd=self.folder, capture_output=True)
        return [({move.get("symbol"): int(move.get("state")) for move in state.iter("transition")},
                 {(move.get("symbol").replace("$end", "$"), "r" + move.get("rule"))
                  for move in state.iter("reduction")})
                for state in ElementTree.parse(self.folder / "g.xml").iter("state")]

    def test_our_tables_are_bisons(self):
        choose = random.Random(20)
        for _ in range(CASES // 2):
            rules = random_rules(choose)
            for ours, bisons in (("lalr1", "lalr"), ("lr1", "canonical-lr")):
                with self.subTest(ours, grammar=bnf(rules)):
                    report = self.check(self.write("g.bnf", bnf(rules)), "--table", ours)
                    rows = self.bisons_rows(rules, bisons)
                    self.assertEqual(len(report["item_sets"]), len(rows) - 1)
                    numbers = {0: 0}
                    for index, item_set in enumerate(report["item_sets"]):
                        shifts, reductions = rows[numbers[index]]
                        self.assertEqual(set(item_set["goto"]), set(shifts) - {"$end"})
                        for symbol, target in item_set["goto"].items():
                            self.assertEqual(numbers.setdefault(target, shifts[symbol]), shifts[symbol])
                        row = report["table"][item_set["name"]]
                        self.assertEqual({(symbol, entry) for symbol, entries in row.items()
                                          for entry in entries if entry.startswith("r")}, reductions)


class RewriteTest(TextbookTest):
    def rewritten(self, text):
        return json.loads(self.quadc("grammar", "rewrite", self.write("g.bnf", text), "--format", "json").stdout)

    def test_the_books_examples(self):
        for before, after, is_ll1 in (
            (EXPR.read_text(), TOP_DOWN, True),
            ("S -> A a | b\nA -> A c | S d | ε", "S -> A a | b\nA -> b d A' | A'\nA' -> c A' | a d A' | ε\n", False),
            ("S -> i E t S | i E t S e S | a\nE -> b", "S -> i E t S S' | a\nS' -> e S | ε\nE -> b\n", False),
        ):
            report = self.rewritten(before)
            self.assertEqual((report["text"], report["ll1"]), (after, is_ll1))

    def test_a_rewritten_grammar_has_the_same_sentences(self):
        choose = random.Random(20)
        for _ in range(CASES):
            rules = random_rules(choose)
            with self.subTest(grammar=bnf(rules)):
                report = self.rewritten(bnf(rules))
                result = {entry["left"]: entry["alternatives"] for entry in report["productions"]}
                self.assertEqual(sentences(result, 5), sentences(rules, 5))
                self.assertNotIn("left-recursive", report["reason"])
                for rights in result.values():
                    self.assertEqual(len({tuple(right[:1]) for right in rights}), len(rights))

    def test_a_bison_grammar_stays_one(self):
        self.write("g.y", '%token ID ARROW "->"\n%%\ns: s "->" { f(); } ID | s \'(\' \')\' | ID | error;')
        self.quadc("grammar", "rewrite", "g.y", "-o", "new.y")
        self.assertIn("LL(1)", self.check("new.y")["classes"])
        self.assertNotIn("Accepted only", self.quadc("grammar", "diff", "g.y", "new.y", status=None).stdout)

    def test_an_exponential_result_is_refused(self):
        rules = {f"N{number}": [[f"N{number - 1}", "a"], [f"N{number - 1}", "b"]] for number in range(1, 25)}
        text = bnf({"N0": [["N24", "c"], ["d"]], **rules})
        self.assertIn("past the limit", self.quadc("grammar", "rewrite", self.write("g.bnf", text), status=1).stderr)


class DescentTest(TextbookTest):
    def test_the_parser_stands_alone(self):
        self.quadc("grammar", "descent", self.write("g.bnf", TOP_DOWN), "-o", "parser.cpp")
        subprocess.run("c++ -Wall -Wextra -Werror parser.cpp -o parser", shell=True, cwd=self.folder, check=True)
        for text, status in {"a + b1 * (c)": 0, "\ufeffid+id // note\r\n": 0, "a" + "+a" * 50000: 0, "": 1, "a +": 1,
                             "a b": 1, "a @": 1, "(" * 100000: 1}.items():
            done = subprocess.run([self.folder / "parser"], input=text.encode(), capture_output=True)
            self.assertEqual(done.returncode, status, text[:20])

        self.assertIn("agree on 100", self.quadc("compare", EXPR, "--command", "./parser", "--random", 100).stdout)
        for text, verdict in ((EXPR.read_text() + "F -> - F", "- id\n\nBison's parser accepts it.\nThe other"),
                              ("E -> E + F | E * F | F\nF -> id | ( F )", "Bison's parser refuses it")):
            done = self.quadc("compare", self.write("other.bnf", text), "--command", "./parser", status=1)
            self.assertIn(verdict, done.stdout)
        self.write("inputs/1", "- a")
        self.write("inputs/2", "a")
        self.write("minus.bnf", EXPR.read_text() + "F -> - F")
        done = self.quadc("compare", "minus.bnf", "inputs", "--command", "./parser", status=1)
        self.assertIn("agree on 1 of 2", done.stdout)

    def test_awkward_names_and_recovery_rules(self):
        self.write("g.y", r"""%token NUM STRING END "*/"
            %%
            main: %empty | item.s { f(); } main ;
            item.s: '\\' item-s | "*/" | error ';' | '"' ;
            item-s: NUM | STRING | '\n' | '\'' ;""")
        self.assertIn("agree on 100", self.quadc("compare", "g.y", "--random", 100).stdout)

    def test_a_nonterminal_that_only_recovery_uses_is_left_out(self):
        for skipped in ("skipped ID | ID", "%empty | { f(); }"):
            self.write("g.y", f"%token ID\n%%\nstatement: ID ';' | error skipped ';' ;\nskipped: {skipped} ;\n")
            self.assertNotIn("parse_skipped", self.quadc("grammar", "descent", "g.y").stdout)
        self.assertIn("agree on", self.quadc("compare", "g.y", "--random", 20).stdout)

    def test_refusals(self):
        self.assertIn("E is left-recursive", self.quadc("grammar", "descent", EXPR, status=1).stderr)
        self.assertRegex(self.quadc("compare", EXPR, status=1).stderr, "(?s)left-recursive.*--command.*grammar parse")
        self.quadc("compare", EXPR, "--command", "./absent", status=2)
        self.assertIn("crashes", self.quadc("compare", EXPR, "--command", "kill -SEGV $$", status=1).stdout)
        self.write("mine.cpp", "// my work")
        self.quadc("grammar", "descent", self.write("g.bnf", TOP_DOWN), "-o", "mine.cpp", status=2)
