// Division that rounds down, for the targets whose own division rounds toward zero.
#pragma once

#include "ir/module.h"

namespace quadc::ir {

/// Replaces each FloorDiv by a Div and a correction.
void expand_floor_divisions(Module& module);

} // namespace quadc::ir
