"""What the front end shows of itself: tokens, trees, symbols, traces and the classic listing."""

import json
import re

from harness import QuadcTest
from sample_programs import programs

PROGRAM = """const int n = 2 * 3;
float half(int a[]) {
    while (a[0] < n || !a[1]) {
        if (a[0]) break; else if (a[1]) continue;
    }
    return a[0] / 2.0;
}
int main() { return 0; }
"""

LISTING = """
TINY COMPILATION: a.tny
   1: read x; { twice }
\t1: reserved word: read
\t1: ID, name= x
\t1: ;
   2: fact := x - 1
\t2: ID, name= fact
\t2: :=
\t2: ID, name= x
\t2: -
\t2: NUM, val= 1
   3:   + x
\t3: +
\t3: ID, name= x
\t4: EOF

Syntax tree:
  Read: x
  Assign to: fact
    Op: +
      Op: -
        Id: x
        Const: 1
      Id: x

Building Symbol Table...

Symbol table:

Variable Name  Location   Line Numbers
-------------  --------   ------------
x              0            1    2    3\x20
fact           1            2\x20

Checking Types...

Type Checking Finished
"""


class ViewTest(QuadcTest):
    def view(self, stage, *words, text=PROGRAM):
        return self.quadc(self.write("a.sy", text), "--emit", stage, *words).stdout

    def items(self, stage):
        (items,) = json.loads(self.view(stage, "--format=json")).values()
        return [{**item, "source": PROGRAM[item["begin"]:item["end"]]} for item in items]

    def test_the_leaves_of_the_parse_tree_are_the_tokens(self):
        tokens = self.items("tokens")
        self.assertEqual("".join(token["source"] for token in tokens), "".join(PROGRAM.split()))
        self.assertEqual([(node["label"], node["source"]) for node in self.items("tree") if not node["children"]],
                         [(token["kind"], token["text"]) for token in tokens])

    def test_the_syntax_tree_has_types_conversions_and_places(self):
        nodes = {(node["label"], node["detail"], node["source"]) for node in self.items("ast")}
        self.assertLessEqual({("Convert", ": float", "a[0]"), ("Binary", "/ : float", "a[0] / 2.0"),
                              ("Parameter", "a : int[]", "a"), ("ElseIf", "", "if (a[1]) continue;")}, nodes)

    def test_symbols(self):
        self.assertEqual([(row["source"], row["kind"], row["type"], row["scope"], row["value"])
                          for row in self.items("symbols")],
                         [("n", "constant", "int", 1, "6"), ("half", "function", "float(int[])", 1, None),
                          ("main", "function", "int()", 1, None), ("a", "parameter", "int[]", 2, None)])

    def test_trees_can_be_drawn_and_lists_cannot(self):
        for stage in ("tree", "ast"):
            self.assertEqual(self.view(stage, "--format=svg").count('class="node"'), len(self.items(stage)))
        for stage in ("tokens", "symbols"):
            self.quadc("a.sy", "--emit", stage, "--format=dot", status=2)

    def test_tokens_and_parse_tree_do_not_need_a_meaning(self):
        self.assertIn("IDENFR unknown", self.view("tree", text="int a = unknown;"))
        self.quadc("a.sy", "--emit", "ast", status=1)

    def test_the_parse_trace_shifts_every_token(self):
        shifts = len(self.items("tokens"))
        trace = self.quadc("a.sy", "--emit=quads", "--trace=parse").stderr
        self.assertEqual(len(re.findall(r"^shift ", trace, re.MULTILINE)), shifts)
        self.assertRegex(trace, r'\nreduce MulExp: MulExp "\*" UnaryExp ')

    def test_the_backpatch_trace_has_the_five_lists(self):
        trace = self.quadc(self.write("a.sy", PROGRAM), "--emit=quads", "--trace=backpatch").stderr
        self.assertEqual(set(re.findall(r"makelist +(\w+)", trace)), {"true", "false", "break", "continue"})
        self.assertRegex(trace, r"merge +true list \{1\} \+ \{5\}\n +backpatch true list \{1, 5\} with 6\n")
        self.assertRegex(trace, r"backpatch continue list \{13\} with 0\n")
        self.assertRegex(trace, r"backpatch next list \{4, 9\} with 14\n")

    def test_a_list_changes_its_role_only_by_a_step_of_backpatching(self):
        self.write("a.sy", "int main() { int a = getint(); if (!(a < 1 || !a)) a = 2; while (!0) if (a) break;"
                           "for (; !!a; a = a - 1) if (a > 3) continue; else a = !a; return a; }")
        trace = self.quadc("a.sy", "--emit=quads", "--trace=backpatch").stderr
        self.assertRegex(trace, r"swap +to true list \{4\}, false list \{2, 5\}\n +backpatch true list \{4\}")
        roles = {}
        for action, text in re.findall(r"^ +([a-z]+) +(.* list .*)", trace, re.MULTILINE):
            names, firsts = re.findall(r"(\w+) list", text), re.findall(r"\{(\d*)", text)
            if action in ("makelist", "swap"):
                roles.update(zip(firsts, names))
            else:
                self.assertEqual({roles[first] for first in firsts}, {names[0]}, text)
                roles[firsts[0]] = names[-1]

    def test_every_hole_is_filled_once(self):
        for program in programs():
            trace = self.quadc(program.path, *program.options, "--target=quads", "--trace=backpatch", "-o", "-").stderr
            for body in re.split(r"^(?:export )?function .*", trace, flags=re.MULTILINE):
                filled = ", ".join(re.findall(r"backpatch \w+ list \{(.*)\}", body))
                if "..." not in filled:
                    self.assertCountEqual(re.findall(r"\d+", filled), re.findall(r"makelist +\w+ list \{(\d+)", body))

    def test_the_classic_listing(self):
        source = "read x; { twice }\nfact := x - 1\n  + x\n"
        for saved in (source, source.strip(), source.replace("\n", "\r\n")):
            self.write("a.tny", saved)
            self.assertEqual(self.quadc("a.tny", "--listing").stdout, LISTING)
        self.assertEqual(self.quadc("run", "a.mm", stdin="1").stdout, "")
        self.assertIn("\t1: ERROR: ?\n", self.quadc(self.write("b.tny", "x := ?"), "--listing", status=1).stdout)
        self.quadc(self.write("a.sy", PROGRAM), "--listing", status=2)
