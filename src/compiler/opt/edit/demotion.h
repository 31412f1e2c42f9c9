// Moves variables from temporaries into the activation record, where they need no phis.
#pragma once

#include "opt/vocabulary.h"

namespace quadc::opt {

/// Gives each variable a local object. Every use becomes a load and every assignment a store, through a new temporary
/// with one assignment. The object starts as zero, or as the argument for a parameter. The function must be arranged.
void demote_to_memory(Function& function, std::span<const TempId> variables);

} // namespace quadc::opt
