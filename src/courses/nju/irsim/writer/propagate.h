// Copy propagation within extended basic blocks (Dragon book, section 9.1.5).
#pragma once

#include "courses/nju/irsim/writer/procedure.h"

namespace quadc::courses::nju::irsim::writer {

/// Replaces each temporary by the constant, address, temporary or `*p` that it is known to equal, and folds constants.
void propagate_copies(Procedure& procedure);

} // namespace quadc::courses::nju::irsim::writer
