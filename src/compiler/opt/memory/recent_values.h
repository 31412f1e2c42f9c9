// A short look back from the end of a block, for the passes that treat the paths into a join one by one.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

inline bool may_write(const Quad& quad) {
    return quad.op == Op::Store || quad.op == Op::Call;
}

/// The value of the element that `access` names, if it was loaded shortly before the end of the block and nothing has
/// been written since. Otherwise no operand.
Operand recent_value(const Context& context, const Quad& access, BlockId block);

} // namespace quadc::opt
