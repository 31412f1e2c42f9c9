// Guesses whether a back end that vectorises loops will take a loop. It only guides costs: the back end has its own
// conditions for legality.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

/// Branches inside the loop are taken to become choices.
bool suits_vectors(Context& context, const Loop& loop);

} // namespace quadc::opt
