// Just enough of C's lexical rules to step over the code in a .y or .l file, and to read an action word by word.
#pragma once

#include "support/text.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::lab::grammar {

constexpr std::size_t not_found = std::string_view::npos;

constexpr bool is_letter(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_';
}

constexpr bool is_word_character(char byte) {
    return is_letter(byte) || is_digit(byte);
}

/// Each of these takes the place where something begins, and returns the place just after it.
std::size_t end_of_line(std::string_view text, std::size_t at);      ///< stops at the newline
std::size_t end_of_directive(std::string_view code, std::size_t at); ///< backslashes may join its lines
std::size_t end_of_word(std::string_view text, std::size_t at, std::string_view also_allowed = "");
std::size_t end_of_quoted(std::string_view text, std::size_t at);  ///< an unclosed literal ends with its line
std::size_t end_of_comment(std::string_view text, std::size_t at); ///< `at` if none begins; not_found if unclosed
std::size_t end_of_block(std::string_view text, std::size_t at);   ///< from a '{'; not_found if unclosed

/// Names, numbers, literals, "::", "->" and single characters, as views of the code. Comments are left out.
using Words = std::vector<std::string_view>;
Words c_words(std::string_view code);

/// The word at this place, or an empty one past the end.
std::string_view word_at(const Words& words, std::size_t at);

bool has_word(std::string_view code, std::string_view word);

constexpr bool is_opening_bracket(std::string_view word) {
    return word == "(" || word == "[" || word == "{";
}

/// The place of the bracket that closes the one at `open`, or the number of words.
std::size_t closing_bracket(const Words& words, std::size_t open);

/// The words from `begin` up to `end`.
Words slice(const Words& words, std::size_t begin, std::size_t end);

/// Reads the escape that follows a backslash, and removes it from `rest`, which must not be empty.
char take_escape(std::string_view& rest);

constexpr bool is_quoted(std::string_view text) {
    return text.starts_with('"') || text.starts_with('\'');
}

/// The bytes that a C string or character literal stands for.
std::string unquoted(std::string_view literal);

/// A byte as a C character literal.
std::string character_literal(char byte);

} // namespace quadc::lab::grammar
