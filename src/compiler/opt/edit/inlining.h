// Puts a copy of a function's body in the place of a call.
#pragma once

#include "opt/vocabulary.h"

namespace quadc::opt {

/// The call is the quadruple at `index`; those before it keep their places. `callee` must not be `caller` itself.
void inline_call(Function& caller, BlockId block, std::size_t index, const Function& callee);

/// The elements in a function's frame.
std::int64_t frame_size_of(const Function& function);

} // namespace quadc::opt
