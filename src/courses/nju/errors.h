// The errors of labs 1 and 2: the compiler's diagnostics, under the course's types A, B and 1 to 19.
#pragma once

#include "courses/nju/requirements.h"
#include "support/diagnostics.h"

#include <string>
#include <vector>

namespace quadc::courses::nju {

struct Error {
    std::string type; ///< "A", "B", or a number
    Diagnostic diagnostic;
};

/// The lexical and syntax errors, in order of place. Throws InputError if the program is nested too deep to be read.
std::vector<Error> syntax_errors(const Source& source, Without without);

/// The lexical and syntax errors or, if there are none, the semantic errors.
std::vector<Error> all_errors(const Source& source, Without without);

/// "Error type B at Line 5: text.", once for each type on each line.
std::string print_errors(const std::vector<Error>& errors, const Source& source);

} // namespace quadc::courses::nju
