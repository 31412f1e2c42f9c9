// Recognises habits of other languages at a syntax error, and words the advice.
#include "nullcat/syntax/common_mistakes.h"

#include "nullcat.tab.h"
#include "nullcat/messages.h"
#include "support/text.h"

#include <cctype>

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
    {"and or not", "write '&&', '||' or '!'"},
    {"instanceof", "write 'is'"},
    {"elif switch", "write 'if' and 'else if'"},
    {"do", "its loops are 'while' and 'for'"},
    {"try catch throw throws", "an exception that Java throws ends the program"},
};

bool report_foreign_word(Token token, const Source& source, Diagnostics& diagnostics) {
    const std::string_view word = source.text(token.range);
    for (const auto& [words, advice] : foreign_words) {
        if (is_listed(words, word)) {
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

const Message* mistake_in_operator(const TokenStream& tokens, std::span<const int> expected) {
    using enum Parser::token::token_kind_type;
    const int found = tokens.latest().kind;
    const int previous = tokens.previous().kind;
    const bool follows_operand = has(expected, AND);
    if (follows_operand && found >= EQUAL && found <= GREATER_EQUAL) {
        const bool closes_type = found == GREATER && tokens.before_previous().kind == LESS && previous == NAME;
        return closes_type && tokens.is_before('(') ? &messages::missing_new : &messages::chained_comparison;
    }
    if (follows_operand && found >= PLUS && found <= PERCENT) {
        return &messages::operator_after_type;
    }
    if (follows_operand && found == ASSIGN && has(expected, RIGHT_PARENTHESIS)) {
        return &messages::assignment_as_value;
    }
    if (previous == MINUS && found == GREATER) {
        return &messages::no_lambdas;
    }
    return nullptr;
}

const Message* mistake_in_brackets(const TokenStream& tokens, std::span<const int> expected, const Source& source) {
    using enum Parser::token::token_kind_type;
    const int found = tokens.latest().kind;
    const int previous = tokens.previous().kind;
    const Token earlier = tokens.before_previous();
    if (found == NL && has(expected, LEFT_BRACE) && tokens.waiting()->kind == LEFT_BRACE) {
        return &messages::brace_on_next_line;
    }
    if (earlier.kind == PRINTLN && previous == LEFT_PARENTHESIS && found == RIGHT_PARENTHESIS) {
        return &messages::empty_println;
    }
    if (previous == LEFT_BRACKET && found == RIGHT_BRACKET && earlier.kind != NAME) {
        return &messages::empty_array;
    }
    if (previous == NAME && found == LEFT_BRACKET) {
        return &messages::array_brackets;
    }
    if (previous == LESS && found == GREATER && !has(expected, NEW)) {
        return &messages::empty_type_arguments;
    }
    const bool names_type = earlier.kind == NAME && std::isupper(source.text(earlier.range).front()) != 0;
    if (names_type && previous == RIGHT_PARENTHESIS && found >= NAME && found <= STRING && has(expected, AND)) {
        return &messages::cast_in_parentheses;
    }
    return nullptr;
}

const Message* mistake_in_declaration(const TokenStream& tokens, std::span<const int> expected) {
    using enum Parser::token::token_kind_type;
    const int found = tokens.latest().kind;
    const int previous = tokens.previous().kind;
    const int earlier = tokens.before_previous().kind;
    if (earlier == FOR && previous == LEFT_PARENTHESIS && (found == VAR || found == VAL)) {
        return &messages::counting_for;
    }
    const bool begins_statement = earlier == NL || earlier == SEMICOLON || earlier == LEFT_BRACE;
    if (begins_statement && previous == NAME && found == NAME && tokens.is_before('=')) {
        return &messages::type_before_name;
    }
    if ((earlier == LEFT_PARENTHESIS || earlier == COMMA) && previous == NAME && has(expected, COLON)) {
        return &messages::untyped_parameter;
    }
    if (found == MINUS && tokens.is_before('>') && has(expected, COLON)) {
        return &messages::result_after_arrow;
    }
    const bool begins_member = has(expected, FN) && has(expected, LEFT_PARENTHESIS);
    if ((begins_member && found == NAME && tokens.is_before('(')) || (earlier == CLASS && found == LEFT_PARENTHESIS)) {
        return &messages::named_constructor;
    }
    return nullptr;
}

const Message* mistake_of_place(const TokenStream& tokens, std::span<const int> expected) {
    using enum Parser::token::token_kind_type;
    const int found = tokens.latest().kind;
    if (has(expected, FN) && (found == PRINTLN || found == IF || found == WHILE || found == FOR)) {
        return &messages::statement_at_top;
    }
    if (has(expected, WHILE) && (found == FN || found == CLASS)) {
        return &messages::declaration_in_body;
    }
    return nullptr;
}

} // namespace

bool report_common_mistake(const TokenStream& tokens, std::span<const int> expected, const Source& source,
                           Diagnostics& diagnostics) {
    if (report_foreign_word(tokens.previous(), source, diagnostics) ||
        report_foreign_word(tokens.latest(), source, diagnostics)) {
        return true;
    }
    if (is_compound_assignment(tokens)) {
        diagnostics.error(tokens.previous().range, messages::no_compound_assignment);
        return true;
    }
    for (const Message* mistake : {mistake_in_operator(tokens, expected), mistake_in_brackets(tokens, expected, source),
                                   mistake_in_declaration(tokens, expected), mistake_of_place(tokens, expected)}) {
        if (mistake != nullptr) {
            diagnostics.error(tokens.latest().range, *mistake);
            return true;
        }
    }
    return false;
}

} // namespace quadc::nullcat
