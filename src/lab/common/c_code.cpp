// C's comments, literals and braces.
#include "lab/common/c_code.h"

#include <algorithm>
#include <charconv>

namespace quadc::lab::grammar {
namespace {

std::size_t end_of_c_word(std::string_view code, std::size_t at) {
    if (code[at] == '"' || code[at] == '\'') {
        return end_of_quoted(code, at);
    }
    if (is_word_character(code[at])) {
        return end_of_word(code, at);
    }
    return at + (code.substr(at, 2) == "::" || code.substr(at, 2) == "->" ? 2 : 1);
}

} // namespace

std::size_t end_of_line(std::string_view text, std::size_t at) {
    return std::min(text.find('\n', at), text.size());
}

std::size_t end_of_directive(std::string_view code, std::size_t at) {
    std::size_t end = end_of_line(code, at);
    while (end < code.size() && trimmed(code.substr(at, end - at)).ends_with('\\')) {
        end = end_of_line(code, end + 1);
    }
    return end;
}

std::size_t end_of_word(std::string_view text, std::size_t at, std::string_view also_allowed) {
    while (at < text.size() && (is_word_character(text[at]) || also_allowed.find(text[at]) != not_found)) {
        ++at;
    }
    return at;
}

std::size_t end_of_quoted(std::string_view text, std::size_t at) {
    const char quote = text[at++];
    while (at < text.size() && text[at] != quote && text[at] != '\n') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at < text.size() && text[at] == quote ? at + 1 : std::min(at, text.size());
}

std::size_t end_of_comment(std::string_view text, std::size_t at) {
    if (text.substr(at, 2) == "//") {
        return end_of_line(text, at);
    }
    if (text.substr(at, 2) != "/*") {
        return at;
    }
    const std::size_t end = text.find("*/", at + 2);
    return end == not_found ? not_found : end + 2;
}

std::size_t end_of_block(std::string_view text, std::size_t at) {
    int depth = 0;
    while (at < text.size()) {
        if (const std::size_t after = end_of_comment(text, at); after != at) {
            at = after;
            continue;
        }
        depth += text[at] == '{' ? 1 : 0;
        if (text[at] == '}' && --depth == 0) {
            return at + 1;
        }
        at = end_of_c_word(text, at);
    }
    return not_found;
}

Words c_words(std::string_view code) {
    Words words;
    std::size_t at = 0;
    while (at < code.size()) {
        if (const std::size_t after = end_of_comment(code, at); after != at) {
            at = after;
        } else if (is_blank(code[at]) || code[at] == '\\') {
            ++at;
        } else {
            words.push_back(code.substr(at, end_of_c_word(code, at) - at));
            at += words.back().size();
        }
    }
    return words;
}

std::string_view word_at(const Words& words, std::size_t at) {
    return at < words.size() ? words[at] : "";
}

bool has_word(std::string_view code, std::string_view word) {
    return std::ranges::count(c_words(code), word) > 0;
}

std::size_t closing_bracket(const Words& words, std::size_t open) {
    int depth = 0;
    for (std::size_t at = open; at < words.size(); ++at) {
        depth += is_opening_bracket(words[at]) ? 1 : 0;
        if ((words[at] == ")" || words[at] == "]" || words[at] == "}") && --depth == 0) {
            return at;
        }
    }
    return words.size();
}

Words slice(const Words& words, std::size_t begin, std::size_t end) {
    end = std::min(end, words.size());
    return {words.data() + std::min(begin, end), words.data() + end};
}

char take_escape(std::string_view& rest) {
    constexpr std::string_view letters = "abfnrtv";
    constexpr std::string_view meanings = "\a\b\f\n\r\t\v";
    const bool is_hexadecimal = rest.front() == 'x';
    const std::string_view digits = is_hexadecimal ? rest.substr(1, 2) : rest.substr(0, 3);
    unsigned value = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), value, is_hexadecimal ? 16 : 8).ptr;
    if (end != digits.data()) {
        rest.remove_prefix(end - rest.data());
        return static_cast<char>(value);
    }
    const char letter = rest.front();
    rest.remove_prefix(1);
    return letters.find(letter) == not_found ? letter : meanings[letters.find(letter)];
}

std::string unquoted(std::string_view literal) {
    std::string bytes;
    std::string_view rest = literal.size() < 2 ? "" : literal.substr(1, literal.size() - 2);
    while (!rest.empty()) {
        const char byte = rest.front();
        rest.remove_prefix(1);
        bytes += byte == '\\' && !rest.empty() ? take_escape(rest) : byte;
    }
    return bytes;
}

std::string character_literal(char byte) {
    if (byte == '\'' || byte == '"') {
        return byte == '"' ? "'\"'" : "'\\''";
    }
    std::string literal = c_quoted({&byte, 1});
    literal.front() = literal.back() = '\'';
    return literal;
}

} // namespace quadc::lab::grammar
