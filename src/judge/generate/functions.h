// Writes a whole random program: its globals, functions of several kinds, and a `main` that calls them and shows
// what they leave behind.
#pragma once

#include "judge/generate/program.h"
#include "judge/generate/random.h"

namespace quadc::judge::generate {

/// Fills an empty program with about `size` statements.
void write_program(Program& program, Random& random, int size);

} // namespace quadc::judge::generate
