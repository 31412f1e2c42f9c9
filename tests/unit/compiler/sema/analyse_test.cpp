// Scopes, type checking, constant expressions and initialisers.
#include "ast/print.h"
#include "sema/scopes.h"
#include "trees.h"

#include <fmt/format.h>

namespace quadc::sema {
namespace {

using testing::analysed;

std::string errors_in(const std::string& body, const std::string& globals = "", std::string_view language = "sysy") {
    return analysed(globals + " int main() { " + body + " return 0; }", language).messages();
}

/// The non-zero cells of the last global, as "index=value".
std::string cells_of(const std::string& globals) {
    const auto program = analysed(globals + " int main() {}");
    REQUIRE(program.messages().empty());
    std::string text;
    for (const auto [index, value] : ast::declared_symbols(program.tree).end()[-2]->values) {
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", index, ast::number_text(value));
    }
    return text;
}

TEST_CASE("closing a scope uncovers the names that it hid") {
    const lang::NameId name(0);
    Scopes scopes(1);
    scopes.open();
    scopes.bind(name, lang::SymbolId(1));
    scopes.open();
    scopes.bind(name, lang::SymbolId(2));
    CHECK(scopes.find(name) == lang::SymbolId(2));
    scopes.close();
    CHECK(scopes.find(name) == lang::SymbolId(1));
    scopes.close();
    CHECK_FALSE(scopes.find(name));
}

TEST_CASE("a name is declared once in a scope, and before its use") {
    CHECK(errors_in("int x; { int x; }", "int x; int getint;").empty());
    CHECK(contains(errors_in("int x; float x;"), "'x' is already declared"));
    CHECK(contains(errors_in("", "void f(int a) { int a; }"), "'a' is already declared"));
    CHECK(errors_in("{ int x; } x = 1;") == "'x' is not declared");
    CHECK(errors_in("int total; totl = 1;") == "'totl' is not declared; did you mean 'total'?");
    CHECK(analysed("int main() { return f(); } int f() { return 1; }").messages() == "'f' is not declared yet");
}

TEST_CASE("one mistake gives one error") {
    CHECK(errors_in("int y = x + x * 2; putint(x[1]);") == "'x' is not declared");
    CHECK(analysed("int a[n] = {1, 2, 3}; int main() { return a[2]; }").diagnostics.error_count() == 1);
}

TEST_CASE("a conversion becomes a node of the tree") {
    const auto program = analysed("int main() { float f = 1; return f * 2; }");
    std::string conversions;
    for (const OutlineNode& node : ast::outline_of(program.tree).nodes) {
        conversions += node.label == "Convert" ? node.detail : "";
    }
    CHECK(conversions == ": float: float: int");
}

TEST_CASE("operands and assignments are type checked") {
    CHECK(errors_in("1.5 % 2;") == "this operator cannot be applied to a float and an int");
    CHECK(contains(errors_in("int a[2]; a + 1;"), "a single value is needed"));
    CHECK(contains(errors_in("int a[2]; a[1.0];"), "an index must be an integer"));
    CHECK(contains(errors_in("int a[2]; a[0][0];"), "one index too many"));
    CHECK(contains(errors_in("int a[2], b[2]; a = b;"), "a whole array cannot be assigned"));
    CHECK(contains(errors_in("const int c[1] = {1}; c[0] = 2;"), "'c' is a constant"));
    CHECK(contains(errors_in("int x = putch(1);"), "gives no value"));
    CHECK(contains(errors_in("int *p; int x = p;", "", "minidecaf2020"), "an int is needed here"));
}

TEST_CASE("arguments must match parameters") {
    const std::string function = "void f(int a[][3]) {}";
    CHECK(errors_in("int a[5][3]; f(a);", function).empty());
    CHECK(errors_in("f();", function) == "'f' takes 1 argument, but this call gives 0");
    CHECK(contains(errors_in("int a[3][5]; f(a);", function), "argument 1 of 'f' must be an array (int[][3])"));
    CHECK(contains(errors_in("const int a[1][3] = {}; f(a);", function), "could change it"));
    CHECK(errors_in(R"(printf("%d %d", 1);)") == "this format prints 2 values, but is given 1");
}

TEST_CASE("jumps must have somewhere to go") {
    CHECK(errors_in("while (1) { if (1) break; continue; }").empty());
    CHECK(errors_in("break;") == "'break' must be inside a loop");
    CHECK(contains(errors_in("", "void f() { return 1; }"), "takes no value"));
    CHECK(contains(errors_in("return;"), "needs a value"));
    CHECK(analysed("goto out", "minic").messages() == "there is no label 'out' to go to");
    CHECK(analysed("a: void; a: void", "minic").messages() == "there is already a label 'a'");
}

TEST_CASE("constant expressions are evaluated as the program would evaluate them") {
    CHECK(cells_of("const int a[2] = {3, 4}; int x = -7 / a[0] * 10 + -7 % a[1];") == "0=-23");
    CHECK(cells_of("int x = 2.9;") == "0=2");
    CHECK(cells_of("char x = 257;") == "0=1");
    CHECK(cells_of("int x = 1 || 1 / 0;") == "0=1");
    CHECK(errors_in("", "int x = 1 / 0;") == "this constant divides by zero");
    CHECK(errors_in("", "const int x = x;") == "'x' is used in its own definition");
    CHECK(contains(errors_in("int n = 1; int a[n];"), "cannot use the variable 'n'"));
    CHECK(contains(errors_in("", "int x = 2147483647 + 1;"), "signed overflow"));
}

TEST_CASE("a nested list fills the largest row that begins where it stands") {
    CHECK(cells_of("int a[3][2] = {{1}, 2, 3, {4}};") == "0=1 2=2 3=3 4=4");
    CHECK(cells_of("int a[2][2][2] = {1, 2, {3}, {4}};") == "0=1 1=2 2=3 4=4");
    CHECK(cells_of(R"(char s[3] = "ab";)") == "0=97 1=98");
    CHECK(contains(errors_in("int a[2] = {1, 2, 3};"), "too many values"));
    CHECK(contains(errors_in("int a[2][2] = {1, {2}};"), "no row of 'a' begins here"));
}

TEST_CASE("a dialect's rules apply to it alone") {
    CHECK(errors_in("int x = 1 < 2;").empty());
    CHECK(contains(errors_in("int x = 1 < 2;", "", "sysy2022"), "can only stand in a condition"));
    CHECK(contains(errors_in("int a[2][2];", "", "buaa2024"), "at most 1 dimension"));
    CHECK(contains(errors_in("", "int f() {}", "buaa2024"), "must be a 'return'"));
    CHECK(contains(analysed("if x then write 1 end", "minic").messages(), "a test must be a comparison"));
    CHECK(contains(analysed("int f() { return 0; }").messages(), "no function 'main'"));
}

} // namespace
} // namespace quadc::sema
