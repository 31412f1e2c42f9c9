// The shapes of the trees that the builder makes, its limit on nesting, and the values of literals.
#include "ast/builder.h"

#include "ast/print.h"
#include "support/limits.h"
#include "syntax/languages.h"
#include "trees.h"

namespace quadc::ast {
namespace {

using lang::Binary;

/// A builder whose source is one token.
struct OneToken {
    explicit OneToken(std::string text, std::string_view language = "sysy")
        : program{Source("test", std::move(text)), *syntax::find_dialect(language)} {}

    ir::Operand value_of(ExprId literal) const { return program.tree[literal].as<Literal>()->value; }

    testing::TestProgram program;
    Builder build{program.tree, program.source, program.dialect, program.diagnostics};
    Range token{0, static_cast<Offset>(program.source.text().size())};
};

/// The outline as nested lists: "Binary +(Variable a, Variable b)".
std::string shape_of(const Outline& outline, OutlineId id) {
    const OutlineNode& node = outline.nodes[id];
    std::string children;
    for (const OutlineId child : node.children) {
        children += (children.empty() ? "" : ", ") + shape_of(outline, child);
    }
    return node.label + (node.detail.empty() ? "" : " " + node.detail) + (children.empty() ? "" : "(" + children + ")");
}

std::string shape_of(const testing::TestProgram& program) {
    const Outline outline = outline_of(program.tree);
    return shape_of(outline, outline.root);
}

TEST_CASE("operators of one precedence share a chain") {
    CHECK(contains(shape_of(testing::parsed("int x = a - b + c * d;")),
                   "Chain(Variable a, Operator -(Variable b), Operator +(Binary *(Variable c, Variable d)))"));
    CHECK(contains(shape_of(testing::parsed("int x = (a - b) + c;")),
                   "Binary +(Binary -(Variable a, Variable b), Variable c)"));
}

TEST_CASE("a long chain of operators or of else-if is not deep") {
    OneToken test("x");
    Builder& build = test.build;
    ExprId sum = build.variable(test.token);
    StmtId choice = build.empty(test.token);
    for (int length = 0; length < 2 * limits::nesting; ++length) {
        sum = build.binary(sum, Binary::Add, test.token, build.variable(test.token));
        choice = build.if_else(test.token, build.variable(test.token), build.empty(test.token), choice);
    }
    CHECK(test.program.tree[sum].depth == 0);
    CHECK(test.program.tree[choice].depth == 1);
}

TEST_CASE("nesting is refused one level past the limit") {
    OneToken test("x");
    ExprId nested = test.build.variable(test.token);
    for (int depth = 0; depth < limits::nesting; ++depth) {
        nested = test.build.unary(test.token, lang::Unary::Negate, nested);
    }
    CHECK(test.program.messages().empty());
    CHECK_THROWS_AS(test.build.unary(test.token, lang::Unary::Negate, nested), Abandoned);
    CHECK(test.program.messages() == "this is nested more than 5000 levels deep");
}

TEST_CASE("an expression knows whether it assigns or calls") {
    OneToken test("x");
    Builder& build = test.build;
    const Range at = test.token;
    const ExprId assigns = build.index(at, build.variable(at), build.postfix(at, build.variable(at), Binary::Add));
    const ExprId calls = build.unary(at, lang::Unary::Not, build.call(at, at, {}));
    const Tree& tree = test.program.tree;
    CHECK((tree[assigns].assigns && !tree[assigns].calls));
    CHECK((tree[calls].calls && !tree[calls].assigns));
}

TEST_CASE("an integer literal is read as its dialect says") {
    const auto read = [](std::string text, std::string_view language) {
        OneToken test(std::move(text), language);
        const std::int32_t value = test.value_of(test.build.integer(test.token)).int_value();
        return test.program.diagnostics.has_errors() ? test.program.messages() : std::to_string(value);
    };
    CHECK(read("0x1F", "sysy") == "31");
    CHECK(read("017", "sysy") == "15");
    CHECK(read("017", "minic") == "17");
    CHECK(read("2147483648", "sysy") == "-2147483648");
    CHECK(contains(read("2147483648", "minidecaf"), "too large"));
    CHECK(contains(read("4294967296", "sysy"), "too large"));
    CHECK(contains(read("08", "sysy"), "octal"));
    CHECK(contains(read("017", "buaa2023"), "only decimal"));
}

TEST_CASE("escapes are decoded") {
    OneToken text(R"("a\n\x41\101\\")");
    const Tree& tree = text.program.tree;
    CHECK(tree.strings[tree[text.build.string(text.token)].as<String>()->text] == "a\nAA\\");

    OneToken character(R"('\377')");
    CHECK(character.value_of(character.build.character(character.token)).is_int(255));

    OneToken unknown(R"("\q\q")");
    unknown.build.discard(unknown.build.string(unknown.token));
    CHECK(unknown.program.diagnostics.error_count() == 1);
}

TEST_CASE("the symbol table lists the program's names by scope") {
    const auto program = testing::analysed("const int n = 3; int f(int a[][n]) { float x; return 0; } int main() {}");
    CHECK(print_symbols(program.tree, program.source, Format::Text) ==
          "scope  line  name             kind       type\n"
          "    1     1  n                constant   int = 3\n"
          "    1     1  f                function   int(int[][3])\n"
          "    1     1  main             function   int()\n"
          "    2     1  a                parameter  int[][3]\n"
          "    2     1  x                variable   float\n");
}

} // namespace
} // namespace quadc::ast
