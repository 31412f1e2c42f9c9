// A long list of expected tokens is hard to read, so the common ones are named by the construct that they begin.
#include "syntax/wording.h"

#include "support/text.h"
#include "syntax/messages.h"

#include <fmt/format.h>

namespace quadc::syntax {
namespace {

std::string either(const std::vector<std::string>& choices) {
    return choices.empty() ? "nothing more" : joined_with_or(choices);
}

std::string describe_kind(TokenKind kind, const Vocabulary& vocabulary) {
    const std::string_view alias = vocabulary[kind].alias;
    if (kind == end_token) {
        return "the end of the file";
    }
    return alias == "name" || alias == "string" ? fmt::format("a {}", alias) : fmt::format("'{}'", alias);
}

/// After an operand, or where a statement may begin. A statement's first word is not listed apart.
std::vector<std::string> ways_to_go_on(const std::function<bool(std::string_view)>& expects) {
    const bool is_after_operand = expects("/");
    const bool takes_statement = expects("if");
    std::vector<std::string> choices;
    const auto offer = [&](std::string_view alias, bool is_relevant) {
        if (is_relevant && expects(alias)) {
            choices.push_back(fmt::format("'{}'", alias));
        }
    };
    offer("then", true);
    offer("do", is_after_operand && !expects("then"));
    if (takes_statement) {
        choices.emplace_back("a statement");
    }
    for (const std::string_view alias : {")", "]", ";", ",", ":", "while"}) {
        offer(alias, !takes_statement);
    }
    offer("else", expects("end"));
    for (const std::string_view alias : {"}", "end", "until", "."}) {
        offer(alias, true);
    }
    if (is_after_operand) {
        choices.emplace_back("an operator");
    }
    return choices;
}

/// The keywords that could come next, for a language whose own are not among those that ways_to_go_on knows.
std::vector<std::string> expected_keywords(const Expectation& accepts, const Vocabulary& vocabulary) {
    std::vector<std::string> choices;
    for (TokenKind kind = invalid_token + 1; kind < vocabulary.size(); ++kind) {
        const std::string_view alias = vocabulary[kind].alias;
        if (!alias.empty() && alias[0] >= 'a' && alias[0] <= 'z' && accepts(kind)) {
            choices.push_back(describe_kind(kind, vocabulary));
        }
    }
    return choices;
}

} // namespace

std::string_view integer_alias(const Vocabulary& vocabulary) {
    return vocabulary.find("integer constant") != no_token ? "integer constant" : "integer";
}

std::string describe_expected(const Expectation& accepts, const Vocabulary& vocabulary) {
    const auto expects = [&](std::string_view alias) {
        const TokenKind kind = vocabulary.find(alias);
        return kind != no_token && accepts(kind);
    };
    if (expects("/") || expects("if")) {
        std::vector<std::string> choices = ways_to_go_on(expects);
        if (choices.size() == 1 && !expects("if")) { // only "an operator"
            const std::vector<std::string> keywords = expected_keywords(accepts, vocabulary);
            choices.insert(choices.begin(), keywords.begin(), keywords.end());
        }
        return either(choices);
    }
    if (expects(integer_alias(vocabulary))) {
        return "an expression";
    }
    if (expects("int") || expects("integer")) {
        return accepts(end_token) ? std::string(messages::a_definition) : "a type";
    }
    std::vector<std::string> choices;
    for (TokenKind kind = invalid_token + 1; kind < vocabulary.size(); ++kind) {
        if (accepts(kind) && vocabulary[kind].alias != "main") {
            choices.push_back(describe_kind(kind, vocabulary));
        }
    }
    if (accepts(end_token)) {
        choices.push_back(describe_kind(end_token, vocabulary));
    }
    return either(choices);
}

std::string describe_found(Token token, const Source& source) {
    constexpr std::size_t longest = 40;
    const std::string_view text = source.text(token.range);
    if (token.kind == end_token) {
        return "the end of the file";
    }
    return fmt::format("'{}{}'", printable(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

} // namespace quadc::syntax
