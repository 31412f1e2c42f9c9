// Source files are read as bytes, so nothing here assumes that its input is valid UTF-8.
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace quadc {
namespace {

bool is_control(char32_t value) {
    return value < 0x20 || (value >= 0x7F && value < 0xA0);
}

/// Levenshtein's distance, with a swap of two neighbours counted as one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> two_above(to.size() + 1);
    std::vector<std::size_t> above(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

/// Characters that Chinese input methods and word processors put in place of ASCII.
struct LookAlike {
    char32_t typed;
    char meant;
    std::string_view name;
};

constexpr std::array look_alikes{
    LookAlike{0x00A0, ' ', "non-breaking space"},
    LookAlike{0x2013, '-', "en dash"},
    LookAlike{0x2014, '-', "em dash"},
    LookAlike{0x2018, '\'', "curly quote"},
    LookAlike{0x2019, '\'', "curly quote"},
    LookAlike{0x201C, '"', "curly quote"},
    LookAlike{0x201D, '"', "curly quote"},
    LookAlike{0x2212, '-', "Unicode minus sign"},
    LookAlike{0x3000, ' ', "full-width space"},
    LookAlike{0x3001, ',', "full-width"},
    LookAlike{0x3002, '.', "full-width"},
    LookAlike{0x3010, '[', "full-width"},
    LookAlike{0x3011, ']', "full-width"},
};

std::optional<LookAlike> find_look_alike(char32_t typed) {
    constexpr char32_t full_width_shift = 0xFF01 - '!';
    if (typed >= '!' + full_width_shift && typed <= '~' + full_width_shift) {
        return LookAlike{typed, static_cast<char>(typed - full_width_shift), "full-width"};
    }
    const auto* found = std::ranges::find(look_alikes, typed, &LookAlike::typed);
    return found == look_alikes.end() ? std::nullopt : std::optional(*found);
}

} // namespace

std::optional<CodePoint> first_code_point(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return CodePoint{lead, 1};
    }
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
        return std::nullopt;
    }
    char32_t value = lead & (0x7F >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if (starts_character(byte)) {
            return std::nullopt;
        }
        value = value << 6 | (byte & 0x3F);
    }
    constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < least_of_length[length] || value > 0x10FFFF || is_surrogate) {
        return std::nullopt;
    }
    return CodePoint{value, length};
}

std::string printable(std::string_view text) {
    std::string out;
    out.reserve(text.size());
    while (!text.empty()) {
        const std::optional<CodePoint> next = first_code_point(text);
        const std::size_t length = next ? next->length : 1;
        if (next && !is_control(next->value)) {
            out += text.substr(0, length);
        } else {
            out += text.front() == '\t' ? "    " : "?";
        }
        text.remove_prefix(length);
    }
    return out;
}

std::size_t display_width(std::string_view text) {
    // fmt pads to a width in columns, so what it does not add is the text's own width.
    const std::size_t field = 2 * text.size() + 1;
    return field - (fmt::formatted_size("{:<{}}", text, field) - text.size());
}

std::string c_quoted(std::string_view text) {
    std::string out = "\"";
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') {
            out += {'\\', byte};
        } else if (byte == '\n') {
            out += "\\n";
        } else if (byte < ' ' || byte > '~') {
            out += fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        } else {
            out += byte;
        }
    }
    return out + '"';
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::ranges::find_if_not(text, is_blank) - text.begin());
    text.remove_suffix(std::find_if_not(text.rbegin(), text.rend(), is_blank) - text.rbegin());
    return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& byte : lower) {
        byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
    }
    return lower;
}

bool is_listed(std::string_view list, std::string_view word) {
    return std::ranges::count(split(list, ' '), word) > 0;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string with_article(std::string_view noun) {
    return fmt::format("{} {}", noun.find_first_of("aeiouAEIOU") == 0 ? "an" : "a", noun);
}

std::string joined_with_or(std::span<const std::string> choices) {
    std::string text;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        text += index == 0 ? "" : index + 1 == choices.size() ? " or " : ", ";
        text += choices[index];
    }
    return text;
}

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_word = 64; // the distance takes quadratic time
    std::optional<std::string_view> best;
    std::size_t too_far = (word.size() + 1) / 3 + 1;
    for (const std::string_view candidate : candidates) {
        if (word.size() > longest_word || candidate.size() > longest_word) {
            continue;
        }
        if (const std::size_t distance = edit_distance(word, candidate); distance < too_far) {
            too_far = distance;
            best = candidate;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
    const std::optional<std::string_view> meant = nearest(word, candidates);
    return meant ? fmt::format("; did you mean '{}'?", *meant) : "";
}

StrayCharacter describe_stray(std::string_view text) {
    const std::optional<CodePoint> stray = first_code_point(text);
    if (text.front() == '\0') {
        return {1, "zero byte; if the file is saved as UTF-16, save it as UTF-8"};
    }
    if (!stray) {
        return {1, fmt::format("byte 0x{:02X}, which is not ASCII or UTF-8; is it full-width punctuation saved as GBK?",
                               static_cast<unsigned char>(text.front()))};
    }
    const auto number = static_cast<std::uint32_t>(stray->value);
    const std::string_view spelling = text.substr(0, stray->length);
    if (is_control(stray->value)) {
        return {stray->length, fmt::format("control character U+{:04X}", number)};
    }
    if (const std::optional<LookAlike> similar = find_look_alike(stray->value)) {
        return {stray->length,
                fmt::format("{} '{}'; type the ASCII '{}' instead", similar->name, spelling, similar->meant),
                similar->meant};
    }
    return {stray->length, stray->length == 1 ? fmt::format("character '{}'", spelling)
                                              : fmt::format("character '{}' (U+{:04X})", spelling, number)};
}

} // namespace quadc
