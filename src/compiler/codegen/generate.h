// The middle stage of the back end, which is the same for every target.
#pragma once

#include "codegen/allocation/observer.h"
#include "codegen/description.h"

#include <optional>
#include <string>

namespace quadc::codegen {

/// Replaces the virtual registers with physical ones, and gives each function its activation record.
class RegisterAllocator {
public:
    /// With `verify`, a wrong allocation throws InternalError. The module and the machine must outlive the allocator.
    RegisterAllocator(const ir::Module& module, const Description& machine, int level, bool verify,
                      AllocationObserver observer = {});

    /// From level 1 it also improves the code, before allocation and after it. A call to a function that has already
    /// been allocated then clobbers only the registers which that function really writes.
    Function allocate(Function function);

private:
    using FlawFinder = std::optional<std::string>(const Function& before, const Function& after);

    void allocate_at_level_0(Function& function) const;
    void improve_and_allocate(Function& function);
    void narrow_clobbers(Function& function) const;
    void run_and_check(Function& function, FlawFinder& find_flaw, const std::function<void()>& step) const;

    const ir::Module& module_;
    const Description& machine_;
    const int level_;
    const bool verify_;
    const bool is_scheduling_;
    const AllocationObserver observer_;
    IdVector<ir::FunctionId, RegisterSet> clobbers_;
};

} // namespace quadc::codegen
