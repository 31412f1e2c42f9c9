// Translates irsim's code into quadruples, so that it can be checked, optimised and compiled for other targets.
#pragma once

#include "ir/module.h"
#include "support/diagnostics.h"

#include <optional>

namespace quadc::courses::nju::irsim {

/// Gives nothing after an error.
std::optional<ir::Module> read(const Source& source, Diagnostics& diagnostics);

} // namespace quadc::courses::nju::irsim
