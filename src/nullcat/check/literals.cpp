// Reads the values of NullCat's literals.
#include "nullcat/check/literals.h"

#include "nullcat/messages.h"
#include "nullcat/types/unicode.h"
#include "support/text.h"

#include <charconv>
#include <cmath>
#include <cstdlib>

namespace quadc::nullcat {
namespace {

/// Reads at most `most` digits from the front of the text, and gives nothing if there are fewer than `least`.
std::optional<char16_t> take_digits(std::string_view& text, int base, std::size_t least, std::size_t most) {
    unsigned value = 0;
    const char* end = std::from_chars(text.data(), text.data() + std::min(most, text.size()), value, base).ptr;
    const auto count = static_cast<std::size_t>(end - text.data());
    text.remove_prefix(count);
    return count >= least ? std::optional(static_cast<char16_t>(value)) : std::nullopt;
}

/// Reads one of Java's escapes from the text after a backslash.
std::optional<char16_t> take_escape(std::string_view& text) {
    constexpr std::string_view letters = "btnfrs\"'\\";
    constexpr std::u16string_view meanings = u"\b\t\n\f\r \"'\\";
    const char first = text.front();
    if (first >= '0' && first <= '7') {
        return take_digits(text, 8, 1, first <= '3' ? 3 : 2);
    }
    text.remove_prefix(1);
    if (first == 'u') {
        text.remove_prefix(std::min(text.find_first_not_of('u'), text.size()));
        return take_digits(text, 16, 4, 4);
    }
    const std::size_t index = letters.find(first);
    return index == std::string_view::npos ? std::nullopt : std::optional(meanings[index]);
}

std::optional<std::u16string> unquoted(FileScope& file, Range range) {
    const Offset end = range.end - 1;
    std::string_view rest = file.source().text({range.begin + 1, end});
    std::u16string units;
    while (true) {
        const std::string_view plain = rest.substr(0, rest.find('\\'));
        const std::optional<std::u16string> decoded = to_utf16(plain);
        if (!decoded) {
            file.diagnostics().error(range, messages::not_utf8);
            return std::nullopt;
        }
        units += *decoded;
        if (plain.size() == rest.size()) {
            return units;
        }
        rest.remove_prefix(plain.size() + 1);
        const Offset backslash = end - static_cast<Offset>(rest.size()) - 1;
        const std::optional<char16_t> escaped = take_escape(rest);
        if (!escaped) {
            const Range place{backslash, end - static_cast<Offset>(rest.size())};
            file.diagnostics().error(place, messages::unknown_escape, printable(file.source().text(place)));
            return std::nullopt;
        }
        units += *escaped;
    }
}

const Expr* quoted_literal(FileScope& file, Factory& make, Range range, bool is_string) {
    std::optional<std::u16string> units = unquoted(file, range);
    if (!units) {
        return make.error(range);
    }
    if (is_string ? to_modified_utf8(*units).size() > UINT16_MAX : units->size() != 1) {
        file.diagnostics().error(range, is_string ? messages::string_too_long : messages::not_one_character);
        return make.error(range);
    }
    return is_string ? make.string(std::move(*units), range) : make.integer(TypeKind::Char, units->front(), range);
}

const Expr* whole_literal(FileScope& file, Factory& make, Range range, TypeKind kind, bool is_negated) {
    const std::string_view digits = file.source().text(range);
    const std::uint64_t largest = kind == TypeKind::Int ? INT32_MAX : INT64_MAX;
    std::uint64_t magnitude = 0;
    const std::errc fault = std::from_chars(digits.data(), digits.data() + digits.size(), magnitude).ec;
    if (fault != std::errc() || magnitude > largest + (is_negated ? 1 : 0)) {
        file.diagnostics().error(range, kind == TypeKind::Int ? messages::int_out_of_range : messages::out_of_range,
                                 "Long");
        return make.error(range);
    }
    return make.integer(kind, static_cast<std::int64_t>(is_negated ? 0 - magnitude : magnitude), range);
}

const Expr* double_literal(FileScope& file, Factory& make, Range range) {
    const std::string spelling(file.source().text(range));
    const double value = std::strtod(spelling.c_str(), nullptr);
    const bool is_meant_as_zero = spelling.find_first_of("123456789") >= spelling.find_first_of("eE");
    if (std::isinf(value) || (value == 0 && !is_meant_as_zero)) {
        file.diagnostics().error(range, messages::out_of_range, "Double");
        return make.error(range);
    }
    return make.real(TypeKind::Double, value, range);
}

} // namespace

const Expr* check_literal(FileScope& file, Factory& make, NodeId node, bool is_negated) {
    const Range range = file.tree().range(node);
    switch (file.tree().kind(node)) {
    case NodeKind::IntLiteral: return whole_literal(file, make, range, TypeKind::Int, is_negated);
    case NodeKind::LongLiteral: return whole_literal(file, make, range, TypeKind::Long, is_negated);
    case NodeKind::DoubleLiteral: return double_literal(file, make, range);
    case NodeKind::CharLiteral: return quoted_literal(file, make, range, false);
    case NodeKind::StringLiteral: return quoted_literal(file, make, range, true);
    case NodeKind::BooleanLiteral:
        return make.integer(TypeKind::Boolean, file.tree().word(node) == "true" ? 1 : 0, range);
    default: return make.integer(TypeKind::Null, 0, range);
    }
}

} // namespace quadc::nullcat
