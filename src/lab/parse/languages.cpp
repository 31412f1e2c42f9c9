// The scanner is read from its .l file like any other, so an edit to it counts without a rebuild.
#include "lab/parse/languages.h"

#include "nullcat/syntax/tokens.h"
#include "support/text.h"
#include "syntax/languages.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// The token that has just this text between its quotes, unless that only describes it, as "name" does.
SymbolId quoted_token(const Grammar& grammar, const Conventions& conventions, std::string_view text) {
    const auto found = conventions.texts.find(text);
    if (found == conventions.texts.end() || grammar.symbols[found->second].identifier == text) {
        return {};
    }
    const bool is_class =
        std::ranges::any_of(conventions.classes, [&](auto entry) { return entry.second == found->second; });
    return !is_class && unquoted(grammar.name(found->second)) == text ? found->second : SymbolId();
}

Token found_by_text(const Conventions& conventions, const Token& token, const Source& input) {
    const Tokens guesses = tokenize(conventions, Source("", std::string(input.text(token.range))));
    return guesses.size() == 2 && guesses.front().symbol ? Token{guesses.front().symbol, token.range} : token;
}

} // namespace

const lang::Dialect* own_dialect(const Grammar& grammar) {
    constexpr std::string_view prefix = "quadc::syntax::";
    const std::string_view name = grammar.settings.name_space;
    if (name == "quadc::nullcat") {
        return syntax::find_dialect("nullcat");
    }
    return name.starts_with(prefix) ? syntax::find_dialect(name.substr(prefix.size())) : nullptr;
}

std::filesystem::path scanner_file(const lang::Dialect& dialect) {
    return syntax::language_of(dialect).grammar_file().replace_extension(".l");
}

Tokens nullcat_tokens(const Grammar& grammar, const Source& input, Diagnostics& diagnostics) {
    Tokens tokens;
    for (const nullcat::Token token : nullcat::scan(input, diagnostics)) {
        const std::string_view name = nullcat::vocabulary()[token.kind].name;
        tokens.push_back(named_token(token_returned_as(grammar, name), name, token.range));
    }
    add_end(tokens);
    return tokens;
}

Tokens fitted_to(const Grammar& grammar, const Conventions& conventions, const Tokens& tokens, const Source& input) {
    constexpr std::size_t most_joined = 4;
    Tokens fitted;
    for (std::size_t first = 0; first < tokens.size();) {
        Token best = tokens[first].symbol ? tokens[first] : found_by_text(conventions, tokens[first], input);
        std::size_t taken = 1;
        for (std::size_t count = 1; count <= most_joined && first + count < tokens.size(); ++count) {
            const Range range{tokens[first].range.begin, tokens[first + count - 1].range.end};
            if (const SymbolId symbol = quoted_token(grammar, conventions, input.text(range))) {
                best = {symbol, range};
                taken = count;
            }
        }
        fitted.push_back(std::move(best));
        first += taken;
    }
    return fitted;
}

void apply_plain_words(const lang::Dialect& dialect, const Conventions& conventions, const Source& input,
                       Tokens& tokens) {
    const auto name = conventions.classes.find(TokenClass::Name);
    for (Token& token : tokens) {
        const std::string_view text = input.text(token.range);
        if (name != conventions.classes.end() && !text.empty() && is_listed(dialect.plain_words, text)) {
            token = {name->second, token.range};
        }
    }
}

} // namespace quadc::lab::grammar
