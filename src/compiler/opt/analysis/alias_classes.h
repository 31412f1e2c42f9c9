// Hands what alias analysis knows about whole objects to the back end.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

/// Fills in Quad::alias_classes for each load and store. No pass may follow, since the classes mean something only
/// within the function as it now is.
void assign_alias_classes(Context& context);

} // namespace quadc::opt
