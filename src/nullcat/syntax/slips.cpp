#include "nullcat/syntax/slips.h"

#include "nullcat.tab.h"
#include "nullcat/messages.h"
#include "support/text.h"

namespace quadc::nullcat {
namespace {

struct ForeignWords {
    std::string_view words; ///< with a space between them
    std::string_view advice;
};

constexpr ForeignWords foreign_words[] = {
    {"import", "write 'using'"},
    {"fun func function def void", "a function begins with 'fn'"},
    {"let const final", "a variable begins with 'var' or 'val'"},
    {"public private protected", "every member is public"},
    {"static", "declare it outside any class"},
    {"override", "a method overrides just by its name and parameters"},
    {"extends implements", "supertypes follow a ':'"},
    {"interface enum abstract package", "write that part in Java, and name it with --classpath"},
    {"try catch throw throws", "an exception that Java throws ends the program"},
};

bool report_foreign_word(Token token, const Source& source, Diagnostics& diagnostics) {
    const std::string_view word = source.text(token.range);
    for (const auto& [words, advice] : foreign_words) {
        if (std::ranges::count(split(words, ' '), word) > 0) {
            diagnostics.error(token.range, messages::foreign_word, word, advice);
            return true;
        }
    }
    return false;
}

/// `+=` and `++` fail at their second character, and `--` only after it.
bool is_compound_assignment(const TokenStream& tokens) {
    using enum Parser::token::token_kind_type;
    const Token found = tokens.latest();
    const Token previous = tokens.previous();
    if (previous.kind >= PLUS && previous.kind <= PERCENT && previous.range.end == found.range.begin &&
        (found.kind == ASSIGN || (found.kind == PLUS && previous.kind == PLUS))) {
        return true;
    }
    const Token earlier = tokens.before_previous();
    return earlier.kind == MINUS && previous.kind == MINUS && earlier.range.end == previous.range.begin;
}

const Message* slip_of_punctuation(const TokenStream& tokens, std::span<const int> expected) {
    using enum Parser::token::token_kind_type;
    const int found = tokens.latest().kind;
    const int previous = tokens.previous().kind;
    const int earlier = tokens.before_previous().kind;
    if (found == NL && has(expected, LEFT_BRACE) && tokens.waiting()->kind == LEFT_BRACE) {
        return &messages::brace_on_next_line;
    }
    if (found >= EQUAL && found <= GREATER_EQUAL && has(expected, AND)) {
        return found == GREATER && earlier == LESS && previous == NAME && tokens.is_before('(')
                   ? &messages::missing_new
                   : &messages::chained_comparison;
    }
    if (found >= PLUS && found <= PERCENT && has(expected, AND)) {
        return &messages::operator_after_type;
    }
    if (earlier == PRINTLN && previous == LEFT_PARENTHESIS && found == RIGHT_PARENTHESIS) {
        return &messages::empty_println;
    }
    if (earlier == FOR && previous == LEFT_PARENTHESIS && (found == VAR || found == VAL)) {
        return &messages::counting_for;
    }
    if (previous == LEFT_BRACKET && found == RIGHT_BRACKET && earlier != NAME) {
        return &messages::empty_array;
    }
    if (previous == LESS && found == GREATER && !has(expected, NEW)) {
        return &messages::empty_type_arguments;
    }
    const bool begins_statement = earlier == NL || earlier == SEMICOLON || earlier == LEFT_BRACE;
    if (begins_statement && previous == NAME && found == NAME && tokens.is_before('=')) {
        return &messages::type_before_name;
    }
    return nullptr;
}

} // namespace

bool report_slip(const TokenStream& tokens, std::span<const int> expected, const Source& source,
                 Diagnostics& diagnostics) {
    if (report_foreign_word(tokens.previous(), source, diagnostics) ||
        report_foreign_word(tokens.latest(), source, diagnostics)) {
        return true;
    }
    if (is_compound_assignment(tokens)) {
        diagnostics.error(tokens.previous().range, messages::no_compound_assignment);
        return true;
    }
    const Message* slip = slip_of_punctuation(tokens, expected);
    if (slip != nullptr) {
        diagnostics.error(tokens.latest().range, *slip);
    }
    return slip != nullptr;
}

} // namespace quadc::nullcat
