// The lexical rules of Bison's input.
#include "lab/bison/bison_lexemes.h"

#include "lab/common/c_code.h"

namespace quadc::lab::grammar {
namespace {

/// Tags nest, as in <std::vector<int>>.
std::size_t end_of_tag(std::string_view text) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth += text[at] == '<' ? 1 : 0;
        if (text[at] == '>' && text[at - 1] != '-' && --depth == 0) {
            return at + 1;
        }
    }
    return not_found;
}

std::size_t end_of_prologue(std::string_view text) {
    std::size_t at = 2;
    while (at < text.size() && text.substr(at, 2) != "%}") {
        const bool is_quote = text[at] == '"' || text[at] == '\'';
        at = is_quote ? end_of_quoted(text, at) : std::max(end_of_comment(text, at), at + 1);
    }
    return at < text.size() ? at + 2 : not_found;
}

struct Extent {
    LexemeKind kind;
    std::size_t length; ///< not_found if the lexeme is never closed
};

Extent first_lexeme(std::string_view text) {
    if (text.starts_with("%%")) {
        return {LexemeKind::Separator, 2};
    }
    if (text.starts_with("%{")) {
        return {LexemeKind::Prologue, end_of_prologue(text)};
    }
    if (is_letter(text.front()) || text.front() == '.') {
        return {LexemeKind::Name, end_of_word(text, 0, ".-")};
    }
    switch (text.front()) {
    case '%': return {LexemeKind::Directive, end_of_word(text, 1, "-?")};
    case '\'':
    case '"': return {LexemeKind::Literal, end_of_quoted(text, 0)};
    case '<': return {LexemeKind::Tag, end_of_tag(text)};
    case '{': return {LexemeKind::Code, end_of_block(text, 0)};
    case '[': return {LexemeKind::Reference, std::min(end_of_word(text, 1, ".- ") + 1, text.size())};
    default: break;
    }
    return is_digit(text.front()) ? Extent{LexemeKind::Number, end_of_word(text, 0)} : Extent{LexemeKind::Other, 1};
}

} // namespace

std::vector<Lexeme> bison_lexemes(std::string_view text) {
    std::vector<Lexeme> lexemes;
    int separators = 0;
    while (!text.empty()) {
        const std::size_t comment = text.starts_with("#line ") ? end_of_line(text, 0) : end_of_comment(text, 0);
        if (comment != not_found && (comment > 0 || is_blank(text.front()))) {
            text.remove_prefix(std::max<std::size_t>(comment, 1));
            continue;
        }
        const Extent extent = first_lexeme(text);
        if (comment == not_found || extent.length == not_found) {
            const bool opens_with_two = text.starts_with("/*") || text.starts_with("%{");
            lexemes.push_back({LexemeKind::Other, text.substr(0, opens_with_two ? 2 : 1)});
            break;
        }
        if (extent.kind == LexemeKind::Separator && ++separators == 2) {
            break;
        }
        lexemes.push_back({extent.kind, text.substr(0, extent.length)});
        text.remove_prefix(extent.length);
    }
    return lexemes;
}

} // namespace quadc::lab::grammar
