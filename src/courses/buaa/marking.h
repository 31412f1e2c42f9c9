// Gives partial credit for a wrong answer in Beihang's course, and finds the source line that the mistake concerns.
#pragma once

#include "lang/dialect.h"
#include "support/source.h"

#include <string>
#include <string_view>

namespace quadc::courses::buaa {

/// The credit for an error.txt, from 0 to 1. The first error earns 60% and the others share 40%; each error that was
/// not expected costs 10%.
double credit_for_errors(std::string_view expected, std::string_view got);

/// A sentence that quotes the program where two versions of error.txt first differ. Empty if that cannot be told.
std::string place_of_wrong_error(std::string_view expected, std::string_view got, const Source& program);

/// The same for lexer.txt and parser.txt.
std::string place_of_wrong_token(std::string_view expected, std::string_view got, const Source& program,
                                 const lang::Dialect& edition);

} // namespace quadc::courses::buaa
