// Tries the parser of each language on the file, the most likely language first.
#include "compiler/suggest_language.h"

#include "syntax/languages.h"
#include "syntax/parse.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace quadc::compiler {
namespace {

constexpr Message other_language{"this file parses as {0}; if that is its language, add --lang {0}"};

/// The hand-written parser is asked, so that a grammar's actions do not run a second time.
bool has_syntax_of(const Source& source, const lang::Dialect& dialect) {
    const syntax::Reader* handwritten = syntax::language_of(dialect).handwritten;
    return handwritten != nullptr && syntax::is_well_formed(source, dialect, *handwritten);
}

} // namespace

void suggest_language(const Source& source, const Options& options, Diagnostics& diagnostics) {
    constexpr std::size_t largest_tried = 1 << 20; // so that an error in a huge file still comes quickly
    const lang::Dialect& present = *syntax::find_dialect(options.language);
    const syntax::Language& language = syntax::language_of(present);
    const bool cannot_ask = language.generated != nullptr && language.handwritten == nullptr;
    if (source.text().size() > largest_tried || cannot_ask || has_syntax_of(source, present)) {
        return;
    }
    // Another edition of the same language is the most likely, and then a language that is the default for a suffix.
    std::vector<lang::Dialect> candidates(syntax::dialects().begin(), syntax::dialects().end());
    std::ranges::stable_sort(candidates, {}, [&](const lang::Dialect& dialect) {
        return std::pair(dialect.grammar != present.grammar, dialect.suffixes.empty());
    });
    for (const lang::Dialect& dialect : candidates) {
        if (has_syntax_of(source, dialect)) {
            diagnostics.advise(other_language.with(dialect.name));
            return;
        }
    }
}

} // namespace quadc::compiler
