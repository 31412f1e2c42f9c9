// Refuses a grammar whose LR(0) automaton is far too large, before Bison spends a long time on it.
#pragma once

#include "lab/bison/bison_file.h"

namespace quadc::lab::grammar {

/// The number of states can be exponential in the size of the grammar. Those of real languages have a few thousand.
constexpr std::size_t most_lr0_states = 20'000;

/// Throws InputError past the limit.
void check_automaton_size(const BisonFile& file, const std::string& name);

} // namespace quadc::lab::grammar
