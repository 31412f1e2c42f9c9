// The steps between instruction selection and emission, in order. From level 1, callees are allocated before their
// callers, so that a caller knows which registers each call really clobbers (interprocedural register allocation).
#include "codegen/generate.h"

#include "codegen/allocation/allocation.h"
#include "codegen/frame.h"
#include "codegen/improve/improve.h"
#include "codegen/layout.h"
#include "codegen/scheduling/scheduling.h"
#include "support/failure.h"

#include <fmt/format.h>

namespace quadc::codegen {

RegisterAllocator::RegisterAllocator(const ir::Module& module, const Description& machine, int level, bool verify,
                                     AllocationObserver observer)
    : module_(module), machine_(machine), level_(level), verify_(verify),
      is_scheduling_(level >= 2 && machine.pipeline.issue_width > 0), observer_(std::move(observer)),
      clobbers_(module.functions.size(), machine.caller_saved()) {}

Function RegisterAllocator::allocate(Function function) {
    if (level_ == 0) {
        allocate_at_level_0(function);
    } else {
        improve_and_allocate(function);
    }
    return function;
}

void RegisterAllocator::allocate_at_level_0(Function& function) const {
    run_and_check(function, find_allocation_flaw, [&] { allocate_locally(function, machine_); });
    insert_frame_code(function, machine_, false);
}

void RegisterAllocator::improve_and_allocate(Function& function) {
    order_reachable_blocks(function);
    split_critical_edges(function);
    simplify_exits(function, machine_);
    order_reachable_blocks(function);
    narrow_clobbers(function);

    const Flow flow(function);
    remove_unused_results(function);
    hoist_and_share(function, flow);
    sink_to_moves(function, flow);

    const SchedulingJob job{function, module_.functions[function.id], machine_, verify_};
    CoalescedNames names;
    run_and_check(function, find_coalescing_flaw, [&] { names = coalesce(function, flow); });
    if (is_scheduling_) {
        schedule_before_allocation(job, flow);
    }
    run_and_check(function, find_allocation_flaw,
                  [&] { allocate_globally(function, flow, machine_, observer_, names); });
    optimise_peepholes(function, flow);
    spill_to_float_registers(function, machine_);

    clobbers_[function.id] = insert_frame_code(function, machine_, true);
    lay_out_blocks(function, machine_.costs);
    if (is_scheduling_) {
        step_pointers_early(function, machine_);
        schedule_after_allocation(job);
    }
}

void RegisterAllocator::narrow_clobbers(Function& function) const {
    for (const BlockId block : function.order) {
        for (const Instruction& instruction : function.blocks[block].code) {
            if (instruction.kind == Kind::Call || instruction.kind == Kind::TailCall) {
                function.fixed[instruction.fixed].clobbers = clobbers_[instruction.symbol.function()];
            }
        }
    }
}

void RegisterAllocator::run_and_check(Function& function, FlawFinder& find_flaw,
                                      const std::function<void()>& step) const {
    const std::optional<Function> before = verify_ ? std::optional(function) : std::nullopt;
    step();
    if (const auto flaw = before ? find_flaw(*before, function) : std::nullopt) {
        throw InternalError(
            fmt::format("wrong register allocation for '{}': {}", module_.functions[function.id].name, *flaw));
    }
}

} // namespace quadc::codegen
