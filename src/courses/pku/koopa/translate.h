// Translates Koopa into quadruples.
#pragma once

#include "courses/pku/koopa/program.h"
#include "ir/module.h"

namespace quadc::courses::pku::koopa {

/// The program must have been checked without an error. Each quadruple has the position of its instruction.
ir::Module translate(const Program& program, const Source& source);

} // namespace quadc::courses::pku::koopa
