// Small services on text: making it safe to show, measuring it, and finding the word that a user probably meant.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc {

/// False for the second and later bytes of a UTF-8 character.
constexpr bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

struct CodePoint {
    char32_t value;
    std::size_t length; ///< in bytes
};

/// The character at the start of non-empty text, if that is well-formed UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);

/// The text as one line of valid UTF-8: a tab becomes four spaces, and any other control or stray byte a '?'.
std::string printable(std::string_view text);

/// The terminal columns that valid UTF-8 takes. A Chinese character takes two.
std::size_t display_width(std::string_view text);

/// The text in double quotes, with C's escapes for everything but printable ASCII.
std::string c_quoted(std::string_view text);

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// The candidate with the least edit distance from `word`, if it is near enough to be a typing mistake.
std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates);

/// "; did you mean 'x'?", or nothing where no candidate is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

/// What a scanner should say of text that begins with no token, such as "full-width '；'; type ';' instead".
struct StrayCharacter {
    std::size_t length; ///< in bytes
    std::string description;
    char look_alike = 0; ///< the ASCII character that was probably meant
};
StrayCharacter describe_stray(std::string_view text);

} // namespace quadc
