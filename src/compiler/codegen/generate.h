// The middle stage of the back end, which is the same for every target.
#pragma once

#include "codegen/allocation/observer.h"
#include "codegen/program.h"

namespace quadc::codegen {

/// Replaces the virtual registers with physical ones, and gives each function its activation record. From level 1 it
/// also improves the code, before allocation and after it. With `verify`, a wrong allocation throws InternalError.
MachineProgram allocate_registers(MachineProgram program, bool verify, const AllocationObserver& observer = {});

} // namespace quadc::codegen
