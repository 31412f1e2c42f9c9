// In C-- a block's declarations must all come before its statements. This rewrites a finished program so that they do.
#pragma once

#include "judge/generate/program.h"

namespace quadc::judge::generate {

/// A late declaration moves to the top of its block, and its initialiser stays behind as an assignment. One that hides
/// an outer name cannot move, so it starts an inner block instead.
void move_declarations_first(Program& program);

} // namespace quadc::judge::generate
