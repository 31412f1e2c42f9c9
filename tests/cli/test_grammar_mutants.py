"""Makes each usual mistake in each action of our grammars. None may crash quadc, hang it or give a wrong tree.

All the mutants of a grammar are compiled into one module, and the variable MUTANT chooses among them.
"""

import itertools
import os
import re
from concurrent.futures import ThreadPoolExecutor

from harness import ROOT, QuadcTest
from sample_programs import programs

PIECE = re.compile(r'/\*.*?\*/|"[^"\n]*"(?:\[\w+\])?|%prec \w+|%empty|\w+(?:\[\w+\])?|[:|;]'
                   r"|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}", re.DOTALL)
NODES = {"expr", "exprs", "stmt", "stmts", "declarator", "declarators"}
CHOOSER = """%code {
#include <cstdio>
#include <cstdlib>
static int mutant_in(int action) {
    static const int chosen = std::atoi(std::getenv("MUTANT"));
    if (chosen < 0) { std::fprintf(stderr, "action %d\\n", action); }
    return chosen;
}
}
"""


def actions(grammar):
    """Each action that sets $$, with the <tag> of each name that it may use."""
    tags = {name: tag for tag, names in re.findall(r"^%nterm <(\w+)> (.*)", grammar, re.M) for name in names.split()}
    visible = {}
    for piece in PIECE.finditer(grammar, grammar.index("\n%%\n")):
        if piece[0] in ":|;":
            visible = {}
        elif piece[0].startswith("{") and "$$ =" in piece[0]:
            yield piece, visible
        elif (symbol := re.fullmatch(r"(\w+)(?:\[(\w+)\])?", piece[0])) and symbol[1] in tags:
            visible[symbol[2] or symbol[1]] = tags[symbol[1]]


def renamed(action, names):
    return re.sub(r"\$(\w+)", lambda use: "$" + names.get(use[1], use[1]), action)


def mutants(action, tags):
    """Each mutant, and whether it is a correct action for some other language."""
    # The name `lost` hides this mistake from Bison and C++, which leaves it to the builder. Only they can find a lost
    # pointer type, since a basic type may be used any number of times.
    yield action.replace("$$ =", "[[maybe_unused]] auto lost = $$; lost ="), "pointer_to" in action
    used = sorted(set(re.findall(r"\$(\w+)", action)) & set(tags))
    for name in used:
        if tags[name] in NODES:
            yield f"{{ build.discard(${name}); {action} }}", False
    for one, other in itertools.combinations(used, 2):
        if tags[one] == tags[other]:
            yield renamed(action, {one: other, other: one}), True
            if tags[one] in NODES:
                yield renamed(action, {one: other}), False
        elif {tags[one], tags[other]} <= NODES:  # C++ would refuse this, but for the explicit tags
            yield renamed(action, {one: f"<{tags[one]}>{other}", other: f"<{tags[other]}>{one}"}), False


class MutantsTest(QuadcTest):
    def write_mutants(self, pair):
        """Returns for each mutant the number of its action, its text, and whether it may be correct."""
        grammar = pair.read_text()
        found, pieces, end = [], [], 0
        for number, (action, tags) in enumerate(actions(grammar)):
            cases = ""
            for text, may_be_correct in mutants(action[0], tags):
                found.append((number, text, may_be_correct))
                cases += f"case {len(found)}: {text} break; "
            pieces.append(grammar[end:action.start()])
            pieces.append(f"{{ switch (mutant_in({number})) {{ {cases}default: {action[0]} }} }}")
            end = action.end()
        self.write("mutants.y", CHOOSER + "".join(pieces) + grammar[end:])
        self.write("mutants.l", pair.with_suffix(".l").read_text())
        return found

    def tree(self, mutant, words):
        return self.quadc("--grammar", "mutants.y", "--emit", "ast", *words, status=None,
                          env={**os.environ, "MUTANT": str(mutant)})

    def check_mutants(self, pair, inputs):
        found = self.write_mutants(pair)
        witnesses = {}  # for each action, the smallest program that runs it, and the right tree
        for words in sorted(inputs, key=lambda words: words[0].stat().st_size):
            done = self.tree(-1, words)
            self.assertEqual(done.returncode, 0, done.stderr[-2000:])
            for number in re.findall(r"^action (\d+)", done.stderr, re.M):
                witnesses.setdefault(int(number), (words, done.stdout))
        tried = [(index, *mutant) for index, mutant in enumerate(found, 1) if mutant[0] in witnesses]
        self.assertGreater(len(tried), 0.75 * len(found))
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(lambda mutant: self.tree(mutant[0], witnesses[mutant[1]][0]), tried))
        for (_, number, text, may_be_correct), done in zip(tried, results):
            with self.subTest(text):
                self.assertIn(done.returncode, (0, 1), done.stderr)
                if not may_be_correct and (done.returncode == 1 or done.stdout != witnesses[number][1]):
                    self.assertRegex(done.stderr, r"error: mutants\.y:\d+: ")

    def check_bison_finds_each_missing_value(self, pair):
        grammar = pair.read_text()
        lines = {grammar.count("\n", 0, action.start()) + 1 for action, _ in actions(grammar)}
        self.write("dropped.y", grammar.replace("$$ = ", ""))
        self.write("dropped.l", pair.with_suffix(".l").read_text())
        said = self.quadc("--grammar", "dropped.y", "-", status=1).stderr
        spans = re.findall(r"^dropped\.y:(\d+)\.\d+-(?:(\d+)\.)?\d+: error: unset value", said, re.M)
        self.assertEqual(lines - {line for first, last in spans for line in range(int(first), int(last or first) + 1)},
                         set())

    def check(self, pair, inputs):
        self.check_bison_finds_each_missing_value(ROOT / "grammar" / pair)
        self.check_mutants(ROOT / "grammar" / pair, inputs)

    def check_language(self, name, suffixes):
        self.check(f"{name}.y", [[program.path, *program.options] for program in programs()
                                 if program.path.suffix in suffixes and program.path.stat().st_size < 5000
                                 and (name == "minidecaf") == ("minidecaf" in "".join(program.options))])

    def test_sysy(self):
        self.check_language("sysy", [".sy"])

    def test_minidecaf(self):
        self.check_language("minidecaf", [".c"])

    def test_minic(self):
        self.check_language("minic", [".min"])

    def test_pl0(self):
        self.check_language("pl0", [".pl0"])

    def test_cminus(self):
        self.check_language("cminus", [".cm"])

    def test_starter(self):
        self.check("starter/starter.y", [[path] for path in (ROOT / "grammar/starter/tests/starter").glob("*.src")])
