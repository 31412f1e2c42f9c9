// The BUAA course knows %d, and %c where it has characters; any other % is text. Elsewhere a format is read as C's.
#include "lang/format.h"

#include <algorithm>
#include <cctype>
#include <optional>

namespace quadc::lang {
namespace {

using Piece = FormatPiece::Kind;

std::optional<FormatPiece> course_conversion(std::string_view rest, const Dialect& dialect) {
    if (rest.starts_with("%d")) {
        return FormatPiece{Piece::Decimal, "%d"};
    }
    if (rest.starts_with("%c") && dialect.allows(Feature::Characters)) {
        return FormatPiece{Piece::Character, "%c"};
    }
    return std::nullopt;
}

/// A % that no letter follows, as in "100%\n", means nothing in C and is text here.
std::optional<FormatPiece> c_conversion(std::string_view rest) {
    constexpr std::size_t longest = 12;
    const std::size_t letter = rest.substr(0, longest).find_first_not_of("0123456789.+-#*", 1);
    if (letter == std::string_view::npos || std::isalpha(static_cast<unsigned char>(rest[letter])) == 0) {
        return std::nullopt;
    }
    const std::string text(rest.substr(0, letter + 1));
    if (text == "%d" || text == "%i") {
        return FormatPiece{Piece::Decimal, text};
    }
    if (text == "%c") {
        return FormatPiece{Piece::Character, text};
    }
    if (text == "%a") {
        return FormatPiece{Piece::Hexadecimal, text};
    }
    if (text == "%f") {
        return FormatPiece{Piece::Fixed, text};
    }
    if (text.size() == 4 && text[1] == '.' && std::isdigit(text[2]) != 0 && text[3] == 'f') {
        return FormatPiece{Piece::Fixed, text, text[2] - '0'};
    }
    return FormatPiece{Piece::Unsupported, text};
}

std::optional<FormatPiece> conversion_at(std::string_view rest, const Dialect& dialect) {
    if (rest.starts_with("%s") && dialect.allows(Feature::StringFormats)) {
        return FormatPiece{Piece::String, "%s"};
    }
    return dialect.demands(Rule::CourseFormats) ? course_conversion(rest, dialect) : c_conversion(rest);
}

} // namespace

std::vector<FormatPiece> split_format(std::string_view format, const Dialect& dialect) {
    const bool is_course = dialect.demands(Rule::CourseFormats);
    std::vector<FormatPiece> pieces;
    std::string_view rest = format.substr(0, format.find('\0'));
    while (!rest.empty()) {
        if (rest.front() == '%') {
            if (const std::optional<FormatPiece> conversion = conversion_at(rest, dialect)) {
                rest.remove_prefix(pieces.emplace_back(*conversion).text.size());
                continue;
            }
        }
        if (pieces.empty() || pieces.back().kind != Piece::Text) {
            pieces.push_back({Piece::Text, ""});
        }
        pieces.back().text += rest.front();
        rest.remove_prefix(!is_course && rest.starts_with("%%") ? 2 : 1);
    }
    return pieces;
}

} // namespace quadc::lang
