// Koopa's rules on names, types and the flow of control: those of the course's Koopa library, and those that only a
// later step of its harness enforces.
#pragma once

#include "courses/pku/koopa/program.h"

namespace quadc::courses::pku::koopa {

/// Reports what breaks a rule. If there is no error, every member that is marked "from the checker" has been filled in,
/// except within blocks that cannot be reached.
void check(Program& program, const Source& source, Diagnostics& diagnostics);

} // namespace quadc::courses::pku::koopa
