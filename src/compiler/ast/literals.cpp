// Reads numbers, characters and strings by the rules of C, as far as the dialect allows them.
#include "ast/literals.h"

#include "ast/messages.h"
#include "support/text.h"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <utility>

namespace quadc::ast {
namespace {

using lang::Feature;

/// Takes from `rest` the escape that followed a backslash. Gives nothing if there is no such escape.
std::optional<char> take_escape(std::string_view& rest) {
    constexpr std::string_view letters = "abtnvfr\"'\\?";
    constexpr std::string_view meanings = "\a\b\t\n\v\f\r\"'\\?";
    if (const std::size_t found = letters.find(rest.front()); found != std::string_view::npos) {
        rest.remove_prefix(1);
        return meanings[found];
    }
    const bool is_hexadecimal = rest.front() == 'x';
    const std::string_view digits = is_hexadecimal ? rest.substr(1, 2) : rest.substr(0, 3);
    unsigned char code = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), code, is_hexadecimal ? 16 : 8);
    if (error != std::errc()) {
        return std::nullopt;
    }
    rest.remove_prefix(end - rest.data());
    return static_cast<char>(code);
}

std::string without_doubling(std::string_view written, char quote) {
    std::string text;
    while (!written.empty()) {
        text += written.front();
        written.remove_prefix(written.size() > 1 && written[0] == quote && written[1] == quote ? 2 : 1);
    }
    return text;
}

} // namespace

std::int32_t LiteralReader::integer(Range token) const {
    std::string_view digits = source.text(token);
    int base = 10;
    if (digits.size() > 1 && digits.front() == '0' && !dialect.allows(Feature::LeadingZeros)) {
        if (!dialect.allows(Feature::OtherBases)) {
            diagnostics.error(token, messages::only_decimal, dialect.name);
            return 0;
        }
        base = digits[1] == 'x' || digits[1] == 'X' ? 16 : 8;
        digits.remove_prefix(base == 16 ? 2 : 1);
    }
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
    if (end != digits.end()) {
        diagnostics.error(token, messages::bad_octal, *end);
    } else if (error != std::errc() || (value > INT32_MAX && !dialect.allows(Feature::WrappingLiterals))) {
        diagnostics.error(token, messages::integer_too_large, with_article(dialect.type_names.integer));
        return 1;
    }
    return static_cast<std::int32_t>(value);
}

float LiteralReader::real(Range token) const {
    const float value = std::strtof(std::string(source.text(token)).c_str(), nullptr);
    if (!dialect.allows(Feature::Floats)) {
        diagnostics.error(token, messages::no_floats, dialect.name);
    } else if (std::isinf(value)) {
        diagnostics.error(token, messages::float_too_large, with_article(dialect.type_names.real));
        return 0;
    }
    return value;
}

std::int32_t LiteralReader::character(Range token) const {
    const std::string text = string(token);
    if (!dialect.allows(Feature::Characters)) {
        diagnostics.error(token, messages::no_characters, dialect.name);
    } else if (text.size() != 1) {
        diagnostics.error(token, messages::not_one_character);
    }
    return static_cast<unsigned char>(text[0]);
}

std::string LiteralReader::string(Range token) const {
    std::string_view rest = source.text(token).substr(1);
    rest.remove_suffix(rest.empty() ? 0 : 1);
    if (dialect.demands(lang::Rule::DoubledQuotes)) {
        return without_doubling(rest, source.text(token).front());
    }
    std::string text;
    bool is_faulty = false;
    while (!rest.empty()) {
        const char byte = rest.front();
        rest.remove_prefix(1);
        const std::optional<char> meant = byte == '\\' && !rest.empty() ? take_escape(rest) : byte;
        if (!meant && !std::exchange(is_faulty, true)) {
            const auto after = static_cast<Offset>(rest.data() - source.text().data());
            diagnostics.error({after - 1, after + 1}, messages::unknown_escape, printable(rest.substr(0, 1)));
        }
        text += meant.value_or(byte);
    }
    return text;
}

} // namespace quadc::ast
