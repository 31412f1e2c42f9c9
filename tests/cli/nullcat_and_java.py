"""Random well-typed NullCat programs, each with an equivalent in Java that must print the same.

Every piece of a program is a pair of texts. A program always ends and never throws: calls go only to earlier
functions, loops are short, and no divisor is zero.
"""

import random
from typing import NamedTuple


class Pair(NamedTuple):
    nullcat: str
    java: str


NUMBERS = ["Char", "Int", "Long", "Double"]
JAVA_TYPES = {"Char": "char", "Int": "int", "Long": "long", "Double": "double", "Boolean": "boolean",
              "String": "String", "Object": "Object", "Base": "Base", "Array<Long>": "long[]",
              "List<Int>": "List<Integer>"}
TYPES = list(JAVA_TYPES)
PRINTABLE = [*NUMBERS, "Boolean", "String", "Object", "Base", "List<Int>"]
LITERALS = {"Char": ["'a'", "'0'", "'~'"],
            "Int": ["0", "1", "(-1)", "5", "6", "127", "128", "(-129)", "32768", "2147483647", "(-2147483648)"],
            "Long": ["0L", "1L", "(-7L)", "4294967296L", "9223372036854775807L"],
            "Double": ["0.0", "1.0", "(-0.0)", "2.5", "1.0e300", "Double.NaN"],
            "Boolean": ["true", "false"],
            "String": ['""', '"cat"', r'"a\tb"']}

# For each type, ways to make a value of it: NullCat's, Java's if that differs, and the types of the operands.
FORMS: dict[str, list[tuple[str, str | None, list[str]]]] = {
    "Char": [('({} + "!").charAt(0)', None, ["Int"])],
    "Int": [("{}.length()", None, ["String"]), ("{}.get(0)", "(int) {}.get(0)", ["List<Int>"]),
            ("{}.rank({})", None, ["Base", "Boolean"]), ("{}.length", None, ["Array<Long>"]),
            ("({} / ({} % 5 + 7))", None, ["Int", "Int"]), ("(-{})", None, ["Char"]),
            ("{}.compareTo({})", None, ["Base", "Base"])],
    "Long": [("{}[1]", None, ["Array<Long>"]), ("{}.count", None, ["Base"]), ("({} % 1000L)", None, ["Long"]),
             ("Math.max({}, {})", None, ["Int", "Long"]), ("(-{})", None, ["Long"])],
    "Double": [("({} / {})", None, ["Long", "Double"]), ("({} % {})", None, ["Double", "Int"]),
               ("(-{})", None, ["Double"])],
    "Boolean": [("({} && {})", None, ["Boolean"] * 2), ("({} || {} && !{})", None, ["Boolean"] * 3),
                ("(!({} || {}))", None, ["Boolean"] * 2), ("({} != {})", None, ["Boolean"] * 2),
                ("({} == {})", "Objects.equals({}, {})", ["String", "Object"]), ("({} != null)", None, ["Object"]),
                ("({} is Derived)", "({} instanceof Derived)", ["Base"]),
                ("({} is Int)", "({} instanceof Integer)", ["Object"])],
    "String": [('({} + "," + {} + {})', None, ["Boolean", "Double", "Char"]), ('("" + {})', None, ["Object"]),
               ('String.format("%s/%s", {}, {})', None, ["Long", "Boolean"]),
               ("Arrays.toString({})", None, ["Array<Long>"]), ("Base.kind({})", None, ["Char"]),
               ("Base.kind({})", None, ["Base"]), ("Base.kind({})", None, ["Boolean"])],
    "Object": [*(("({} as Object)", "((Object) {})", [operand]) for operand in ["Int", "Boolean", "Double", "Base"]),
               ("(null as Object)", "((Object) null)", [])],
    "Base": [("new Base({}, {})", None, ["Long", "Boolean"]),
             ("(new Derived({}) as Base)", "((Base) new Derived({}))", ["Int"])],
    "Array<Long>": [("[{}, {}]", "new long[] {{{}, {}}}", ["Long", "Int"]), ("{}.clone()", None, ["Array<Long>"])],
    "List<Int>": [("List.of({}, {})", None, ["Int", "Int"])],
}
SIMPLEST = {"Object": Pair("(1L as Object)", "((Object) 1L)"), "Base": Pair("new Base(2, true)", "new Base(2, true)"),
            "Array<Long>": Pair("new Array<Long>(2)", "(new long[2])"), "List<Int>": Pair("List.of(4)", "List.of(4)")}

# In NullCat, the functions of Base.sb become static methods of its class Base.
LIBRARY = Pair("""class Base : Comparable<Base> {
  var count: Long
  val flag: Boolean
  (count: Long, flag: Boolean) { this.count = count; this.flag = flag }
  fn rank(up: Boolean): Int { if (up == flag) { return 1 }; return 2 }
  fn compareTo(other: Base): Int { return Long.compare(count, other.count) }
  fn toString(): String { return "Base " + count + flag }
}
class Derived : Base {
  (size: Int) { super(size, size > 0 && size != 5) }
  fn rank(up: Boolean): Int { return 10 * super.rank(!up || count < 0) }
}
fn kind(x: Long): String { return "long" }
fn kind(x: Double): String { return "double" }
fn kind(x: Object): String { return "object" }
fn kind(x: Base): String { return "base" }
""", """class Base implements Comparable<Base> {
  long count;
  final boolean flag;
  Base(long count, boolean flag) { this.count = count; this.flag = flag; }
  int rank(boolean up) { if (up == flag) { return 1; } return 2; }
  public int compareTo(Base other) { return Long.compare(count, other.count); }
  public String toString() { return "Base " + count + flag; }
  static String kind(long x) { return "long"; }
  static String kind(double x) { return "double"; }
  static String kind(Object x) { return "object"; }
  static String kind(Base x) { return "base"; }
}
class Derived extends Base {
  Derived(int size) { super(size, size > 0 && size != 5); }
  int rank(boolean up) { return 10 * super.rank(!up || count < 0); }
}
""")


def form(nullcat: str, java: str | None, *parts: Pair) -> Pair:
    return Pair(nullcat.format(*(part.nullcat for part in parts)),
                (java or nullcat).format(*(part.java for part in parts)))


def same(text: str) -> Pair:
    return Pair(text, text)


def joined(separator: str, parts: list[Pair]) -> Pair:
    return Pair(separator.join(part.nullcat for part in parts), separator.join(part.java for part in parts))


def type_name(kind: str) -> Pair:
    return Pair(kind, JAVA_TYPES[kind])


class Variable(NamedTuple):
    name: str
    kind: str
    is_assignable: bool


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.variables: list[Variable] = []
        self.leaves: list[tuple[str, list[str], str]] = []  # the functions that call no others
        self.may_call = False
        self.result = "Int"

    def declare(self, kind: str, is_assignable: bool = False) -> Pair:
        self.names += 1
        self.variables.append(Variable(f"v{self.names}", kind, is_assignable))
        return same(f"v{self.names}")

    def leaf(self, kind: str) -> Pair:
        names = [variable.name for variable in self.variables if variable.kind == kind]
        if names and self.random.random() < 0.7:
            return same(self.random.choice(names))
        return SIMPLEST.get(kind) or same(self.random.choice(LITERALS[kind]))

    def call(self, name: str, parameters: list[str], depth: int) -> Pair:
        return form(name + "({})", None, joined(", ", [self.expression(kind, depth) for kind in parameters]))

    def expression(self, kind: str, depth: int = 3) -> Pair:
        pick, chance = self.random.choice, self.random.random()
        if depth == 0 or self.random.random() < 0.2:
            return self.leaf(kind)
        callable_here = [leaf for leaf in self.leaves if leaf[2] == kind and self.may_call]
        if chance < 0.1 and callable_here:
            return self.call(*pick(callable_here)[:2], depth - 1)
        if chance < 0.25 and kind in NUMBERS and kind != "Char":
            return form("({} as {})", "(({1}) {0})", self.expression(pick(NUMBERS), depth - 1), type_name(kind))
        if chance < 0.6 and kind in NUMBERS[1:]:
            kinds = self.random.sample([kind, pick(NUMBERS[:NUMBERS.index(kind) + 1])], 2)
            return form(f"({{}} {pick('+-*')} {{}})", None, *(self.expression(each, depth - 1) for each in kinds))
        if chance < 0.5 and kind == "Boolean":
            return form(f"({{}} {pick(['<', '<=', '>', '>=', '==', '!='])} {{}})", None,
                        *(self.expression(pick(NUMBERS), depth - 1) for _ in range(2)))
        nullcat, java, operands = pick(FORMS[kind])
        return form(nullcat, java, *(self.expression(operand, depth - 1) for operand in operands))

    def declaration(self) -> Pair:
        kind = self.random.choice(TYPES)
        value = self.expression(kind)
        pattern = self.random.choice(["var {0}: {1} = {2}", "var {0} = {2}", "val {0} = {2}"])
        return form(pattern, "{1} {0} = {2};", self.declare(kind, pattern.startswith("var")), type_name(kind), value)

    def assignment(self) -> Pair:
        targets = [(same(name), kind) for name, kind, can in self.variables if can and kind != "String"]
        targets += [(form("{}[0]", None, self.leaf("Array<Long>")), "Int"),
                    (form("{}.count", None, self.leaf("Base")), "Long")]
        target, kind = self.random.choice(targets)
        if kind == "Int" and self.random.random() < 0.3:
            return form("{0} = {0} - {1}", "{0} = {0} - {1};", target, same(self.random.choice(LITERALS["Int"])))
        return form("{} = {}", "{} = {};", target, self.expression(kind))

    def loop(self, depth: int) -> Pair:
        scope = len(self.variables)
        choice = self.random.randrange(4)
        if choice == 0:
            head = form("for ({0} in {1} % 2..3) ", "for (int {0} = {1} % 2; {0} < 3; {0}++) ",
                        *reversed([self.expression("Int", 1), self.declare("Int")]))
        elif choice == 1:
            head = form("for ({0} in {1}) ", "for (long {0} : {1}) ",
                        *reversed([self.expression("Array<Long>", 2), self.declare("Long")]))
        elif choice == 2:
            head = form("for ({0} in {1}) ", "for (int {0} : {1}) ",
                        *reversed([self.expression("List<Int>", 2), self.declare("Int")]))
            self.variables.pop()  # it is an Integer in NullCat, and would choose other overloads
        else:
            head = form("while (spend() && {}) ", None, self.expression("Boolean"))
        body = self.block(depth, True)
        del self.variables[scope:]
        return joined("", [head, body])

    def way_out(self, in_loop: bool) -> Pair:
        if in_loop and self.random.random() < 0.8:
            return form("{}", "{};", same(self.random.choice(["break", "continue"])))
        return form("return {}", "return {};", self.expression(self.result))

    def statement(self, depth: int, in_loop: bool) -> Pair:
        chance = self.random.random() * (1 if depth > 0 else 0.7)
        if chance < 0.25:
            return self.declaration()
        if chance < 0.45:
            return self.assignment()
        if chance < 0.63:
            return form("println {}", "System.out.println({});", self.expression(self.random.choice(PRINTABLE)))
        if chance < 0.7:
            return form("if ({}) {{ {} }}", None, self.expression("Boolean"), self.way_out(in_loop))
        if chance < 0.85:
            arms = [form("if ({}) {}", None, self.expression("Boolean"), self.block(depth - 1, in_loop))
                    for _ in range(self.random.randint(1, 3))]
            return joined(" else ", arms + [self.block(depth - 1, in_loop) for _ in range(self.random.randrange(2))])
        return self.loop(depth - 1)

    def statements(self, depth: int, in_loop: bool) -> list[Pair]:
        return [self.statement(depth, in_loop) for _ in range(self.random.randrange(5))]

    def block(self, depth: int, in_loop: bool) -> Pair:
        scope = len(self.variables)
        body = joined("\n", self.statements(depth, in_loop))
        del self.variables[scope:]
        return form("{{\n{}\n}}", None, body)

    def function(self, name: str) -> tuple[Pair, Pair]:
        """Its definition, and a statement that calls it."""
        self.result = self.random.choice(PRINTABLE)
        self.may_call = self.random.random() < 0.6
        kinds = self.random.choices(TYPES, k=self.random.randrange(6))
        parameters = [form("{}: {}", "{1} {0}", self.declare(kind, True), type_name(kind)) for kind in kinds]
        body = joined("\n", [*self.statements(2, False), *self.statements(2, False), self.way_out(False)])
        self.variables.clear()
        if not self.may_call:
            self.leaves.append((name, kinds, self.result))
        return (form("fn {0}({1}): {2} {{\n{3}\n}}", "static {2} {0}({1}) {{\n{3}\n}}", same(name),
                     joined(", ", parameters), type_name(self.result), body),
                form("println {}", "System.out.println({});", self.call(name, kinds, 1)))


def program(seed: int, name: str, functions: int) -> Pair:
    """A file for `name`.sb or `name`.java, which needs LIBRARY. Its function run`name` calls all the others."""
    generator = Generator(seed)
    definitions, calls = zip(*(generator.function(f"f{seed}_{number}") for number in range(functions)))
    both = form("""using java.util.*
var fuel{0} = 50
fn spend{0}(): Boolean {{ fuel{0} = fuel{0} - 1; return fuel{0} > 0 }}
{1}
fn run{0}() {{
{2}
}}
""", """import java.util.*;
class {0} {{
static int fuel = 50;
static boolean spend{0}() {{ fuel = fuel - 1; return fuel > 0; }}
{1}
static void run{0}() {{
{2}
}}
}}
""", same(name), joined("\n", list(definitions)), joined("\n", list(calls)))
    return Pair(*(text.replace("spend()", f"spend{name}()") for text in both))


def project(seeds: range, functions: int) -> dict[str, Pair]:
    """By name, the files of a program whose `main` runs a random program for each seed."""
    files = {f"Part{seed}": program(seed, f"Part{seed}", functions) for seed in seeds}
    calls = "".join(f"{name}.run{name}();\n" for name in files)
    main = form("fn main() {{\n{}}}\n", "class Main {{ public static void main(String[] args) {{\n{}}} }}\n",
                same(calls))
    return {**files, "Base": LIBRARY, "Main": main}
