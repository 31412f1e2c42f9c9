// A long list of expected tokens helps nobody, so the common ones are named by what they begin.
#include "syntax/wording.h"

#include "support/text.h"
#include "syntax/messages.h"

#include <fmt/format.h>

#include <array>

namespace quadc::syntax {
namespace {

std::string either(const std::vector<std::string>& choices) {
    std::string text;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        text += index == 0 ? "" : index + 1 == choices.size() ? " or " : ", ";
        text += choices[index];
    }
    return text.empty() ? "nothing more" : text;
}

std::string describe_kind(TokenKind kind, const Vocabulary& vocabulary) {
    const std::string_view alias = vocabulary[kind].alias;
    if (kind == end_token) {
        return "the end of the file";
    }
    return alias == "name" || alias == "string" ? fmt::format("a {}", alias) : fmt::format("'{}'", alias);
}

} // namespace

std::string describe_expected(const Expectation& accepts, const Vocabulary& vocabulary) {
    const auto expects = [&](std::string_view alias) {
        const TokenKind kind = vocabulary.find(alias);
        return kind != no_token && accepts(kind);
    };
    std::vector<std::string> choices;
    if (expects("/")) {
        for (const std::string_view alias : {"then", "do", ")", "]", ";", ",", ":", "}", "end", "until"}) {
            if (expects(alias)) {
                choices.push_back(fmt::format("'{}'", alias));
            }
        }
        choices.emplace_back("an operator");
        return either(choices);
    }
    if (expects("if")) {
        return expects("}") ? "a statement or '}'" : expects("end") ? "a statement or 'end'" : "a statement";
    }
    if (expects("integer")) {
        return "an expression";
    }
    if (expects("int")) {
        return accepts(end_token) ? "a declaration or a function" : "a type";
    }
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

std::string hint_for_unexpected(Token previous, Token current, std::string_view expected, const ScanJob& job) {
    constexpr std::array<std::string_view, 7> absent{"++", "--", "+=", "-=", "*=", "/=", "%="};
    const std::string_view before = job.source.text(previous.range);
    const std::string_view found = job.source.text(current.range);
    // `i++;` fails at the `;`, since `i + +` could go on. `i += 1` fails at the `=`.
    const Offset end = found == "=" ? current.range.end : previous.range.end;
    if (const std::string_view last_two = end < 2 ? "" : job.source.text({end - 2, end});
        std::ranges::count(absent, last_two) > 0) {
        return messages::no_such_operator.with(last_two);
    }
    if (job.dialect.grammar != lang::Grammar::SysY) {
        return "";
    }
    if (before == "void" && found == ")") {
        return messages::no_void_list.with();
    }
    if (expected == "'{'" && found == ";") {
        return messages::no_prototypes.with();
    }
    if (before == "(" && (found == "int" || found == "float" || found == "char")) {
        return messages::no_type_here.with();
    }
    return found == "=" && expected.starts_with("')'") ? messages::no_inner_assignment.with() : "";
}

std::string hint_for_semicolon(Token previous, Token current, const ScanJob& job) {
    constexpr std::array<std::string_view, 13> words_of_c{"bool",   "char",    "const",   "do",    "double",
                                                          "float",  "goto",    "long",    "short", "static",
                                                          "struct", "typedef", "unsigned"};
    const std::string_view before = job.source.text(previous.range);
    const std::string_view previous_kind = job.vocabulary[previous.kind].alias;
    if (previous_kind == "name" && std::ranges::count(words_of_c, before) > 0) {
        return messages::no_such_keyword.with(job.dialect.name, before);
    }
    if (previous_kind == "name" && job.source.text(current.range) == "(" &&
        job.dialect.grammar != lang::Grammar::MiniC) {
        return messages::no_inner_function.with();
    }
    const bool is_number = previous_kind == "integer" || previous_kind == "float constant";
    const bool touches_name = previous.range.end == current.range.begin && job.vocabulary[current.kind].alias == "name";
    return is_number && touches_name ? messages::no_suffix.with() : "";
}

} // namespace quadc::syntax
