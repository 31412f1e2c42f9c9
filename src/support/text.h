// Small functions on text: making it safe to show, measuring it, and finding the word that a user probably meant.
#pragma once

#include <charconv>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc {

constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

constexpr bool is_blank(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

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

/// Changes only ASCII letters.
std::string lower_case(std::string_view text);

/// Whether the word is in a list that has a space between its words.
bool is_listed(std::string_view list, std::string_view word);

/// "1 rule", "2 rules"
std::string counted(std::size_t count, std::string_view noun);

/// "a float", "an int"
std::string with_article(std::string_view noun);

/// "a, b or c"
std::string joined_with_or(std::span<const std::string> choices);

/// The number that is the whole of the text, if it fits in the type. An integer may be given a base.
template <typename Number, typename... Base>
std::optional<Number> number_in(std::string_view text, Base... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// The text of each item, with the separator between them.
template <typename Items, typename TextOf>
std::string joined(const Items& items, std::string_view separator, TextOf text_of) {
    std::string text;
    std::string_view before;
    for (const auto& item : items) {
        text.append(before).append(std::invoke(text_of, item));
        before = separator;
    }
    return text;
}

/// A view of each item's name.
template <typename Items, typename NameOf>
std::vector<std::string_view> names_of(const Items& items, NameOf name_of) {
    std::vector<std::string_view> names;
    names.reserve(std::size(items));
    for (const auto& item : items) {
        names.emplace_back(std::invoke(name_of, item));
    }
    return names;
}

template <typename Map>
std::vector<std::string_view> keys_of(const Map& map) {
    return names_of(map, &Map::value_type::first);
}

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
