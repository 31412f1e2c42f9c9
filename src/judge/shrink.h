// Reduces a failing case for `judge --reduce`. A smaller program is accepted if it gets the same verdict.
#pragma once

#include "judge/answers.h"

namespace quadc::judge {

/// Returns the smallest program found in that time. Throws InputError if the case cannot be reduced, as when the
/// failure cannot be repeated.
Case shrink(const Case& test, const Result& failure, const TestedCompiler& tested, Rules rules, double seconds);

/// Writes a case's program to `file`, and its input and quadc's answer beside it, so that it can be judged there.
void save_case(Case test, const Rules& rules, const std::filesystem::path& file);

} // namespace quadc::judge
