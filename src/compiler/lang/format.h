// Cuts the format of `printf` or `putf` into plain text and conversions.
#pragma once

#include "lang/dialect.h"

#include <string>
#include <string_view>
#include <vector>

namespace quadc::lang {

struct FormatPiece {
    enum class Kind : std::uint8_t { Text, Decimal, Character, String, Fixed, Hexadecimal, Unsupported };

    Kind kind;
    std::string text;  ///< to print, or a conversion as it is written
    int precision = 6; ///< of Fixed
};

/// As in C, a format ends at its first zero byte. No two pieces of text are neighbours.
std::vector<FormatPiece> split_format(std::string_view format, const Dialect& dialect);

} // namespace quadc::lang
