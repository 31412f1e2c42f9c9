// Machine-dependent optimisations: those that the quadruples' optimiser cannot make, because the need for them appears
// only in instruction selection or register allocation. Each file states when its rewrite is legal.
#pragma once

#include "codegen/description.h"
#include "codegen/flow.h"

namespace quadc::codegen {

/// Gives each path its own copy of a short returning block, and turns a call whose result is just returned into a
/// TailCall. Blocks may become unreachable.
void simplify_exits(Function& function, const Description& machine);

/// Before allocation: removes instructions whose only effect is a virtual register that nothing reads.
void remove_unused_results(Function& function);

/// Before allocation: moves invariants out of loops, and removes common subexpressions.
/// Where registers then run short, the allocator rematerialises a constant near its use.
void hoist_and_share(Function& function, const Flow& flow);

/// Before allocation: computes a value just before it is moved, where that may let the move be coalesced.
void sink_to_moves(Function& function, const Flow& flow);

/// After allocation: removes redundant loads and moves, and instructions whose results are not live.
void optimise_peepholes(Function& function, const Flow& flow);

/// After allocation: steps a loop's pointer before its last stores, so that the branch need not wait for it.
void step_pointers_early(Function& function, const Description& machine);

/// After allocation: keeps the busiest integer spills in float registers that nothing else uses.
void spill_to_float_registers(Function& function, const Description& machine);

} // namespace quadc::codegen
