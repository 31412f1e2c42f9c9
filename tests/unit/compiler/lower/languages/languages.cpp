// One scanner for both test grammars, and the dialects of their languages.
#include "compiler/lower/languages/languages.h"

#include "ir/printer.h"
#include "pascal.tab.h"
#include "small_c.tab.h"
#include "syntax/languages.h"

#include <regex>

namespace quadc::testing {

void pascal::Parser::error(const Range& range, const std::string& message) {
    FAIL("at offset " << range.begin << ": " << message);
}

void small_c::Parser::error(const Range& range, const std::string& message) {
    FAIL("at offset " << range.begin << ": " << message);
}

namespace {

/// The number of the grammar's token with that spelling, or 0.
template <typename Parser>
int kind_spelled(const std::string& spelling) {
    for (int kind = 0; kind < Parser::YYNTOKENS; ++kind) {
        const std::string name = Parser::symbol_name(typename Parser::symbol_kind_type(kind));
        if (name == spelling || name == '"' + spelling + '"') {
            return kind;
        }
    }
    return 0;
}

template <typename Parser>
std::vector<TestToken> tokens_of(const std::string& text) {
    static const std::regex token(R"((\d+\.\d+)|(\d+)|('(?:[^']|'')'(?!'))|('(?:[^']|'')*'|"[^"]*")|([\w$]+))"
                                  R"(|:=|\.\.|<>|[<>=+]=|\+\+|\?:|\S)");
    constexpr std::array classes{"fraction", "number", "character", "string", "name"};
    std::vector<TestToken> tokens;
    for (std::sregex_iterator match(text.begin(), text.end(), token); match != std::sregex_iterator(); ++match) {
        int kind = std::ranges::count(classes, match->str()) > 0 ? 0 : kind_spelled<Parser>(match->str());
        for (std::size_t group = 0; kind == 0 && group < classes.size(); ++group) {
            kind = (*match)[group + 1].matched ? kind_spelled<Parser>(classes[group]) : 0;
        }
        const auto begin = static_cast<Offset>(match->position());
        tokens.push_back({kind, {begin, static_cast<Offset>(begin + match->length())}});
    }
    tokens.push_back({0, point_at(static_cast<Offset>(text.size()))});
    return tokens;
}

template <typename Parser>
TestProgram compiled(const std::string& text, const lang::Dialect& dialect) {
    TestProgram program{Source("test", text), dialect};
    const std::vector<TestToken> all = tokens_of<Parser>(text);
    TestTokens tokens = all;
    ast::Builder build(program.tree, program.source, program.dialect, program.diagnostics);
    Parser(tokens, build).parse();
    build.finish();
    sema::analyse(program.tree, program.dialect, program.diagnostics);
    return program;
}

} // namespace

TestProgram pascal_program(const std::string& text) {
    using enum lang::Feature;
    using enum lang::Rule;
    lang::Dialect dialect = c_dialect();
    dialect.name = "pascal";
    dialect.features =
        dialect.features + lang::Set{LeadingZeros, Casts, Booleans, ArrayValues, BareCalls, ResultByName};
    dialect.rules = {BooleanTests, StrictConversions, IgnoreCase, DoubledQuotes, DefinedPrototypes};
    dialect.library = lang::Library::None;
    return compiled<pascal::Parser>("program test; " + text, dialect);
}

lang::Dialect c_dialect() {
    return *syntax::find_dialect("sysy");
}

TestProgram c_program(const std::string& text, const lang::Dialect& dialect) {
    return compiled<small_c::Parser>(text, dialect);
}

std::string result_of(const TestProgram& program, const std::string& input) {
    std::string result = program.run(input);
    CHECK(program.run_checked(input) == result);
    CHECK(outcome(read_quads(ir::print(program.lowered())), input) == result);
    return result;
}

} // namespace quadc::testing
