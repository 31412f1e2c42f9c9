// Gives a finished program the names that compilers get wrong: those that look like a label, a mnemonic, a register, a
// keyword or a library function, and the same name in several functions.
#pragma once

#include "judge/generate/program.h"
#include "judge/generate/random.h"

namespace quadc::judge::generate {

/// Renames some of the functions and variables. No name comes to hide another that it did not hide before.
void choose_odd_names(Program& program, Random random);

} // namespace quadc::judge::generate
