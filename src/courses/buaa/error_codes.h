// The letters by which Beihang's course names errors, and the lines of error.txt.
#pragma once

#include "lang/dialect.h"
#include "support/diagnostics.h"

#include <string>

namespace quadc::courses::buaa {

/// Whether it is an error for which that edition has no letter.
bool lacks_code(const Diagnostic& diagnostic, const lang::Dialect& edition);

/// The text of error.txt, which has at most one error for a line.
std::string error_lines(const Diagnostics& diagnostics, const Source& source, const lang::Dialect& edition);

} // namespace quadc::courses::buaa
