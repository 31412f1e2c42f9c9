// Improvements to machine code that the quadruples' optimiser cannot make, since only selection reveals the need.
#pragma once

#include "codegen/description.h"
#include "codegen/flow.h"

namespace quadc::codegen {

/// Gives each path its own copy of a short returning block, and turns a call whose result is just returned into a
/// TailCall. Blocks may become unreachable.
void simplify_exits(Function& function, const Description& machine);

/// Before allocation: removes instructions whose only effect is a virtual register that nothing reads.
void remove_unused_results(Function& function);

/// Before allocation: moves constants and other invariants out of loops, and computes each value once.
/// Where registers then run short, the allocator makes a constant again near its use.
void hoist_and_share(Function& function, const Flow& flow);

/// Before allocation: computes a value just before it is moved, where that may let the move be coalesced.
void sink_to_moves(Function& function, const Flow& flow);

/// After allocation: removes what puts in a register the value that it has already, or one that nothing will read.
void optimise_peepholes(Function& function, const Flow& flow);

/// After allocation: keeps the busiest integer spills in float registers that nothing else uses.
void spill_to_float_registers(Function& function, const Description& machine);

} // namespace quadc::codegen
