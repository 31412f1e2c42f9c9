// Tells whether a barrier may run between two points of a function. A barrier is a call that code must not move across,
// such as a timer call.
//
// Each point gets a number, as if every barrier assigned one variable and the function were in SSA form. If one point
// dominates another and both have the same number, no barrier runs between them.
#pragma once

#include "opt/context.h"

#include <functional>

namespace quadc::opt {

class Barriers {
public:
    /// `is_barrier` sees the summary of each function that is called.
    Barriers(const Context& context, const std::function<bool(const Summary&)>& is_barrier);

    int at_start(BlockId block) const { return at_start_.empty() ? 0 : at_start_[block]; }
    int at_end(BlockId block) const { return at_end_.empty() ? 0 : at_end_[block]; }
    int at_definition(TempId temp) const { return at_definition_.empty() ? 0 : at_definition_[temp]; }

private:
    IdVector<BlockId, int> at_start_; ///< all three are empty if there is no barrier
    IdVector<BlockId, int> at_end_;
    IdVector<TempId, int> at_definition_;
};

} // namespace quadc::opt
