// Reduces a failing case with no script: a program is interesting while the compiler fails on it in the same way.
#pragma once

#include "judge/answers.h"

namespace quadc::judge {

/// The smallest program found within so many seconds. Throws InputError if the case cannot be reduced, as when the
/// failure does not come again.
Case shrink(const Case& test, const Result& failure, const TestedCompiler& tested, Rules rules, double seconds);

/// Writes a case's program to `file`, and its input and quadc's answer beside it, so that it can be judged there.
void save_case(Case test, const Rules& rules, const std::filesystem::path& file);

} // namespace quadc::judge
