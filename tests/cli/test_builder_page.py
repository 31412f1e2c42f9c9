"""docs/builder.md must agree with ast/builder.h: it lists every call with its arguments, and its examples compile."""

import os
import re
import subprocess

from harness import ROOT, QuadcTest

PAGE = (ROOT / "docs/builder.md").read_text()
HEADER = (ROOT / "src/compiler/ast/builder.h").read_text()

EXAMPLE = re.compile(r"^```yacc\n(.*?)^```", re.MULTILINE | re.DOTALL)
RULE = re.compile(r"^(\w+) *:(.*?)(?=^\w|\Z)", re.MULTILINE | re.DOTALL)
ALTERNATIVE = re.compile(r"(.*?) (\{.*?\})\s*(?:\|| ;$)", re.MULTILINE | re.DOTALL)
SYMBOL = re.compile(r'("[^"]*"|\w+)(?:\[(\w+)\])?')

# The examples have no %nterm lines, so these are the types of their nonterminals. Any other symbol is a token.
NONTERMINALS = {
    "ast::ExprId": "expression term factor sum variable Exp indexed_name",
    "ast::ExprList": "arguments expressions",
    "ast::StmtId": "statement compound body arm routine variables VarDecl Decl",
    "ast::StmtList": "items arms fields declarations",
    "ast::DeclaratorList": "names group groups",
    "lang::TypeId": "type struct_type BType",
}
TYPE_OF = {name: kind for kind, names in NONTERMINALS.items() for name in names.split()}

PROLOGUE = """#include "ast/builder.h"
#include "lang/basic_types.h"
#include "lang/dialect.h"
using namespace quadc;
using ast::Storage, lang::Binary, lang::Unary, lang::Feature, lang::Rule, lang::Library;
"""


def declared_calls():
    """Each call that is meant for actions, with its number of arguments before `site`."""
    public = HEADER[HEADER.index("public:"):HEADER.index("// For the code that runs a parser")]
    return {(name, arguments.count(",")) for name, arguments in re.findall(r"(\w+)\(([^()]*)Site site", public)}


def documented_calls():
    """The same, from the first column of the page's tables."""
    cells = " ".join(re.findall(r"^\| (.*?) \|", PAGE, re.MULTILINE))
    return {(name, arguments.count(",") + 1) for name, arguments in re.findall(r"`(\w+)\((.*?)\)`", cells)}


def as_function(number, left_side, symbols, action):
    """An action as a C++ function, whose parameters are the values and places that Bison would give it."""
    types = {"$": TYPE_OF.get(left_side)}
    types |= {alias or name: TYPE_OF.get(name) for name, alias in SYMBOL.findall(symbols) if alias or name[0] != '"'}
    parameters = [f"Range @{name}" for name in types] + [f"{kind} ${name}" for name, kind in types.items() if kind]
    code = f"void action_{number}(ast::Builder& build, {', '.join(parameters)}) {action}\n"
    return re.sub(r"([$@])(\$|\w+)", lambda use: ("value_" if use[1] == "$" else "place_") + use[2].strip("$"), code)


class BuilderPageTest(QuadcTest):
    def assert_compiles(self, code):
        source = self.write("page.cpp", PROLOGUE + code)
        done = subprocess.run([os.environ.get("CXX", "c++"), "-std=c++20", "-fsyntax-only", "-Werror=unused-result",
                               "-I", ROOT / "src", "-I", ROOT / "src/compiler", source], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_tables_list_every_call_with_its_arguments(self):
        self.assertIn(("if_else", 4), declared_calls())
        self.assertEqual(documented_calls(), declared_calls())

    def test_every_call_that_the_manual_names_exists(self):
        names = {name for name, _ in declared_calls()}
        for page in (ROOT / "docs").rglob("*.md"):
            self.assertEqual(set(re.findall(r"\bbuild\.(\w+)", page.read_text())) - names, set(), page)

    def test_the_example_actions_compile(self):
        examples = "".join(EXAMPLE.findall(PAGE))
        actions = [(left_side, symbols, action) for left_side, rule in RULE.findall(examples)
                   for symbols, action in ALTERNATIVE.findall(rule)]
        self.assertTrue(actions)
        self.assertEqual(sum(action.count("build.") for _, _, action in actions), examples.count("build."))
        self.assert_compiles("".join(as_function(number, *action) for number, action in enumerate(actions)))

    def test_the_operators_and_settings_exist(self):
        names = set(re.findall(r"\b(?:Unary|Binary|Storage|Feature|Rule|Library)::\w+", PAGE))
        for enumeration, sentence in re.findall(r"`(\w+::)` has (.*?)\.\s", PAGE, re.DOTALL):
            names |= {enumeration + name for name in re.findall(r"`([A-Z]\w+)`", sentence)}
        self.assertIn("Binary::ShiftLeft", names)
        self.assert_compiles("".join(f"static_assert(sizeof({name}) > 0);\n" for name in sorted(names)))
