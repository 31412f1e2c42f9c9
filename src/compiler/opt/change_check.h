// For --verify: checks that a pass has reported its changes truly, and so that the analyses which it keeps are right.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

/// Call after Context::settle, with a copy of the function from before the pass. Describes the first error, if any.
std::optional<std::string> find_stale_analysis(const Function& before, Change reported, Context& context);

/// Whether a program pass has left the module as it was.
bool is_unchanged(const Module& before, const Module& after);

} // namespace quadc::opt
