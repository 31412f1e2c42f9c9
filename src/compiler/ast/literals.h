// Converts the lexeme of a literal to its value. The scanner has checked the form of the lexeme, but not its size.
#pragma once

#include "lang/dialect.h"
#include "support/diagnostics.h"

#include <string>

namespace quadc::ast {

/// After reporting an error, each function still gives some value.
struct LiteralReader {
    const Source& source;
    const lang::Dialect& dialect;
    Diagnostics& diagnostics;

    std::int32_t integer(Range token) const;
    float real(Range token) const;
    std::int32_t character(Range token) const;
    std::string string(Range token) const;
};

} // namespace quadc::ast
