// Register allocation: the two allocators, and the checker that validates their results.
//
// Each allocator replaces the virtual registers with physical ones. It keeps every instruction in its place, though a
// Move or a repeatable one may change its kind, and marks those that it adds as inserted.
#pragma once

#include "codegen/allocation/observer.h"
#include "codegen/description.h"
#include "codegen/flow.h"

#include <optional>
#include <string>

namespace quadc::codegen {

/// The textbook's simple code generator: variables live in the frame, and a temporary is kept in a register only
/// within its block.
void allocate_locally(Function& function, const Description& machine);

/// Gives one name to the two sides of each Move whose ranges do not overlap, the most frequent first, and turns the
/// Move into Nothing. This comes before global allocation.
CoalescedNames coalesce(Function& function, const Flow& flow);

/// Allocation over the whole function, which must have no critical edges: live ranges, assignment by priority with
/// eviction and splitting, and then the moves that join the pieces. The observer is given the names.
void allocate_globally(Function& function, const Flow& flow, const Description& machine,
                       const AllocationObserver& observer = {}, const CoalescedNames& names = {});

/// Says what is wrong if `after` does not compute what `before` does. It shares no analysis with the allocators but
/// the flow graph.
std::optional<std::string> find_allocation_flaw(const Function& before, const Function& after);

/// The same for `coalesce`, which leaves the registers virtual.
std::optional<std::string> find_coalescing_flaw(const Function& before, const Function& after);

} // namespace quadc::codegen
