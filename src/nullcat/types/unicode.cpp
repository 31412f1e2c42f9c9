// Converts text to the JVM's encodings.
#include "nullcat/types/unicode.h"

#include "support/text.h"

#include <fmt/format.h>

namespace quadc::nullcat {

std::optional<std::u16string> to_utf16(std::string_view text) {
    std::u16string units;
    while (!text.empty()) {
        const std::optional<CodePoint> next = first_code_point(text);
        if (!next) {
            return std::nullopt;
        }
        if (next->value < 0x10000) {
            units += static_cast<char16_t>(next->value);
        } else {
            const char32_t excess = next->value - 0x10000;
            units += {static_cast<char16_t>(0xD800 | excess >> 10), static_cast<char16_t>(0xDC00 | (excess & 0x3FF))};
        }
        text.remove_prefix(next->length);
    }
    return units;
}

std::string to_modified_utf8(std::u16string_view text) {
    const auto continuation = [](int bits) { return static_cast<char>(0x80 | (bits & 0x3F)); };
    std::string bytes;
    for (const char16_t unit : text) {
        if (unit != 0 && unit < 0x80) {
            bytes += static_cast<char>(unit);
        } else if (unit < 0x800) {
            bytes += {static_cast<char>(0xC0 | unit >> 6), continuation(unit)};
        } else {
            bytes += {static_cast<char>(0xE0 | unit >> 12), continuation(unit >> 6), continuation(unit)};
        }
    }
    return bytes;
}

std::string java_quoted(std::string_view modified_utf8) {
    constexpr std::u16string_view escaped = u"\t\n\r\"\\";
    constexpr std::string_view letters = "tnr\"\\";
    std::string text = "\"";
    for (std::size_t at = 0; at < modified_utf8.size();) {
        const auto first = static_cast<unsigned char>(modified_utf8[at++]);
        unsigned unit = first < 0x80 ? first : first < 0xE0 ? first & 0x1F : first & 0x0F;
        for (; at < modified_utf8.size() && !starts_character(modified_utf8[at]); ++at) {
            unit = unit << 6 | (modified_utf8[at] & 0x3F);
        }
        if (const std::size_t index = escaped.find(static_cast<char16_t>(unit)); index != std::u16string_view::npos) {
            text += {'\\', letters[index]};
        } else {
            text +=
                unit >= ' ' && unit <= '~' ? std::string(1, static_cast<char>(unit)) : fmt::format("\\u{:04X}", unit);
        }
    }
    return text + '"';
}

} // namespace quadc::nullcat
