"""`quadc regex`, against the Dragon book and against Flex. QUADC_RANDOM_CASES sets the size of the random test."""

import itertools
import json
import os
import random
import subprocess

from harness import QuadcTest

CASES = int(os.environ.get("QUADC_RANDOM_CASES", 40))


def accepts(automaton, text):
    """Runs any of the three automata from its JSON."""
    states = automaton["states"]

    def closure(found):
        for state in found:
            found += [edge["to"] for edge in states[state]["edges"] if not edge["bytes"] and edge["to"] not in found]
        return found

    current = closure([0])
    for byte in text.encode():
        current = closure(list({edge["to"] for state in current for edge in states[state]["edges"]
                                if any(low <= byte <= high for low, high in edge["bytes"])}))
    return any(states[state]["accepting"] for state in current)


def random_pattern(choose, depth=3):
    if depth == 0 or choose.random() < 0.15:
        return choose.choice(["a", "b", "c", "[ab]", "[^a\\n]", ".", '"ab"', "\\x61", "[[:lower:]]", "[a-b-]"])
    one, other = random_pattern(choose, depth - 1), random_pattern(choose, depth - 1)
    repeat = choose.choice(["*", "+", "?", "{2}", "{1,}", "{0,2}", "{1,2}"])
    return choose.choice([one + other, one + other, f"({one}|{other})", f"{one}|{other}", f"({one}){repeat}"])


class RegexTest(QuadcTest):
    def report(self, *words):
        return json.loads(self.quadc("regex", *words, "--format", "json", status=None).stdout)

    def test_the_books_example(self):
        report = self.report("(a|b)*abb")
        edges = {(index, edge["label"], edge["to"]) for index, state in enumerate(report["nfa"]["states"])
                 for edge in state["edges"]}
        empty = {(start, "ε", end) for start, end in [(0, 1), (0, 7), (1, 2), (1, 4), (3, 6), (5, 6), (6, 1), (6, 7)]}
        self.assertEqual(edges, empty | {(2, "a", 3), (4, "b", 5), (7, "a", 8), (8, "b", 9), (9, "b", 10)})
        self.assertEqual([(state["nfa_states"], [edge["to"] for edge in state["edges"]])
                          for state in report["dfa"]["states"]],
                         [([0, 1, 2, 4, 7], [1, 2]), ([1, 2, 3, 4, 6, 7, 8], [1, 3]), ([1, 2, 4, 5, 6, 7], [1, 2]),
                          ([1, 2, 4, 5, 6, 7, 9], [1, 4]), ([1, 2, 4, 5, 6, 7, 10], [1, 2])])
        self.assertEqual(report["minimal"]["rounds"],
                         [[[0, 1, 2, 3], [4]], [[0, 1, 2], [3], [4]], [[0, 2], [1], [3], [4]]])
        self.assertEqual([state["name"] for state in report["minimal"]["states"]], list("ABDE"))
        drawing = self.quadc("regex", "(a|b)*abb", "--format", "svg").stdout
        self.assertEqual(drawing.count('class="node"'), 11 + 5 + 4 + 3)

    def test_the_three_automata_accept_what_flex_accepts(self):
        choose = random.Random(20)
        patterns = [random_pattern(choose) for _ in range(CASES)]
        texts = ["".join(letters) for length in range(5) for letters in itertools.product("abc", repeat=length)]
        # Each rule says that it matches a whole line, and then gives way to the next.
        rules = "".join(f'^({pattern})\\n {{ printf("{index} %s", yytext); REJECT; }}\n'
                        for index, pattern in enumerate(patterns))
        self.write("all.l", f"%option main\n%%\n{rules}.|\\n ;\n")
        subprocess.run("flex -w -Ca all.l && cc -w lex.yy.c -o all", shell=True, cwd=self.folder, check=True)
        printed = subprocess.run([self.folder / "all"], input="\n".join(texts) + "\n", capture_output=True, text=True)
        matched = set(printed.stdout.splitlines())
        self.assertTrue(matched)
        for index, pattern in enumerate(patterns):
            report = self.report(pattern)
            expected = [text for text in texts if f"{index} {text}" in matched]
            for kind in ("nfa", "dfa", "minimal"):
                self.assertEqual([text for text in texts if accepts(report[kind], text)], expected, (pattern, kind))

    def test_equivalent_patterns_have_the_same_minimal_size(self):
        for one, other in (("(a|b)*", "(a*b*)*"), ("a(ba)*", "(ab)*a"), ("a?", "a|ε"), ("a{2,}", "aa+"), ("", "a{0}"),
                           ("[0-9]", "[[:digit:]]"), ("é+", "(é)(é)*")):
            self.assertIn("are equivalent", self.quadc("regex", one, other).stdout)
            self.assertEqual(*(len(self.report(pattern)["minimal"]["states"]) for pattern in (one, other)))

    def test_a_shortest_string_tells_two_patterns_apart(self):
        for one, other, witness, matched_by in (("a*", "a+", "", "a*"), ("(a|b)*abb", "(a|b)*bb", "bb", "(a|b)*bb"),
                                                (".", "[^x]", "x", ".")):
            self.quadc("regex", one, other, status=1)
            report = self.report(one, other)
            self.assertEqual((report["witness"], report["matched_by"]), (witness, matched_by))

    def test_a_run_gives_the_status(self):
        self.assertRegex(self.quadc("regex", "(a|b)*abb", "--text", "abb").stdout, r"b +\{1,2,4,5,6,7,10\} +E +E\n$")
        for text in ("ab", "abbx", ""):
            self.assertIn("is not accepted", self.quadc("regex", "(a|b)*abb", "--text", text, status=1).stdout)
        self.quadc("regex", "--text", "1", "--", "-?[0-9]")

    def test_a_faulty_pattern_gets_a_placed_error(self):
        for pattern, column in {"(a": 1, "a)": 2, "*a": 1, "a|+": 3, "[a": 1, "[b-a]": 2, "a{2,1}": 2, "a{": 2, '"a': 1,
                                "a\\": 2, "a b": 2, "a/b": 2, "^a": 1, "a$": 2, "[[:no:]]": 2, "a｜b": 2, "[é]": 2,
                                "[^\\0-\\xff]": 1, "a{x}": 2}.items():
            self.assertIn(f"pattern:1:{column}: error: ", self.quadc("regex", pattern, status=1).stderr)

    def test_automata_past_the_limits_are_refused(self):
        for pattern, limit in (("(a|b)*a(a|b){40}", "2000 states"), ("((a{99}){99}){99}", "5000 states"),
                               ("(){99999999999}", "5000 states"), ("(" * 3000, "2000 bytes"),
                               ("(.?){900}[ab][cd]", "200000 NFA states")):
            self.assertIn("limit of " + limit, self.quadc("regex", pattern, status=1).stderr)
