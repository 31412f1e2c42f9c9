"""The analyses that `--emit` shows: the Dragon book's results on its own examples, and properties on other programs."""

import json
import re

from harness import ROOT, QuadcTest

BOOK = ROOT / "docs/examples/dragon"
VIEWS = ("reaching", "live", "available", "dominators", "loops", "dag", "ssa", "interference", "frames")

# More values are live across a call than any target has registers for.
CROWDED = ("int f(int a) { if (a) return f(a - 1) * f(a - 2); return 1; }\nint main() {" +
           "".join(f"int v{n} = getint();" for n in range(30)) + "int k = f(v0);" +
           "".join(f"putint(v{n} + k);" for n in range(30)) + "return 0; }")

# The sixth argument is on the stack of every target but RISC-V.
FRAMED = """int sum(int a, int b, int c, int d, int e, int f) {
    int small[3] = {a, b}, large[100];
    large[c] = e + f;
    putint(d);
    return small[d] + large[c];
}
int main() { return sum(1, 2, 3, 1, 5, 6); }
"""


def column(rows, key, by="block"):
    return {row[by]: row[key] for row in rows}


def bits(definitions):
    """A set of definitions as the book writes it."""
    return "".join("1" if f"d{number}" in definitions else "0" for number in range(1, 8))


def nodes_of(labels):
    """The nodes of figure 9.38 among those blocks."""
    return {number for label in labels if 1 <= (number := int(label[1:])) <= 10}


class AnalysesTest(QuadcTest):
    def view(self, name, file, *words):
        done = self.quadc(file, "--emit", name, "--format", "json", *words)
        return {function["name"]: function for function in json.loads(done.stdout)["functions"]}

    def test_reaching_definitions_are_those_of_figure_9_15(self):
        figure = self.view("reaching", BOOK / "reaching.quads")["figure"]
        self.assertEqual([(bits(row["gen"]), bits(row["kill"])) for row in figure["blocks"][1:5]],
                         [("1110000", "0001111"), ("0001100", "1100001"), ("0000010", "0010000"),
                          ("0000001", "1001000")])
        rounds = [" ".join(bits(row[side]) for row in each[1:5] for side in ("in", "out")) for each in figure["rounds"]]
        second = "0000000 1110000 1110111 0011110 0011110 0001110 0011110 0010111"
        self.assertEqual(rounds, ["0000000 1110000 1110000 0011100 0011100 0001110 0011110 0010111", second, second])

    def test_live_variables_of_the_same_graph(self):
        figure = self.view("live", BOOK / "reaching.quads")["figure"]
        self.assertEqual((set(figure["blocks"][2]["use"]), figure["blocks"][2]["def"]), ({"i", "j"}, []))
        self.assertEqual([set(row["in"]) for row in figure["rounds"][-1][1:5]],
                         [{"m", "n", "u1", "u2", "u3"}, {"i", "j", "u2", "u3"}, {"j", "u2", "u3"}, {"j", "u2", "u3"}])
        self.assertEqual(set(figure["rounds"][0][4]["out"]), set())

    def test_available_expressions(self):
        # After the block of figure 9.18 none is available.
        sums = self.view("available", BOOK / "dag.quads")["sums"]
        self.assertEqual((sums["blocks"][0]["gen"], sums["blocks"][0]["kill"]), ([], ["b + c", "a - d"]))
        # An expression stays available round a loop only because every set starts full.
        self.write("a.sy", "int f(int a, int b, int i) { putint(a * b); putint(4 * i);"
                           "while (getint()) i = 0; return 0; } int main() { return 0; }")
        rounds = self.view("available", "a.sy")["f"]["rounds"]
        self.assertEqual([column(each, "in")["L1"] for each in (rounds[0], rounds[-1])],
                         [["a * b", "4 * i"], ["a * b"]])

    def test_dominators_are_those_of_figure_9_39(self):
        figure = self.view("dominators", BOOK / "dominators.quads")["figure"]
        self.assertEqual([nodes_of(row["dominators"]) for row in figure["blocks"][1:11]],
                         [{1}, {1, 2}, {1, 3}, {1, 3, 4}, {1, 3, 4, 5}, {1, 3, 4, 6}, {1, 3, 4, 7}, {1, 3, 4, 7, 8},
                          {1, 3, 4, 7, 8, 9}, {1, 3, 4, 7, 8, 10}])
        self.assertEqual([nodes_of(row["frontier"]) for row in figure["blocks"][1:11]],
                         [{1}, {3}, {1, 3}, {1, 3, 4}, {7}, {7}, {1, 3, 4, 7}, {1, 3, 7}, {1}, {7}])

    def test_natural_loops_are_those_of_example_9_47(self):
        figure = self.view("loops", BOOK / "dominators.quads")["figure"]
        inner = {4, 5, 6, 7, 8, 10}
        self.assertEqual({(row["from"], row["to"]): nodes_of(row["natural_loop"]) for row in figure["back_edges"]},
                         {("L10", "L7"): {7, 8, 10}, ("L7", "L4"): inner, ("L4", "L3"): inner | {3},
                          ("L8", "L3"): inner | {3}, ("L9", "L1"): set(range(1, 11))})
        self.assertEqual(column(figure["loops"], "depth", "header"), {"L1": 1, "L3": 2, "L4": 3, "L7": 4})
        self.assertTrue(figure["reducible"])

    def test_the_graph_of_figure_9_45_is_not_reducible(self):
        self.write("a.quads", "function i32 @f(i32 x) {\nL0:\n(j<, x, 0, L1)\n(j, _, _, L2)\n"
                              "L1:\n(j, _, _, L2)\nL2:\n(j, _, _, L1)\n}\n")
        figure = self.view("loops", "a.quads")["f"]
        self.assertEqual((figure["reducible"], figure["back_edges"]), (False, []))

    def test_dags_are_those_of_figures_8_12_and_8_14(self):
        functions = self.view("dag", BOOK / "dag.quads")
        self.assertEqual([(row["label"], row["children"], row["variables"]) for row in functions["sums"]["nodes"][0]],
                         [("b0", [], []), ("c0", [], []), ("+", ["n1", "n2"], ["a"]), ("d0", [], []),
                          ("-", ["n3", "n4"], ["b", "d"]), ("+", ["n5", "n2"], ["c"]), ("ret", ["n6"], [])])
        self.assertEqual([row["step"] for row in functions["elements"]["steps"][0][:3]],
                         ["makes n3", "makes n6, and kills n3", "makes n7"])

    def test_a_store_kills_only_what_it_may_change(self):
        self.write("a.sy", "int a[2], b[2]; int main() { int x = a[0]; b[0] = 1; putint(a[0]); getarray(b); "
                           "return a[0]; }")
        steps = [row["step"] for row in self.view("dag", "a.sy")["main"]["steps"][0] if "=[]" in row["quadruple"]]
        self.assertEqual([step.split()[0] for step in steps], ["makes", "finds", "makes"])

    def test_ssa_form_of_section_6_2_4(self):
        self.write("a.sy", "int f(int flag, int a) { int x, y; if (flag) x = -1; else x = 1; y = x * a; return y; }"
                           "int main() { return 0; }")
        function = self.view("ssa", "a.sy")["f"]
        self.assertEqual(column(function["variables"], "iterated_frontier", "variable")["x"], ["L3"])
        self.assertEqual(function["ssa"].count("(phi"), 1)

    def test_the_working_agrees_with_the_compilers_own_results(self):
        for seed in range(3):
            self.write("a.sy", self.quadc("generate", "--seed", seed, "--size", 8).stdout)
            for function in self.view("dominators", "a.sy").values():
                self.assertEqual(column(function["rounds"][-1], "out"), column(function["blocks"], "dominators"))
            for function in self.view("loops", "a.sy").values():
                for loop in function["loops"]:
                    natural = [row["natural_loop"] for row in function["back_edges"] if row["to"] == loop["header"]]
                    self.assertEqual(set(loop["blocks"]), set().union(*natural))
            for function in self.view("ssa", "a.sy").values():
                for row in function["variables"]:
                    self.assertEqual(row["iterated_frontier"], (row["by_rounds"] or [[]])[-1])

    def test_neighbours_never_share_a_register(self):
        self.write("a.sy", CROWDED)
        for target in ("mips", "riscv64", "mm"):
            with self.subTest(target):
                nodes = self.view("interference", "a.sy", "--target", target)["main"]["nodes"]
                registers = column(nodes, "register", "node")
                edges = {(row["node"], other) for row in nodes for other in row["neighbours"]}
                self.assertEqual(edges, {(second, first) for first, second in edges})
                self.assertGreater(len(edges), 50)
                self.assertEqual([edge for edge in edges if registers[edge[0]] == registers[edge[1]] is not None], [])
                code = self.quadc("a.sy", "--target", target, "-O1", "-o", "-").stdout
                self.assertEqual([name for name in registers.values() if name and name not in code], [])

    def test_a_frame_is_the_one_in_the_code(self):
        self.write("a.sy", FRAMED)
        frame = self.view("frames", "a.sy", "--target", "mips")["sum"]
        code = self.quadc("a.sy", "--target", "mips", "-o", "-").stdout
        self.assertIn(f"addiu $sp, $sp, -{frame['size']}\n", code)
        offsets = column(frame["slots"], "offset", "name")
        self.assertIn(f"sw $a3, {offsets['d']}($sp)\n", code)
        self.assertEqual(column(frame["slots"], "size", "name")["large"], 400)
        self.assertEqual([row["offset"] - frame["size"] for row in frame["slots"][:2]], [4, 0])

    def test_slots_do_not_overlap(self):
        self.write("a.sy", CROWDED)
        for target in ("mips", "riscv32", "riscv64", "mm"):
            for level in ("-O0", "-O1"):
                with self.subTest(target=target, level=level):
                    frames = self.view("frames", "a.sy", "--target", target, level)
                    self.assertIn("return address", [row["holds"] for row in frames["f"]["slots"]])
                    for frame in frames.values():
                        end = frame["size"]
                        for row in (row for row in frame["slots"] if "caller" not in row["holds"]):
                            self.assertLessEqual(row["offset"] + row["size"], end)
                            end = row["offset"]

    def test_every_format(self):
        program = ROOT / "docs/examples/gcd.sy"
        for name in VIEWS:
            with self.subTest(name):
                self.assertIn("function i32 @main", self.quadc(program, "--emit", name).stdout)
                drawing = self.quadc(program, "--emit", name, "--format", "svg", status=2 if name == "frames" else 0)
                self.assertEqual("<svg" in drawing.stdout, name != "frames")
        self.assertIn("no registers", self.quadc(program, "--emit", "frames", "--target", "llvm", status=2).stderr)

    def test_what_is_too_large_to_read_is_refused(self):
        for count, limit in ((3000, "at most 5000"), (900, "1000000 items")):
            self.write("a.sy", "int main() { int x = 0; " + "if (getint()) x = 1; " * count + "return x; }")
            self.assertRegex(self.quadc("a.sy", "--emit", "reaching", status=1).stderr, re.escape(limit))
