// Termination analysis for functions. The side-effect analysis assumes that any loop or recursion may not end; this
// analysis corrects that where it can find a proof.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

/// Clears `may_not_return` in the function's summary if all its loops are finite, its calls to itself are well-founded,
/// and the other functions that it calls are already known to return. So callees should be given before their callers.
void try_to_prove_return(Context& context);

} // namespace quadc::opt
