// Lab 1's parse tree, which is made from the shifts and reductions of the parser of grammar/cmm.y.
#pragma once

#include "courses/nju/requirements.h"
#include "support/source.h"

#include <string>

namespace quadc::courses::nju {

/// The program must have no syntax error. Throws InputError if the text would be longer than the limit.
std::string print_tree(const Source& source, Without without);

} // namespace quadc::courses::nju
