// Lets a tool see what the global allocator has decided for each function.
#pragma once

#include "codegen/machine.h"

#include <functional>

namespace quadc::codegen {

struct Allocation;

/// For each register, the one whose name it has after coalescing.
using CoalescedNames = IdVector<Register, Register>;

/// Called once the registers are assigned, and before the code is rewritten. pieces.h defines Allocation.
using AllocationObserver = std::function<void(const Allocation&, const CoalescedNames&)>;

} // namespace quadc::codegen
