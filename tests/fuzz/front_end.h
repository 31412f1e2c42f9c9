// What the fuzzers of the source languages do: both parsers and every later stage of the front end, in each edition
// that shares a grammar.
#pragma once

#include "ast/print.h"
#include "fuzz.h"
#include "ir/interpreter.h"
#include "ir/verifier.h"
#include "lower/lower.h"
#include "sema/analyse.h"
#include "syntax/languages.h"
#include "syntax/parse.h"

#include <vector>

namespace quadc::fuzz {

inline void read_with_handwritten_parser(const Source& source, const lang::Dialect& dialect, bool has_errors) {
    Diagnostics diagnostics;
    const bool has_tree =
        syntax::parse(source, dialect, *syntax::language_of(dialect).handwritten, diagnostics).has_value();
    expect_explained(has_tree, diagnostics, source);
    expect(diagnostics.has_errors() == has_errors, "the two parsers accept the same texts");
}

/// The size of the input chooses the edition, so that the text itself stays an ordinary program.
inline void read_program(const Source& source, const std::vector<std::string_view>& editions) {
    const lang::Dialect& dialect = *syntax::find_dialect(editions[source.text().size() % editions.size()]);
    Diagnostics diagnostics;
    std::optional<ast::Tree> tree =
        syntax::parse(source, dialect, *syntax::language_of(dialect).generated, diagnostics);
    if (syntax::language_of(dialect).handwritten != nullptr) {
        read_with_handwritten_parser(source, dialect, diagnostics.has_errors());
    }
    if (tree) {
        sema::analyse(*tree, dialect, diagnostics);
    }
    expect_explained(tree.has_value(), diagnostics, source);
    if (diagnostics.has_errors()) {
        return;
    }
    ast::print_symbols(*tree, source, Format::Text);
    const ir::Module module = lower::lower(*tree, source, dialect);
    ir::verify(module, "lowering");
    Console console(program_input);
    ir::interpret(module, console, {most_steps});
}

} // namespace quadc::fuzz
