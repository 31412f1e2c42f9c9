// The mistakes that a grammar's action can make. Each must give a message that names the call and the argument.
#include "ast/builder.h"
#include "syntax/languages.h"
#include "trees.h"

#include <bit>
#include <functional>

namespace quadc::ast {
namespace {

using lang::Binary;

constexpr Range x{0, 1};
constexpr Range one{2, 3};
constexpr Range whole{0, 3};

testing::TestProgram blank_program() {
    return {Source("test", "x 1"), *syntax::find_dialect("sysy")};
}

/// The message of the Misuse that the actions cause, or "".
std::string misuse_in(const std::function<void(Builder&)>& actions) {
    testing::TestProgram program = blank_program();
    Builder build(program.tree, program.source, program.dialect, program.diagnostics);
    try {
        actions(build);
        build.finish();
    } catch (const Misuse& misuse) {
        return misuse.text;
    }
    return "";
}

#define MISUSE_IN(...) misuse_in([](Builder& build) { build.discard(__VA_ARGS__); })

TEST_CASE("a misuse is placed at the line of the call") {
    testing::TestProgram program = blank_program();
    Builder build(program.tree, program.source, program.dialect, program.diagnostics);
    const std::string place = std::string(__FILE__) + ":" + std::to_string(__LINE__ + 2) + ": build.write: ";
    try {
        build.discard(build.write(whole, {}));
        FAIL("nothing was thrown");
    } catch (const Misuse& misuse) {
        CHECK(std::string_view(misuse.what()).starts_with(place));
    }
}

TEST_CASE("a missing value names the call that probably lost it") {
    const std::string message = misuse_in([](Builder& build) {
        static_cast<void>(build.write(whole, build.integer(one)));
        build.discard(build.append({}, StmtId()));
    });
    CHECK(message.starts_with("build.append: the argument 'item' must be a statement, but it has no such value"));
    CHECK(contains(message, "from build.write on line"));
    CHECK(contains(MISUSE_IN(build.write(whole, ExprId(123456))), "'value' must be an expression"));
    CHECK(contains(MISUSE_IN(build.parameter({}, x, {})), "'type' must be a type"));
    CHECK(contains(MISUSE_IN(build.unary(x, lang::Unary{255}, build.variable(x))), "'op' is not an operator"));
}

TEST_CASE("a value of the wrong kind is refused") {
    CHECK(contains(MISUSE_IN(build.write(whole, std::bit_cast<ExprId>(build.empty(x)))),
                   "must be an expression, but it is a statement"));
    CHECK(contains(MISUSE_IN(build.block(whole, {build.empty(x), {}})),
                   "must be a list of statements, but it is a statement"));
    CHECK(contains(MISUSE_IN(build.write(whole, build.append({}, build.variable(x)).first)),
                   "must be an expression, but it is a list of expressions"));
}

TEST_CASE("a node or a list cannot be used twice") {
    CHECK(contains(misuse_in([](Builder& build) {
                       const ExprId operand = build.variable(x);
                       build.discard(build.binary(operand, Binary::Multiply, x, operand));
                   }),
                   "build.binary: the argument 'left' is used twice"));
    CHECK(contains(misuse_in([](Builder& build) {
                       const StmtList list = build.append({}, build.empty(x));
                       build.discard(build.concatenate(list, list));
                   }),
                   "'front' is used twice"));
}

TEST_CASE("a node that is left out of the program is reported, unless it is discarded") {
    const auto lose = [](Builder& build) {
        static_cast<void>(build.empty(x));
        build.program({});
    };
    CHECK(misuse_in(lose).starts_with("build.empty made a statement that never became part of the program"));
    CHECK(misuse_in([](Builder& build) {
              build.discard(build.empty(x));
              build.program({});
          }).empty());
    CHECK(contains(misuse_in([](Builder&) {}), "must call build.program"));
}

TEST_CASE("a place must be that of a suitable token") {
    CHECK(contains(MISUSE_IN(build.variable(whole)), "one token, not of several"));
    CHECK(contains(MISUSE_IN(build.variable({1, 1})), "is empty"));
    CHECK(contains(MISUSE_IN(build.variable({2, 99})), "not a place in the source"));
    CHECK(contains(MISUSE_IN(build.integer(x)), "the place of a number"));
    CHECK(contains(MISUSE_IN(build.string(x)), "quotation marks"));
}

TEST_CASE("a node must suit its place") {
    CHECK(contains(MISUSE_IN(build.block(x, build.append({}, build.default_arm(x, build.empty(x))))), "holds an arm"));
    CHECK(contains(MISUSE_IN(build.switch_statement(x, build.variable(x), build.append({}, build.break_loop(x)))),
                   "'arms' must hold only"));
    CHECK(contains(MISUSE_IN(build.function(x, lang::int_type, x, build.append({}, build.declarator(x, {}, {})), {})),
                   "must hold parameters"));
    CHECK(contains(MISUSE_IN(build.postfix(x, build.variable(x), Binary::And)), "'op' cannot be"));
    CHECK(contains(misuse_in([](Builder& build) { build.program(build.append({}, build.return_value(x, {}))); }),
                   "only declarations and functions"));
    CHECK(contains(misuse_in([](Builder& build) {
                       const Temporary value = build.temporary(build.integer(one));
                       build.discard(build.with(x, value, build.use(x, value)));
                       build.discard(build.use(x, value));
                   }),
                   "build.use"));
}

TEST_CASE("an action reports its own errors and warnings") {
    testing::TestProgram program = blank_program();
    Builder build(program.tree, program.source, program.dialect, program.diagnostics);
    build.warning(x, "braces {} stay text");
    CHECK_FALSE(program.diagnostics.has_errors());
    build.error(one, "no " + std::string(build.text(one)));
    CHECK(program.diagnostics.error_count() == 1);
    CHECK(program.messages() == "braces {} stay text\nno 1");
}

} // namespace
} // namespace quadc::ast
