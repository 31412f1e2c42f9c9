// Reads the text that printer.h writes, or that a person writes, through grammar/quads.l and quads.y.
#pragma once

#include "ir/module.h"
#include "support/diagnostics.h"

namespace quadc::ir {

/// A module that the verifier accepts, or nothing and at least one error. Positions are offsets in `source`.
std::optional<Module> read(const Source& source, Diagnostics& diagnostics);

} // namespace quadc::ir
