// The steps between instruction selection and emission, in order. From level 1, callees are allocated before their
// callers, so that a caller knows which registers each call really clobbers (interprocedural register allocation).
#include "codegen/generate.h"

#include "codegen/allocation/allocation.h"
#include "codegen/frame.h"
#include "codegen/improve/improve.h"
#include "codegen/layout.h"
#include "ir/call_graph.h"
#include "support/failure.h"

#include <fmt/core.h>

namespace quadc::codegen {
namespace {

using ir::FunctionId;

class ProgramAllocator {
public:
    ProgramAllocator(const MachineProgram& program, bool verify)
        : module_(program.quads), machine_(program.machine), verify_(verify),
          clobbers_(module_.functions.size(), machine_.caller_saved()) {}

    void allocate_at_level_0(Function& function) const {
        allocate_and_check(function, [&] { allocate_locally(function, machine_); });
        insert_frame_code(function, machine_, false);
    }

    void improve_and_allocate(Function& function, const AllocationObserver& observer) {
        order_reachable_blocks(function);
        split_critical_edges(function);
        simplify_exits(function, machine_);
        order_reachable_blocks(function);
        narrow_clobbers(function);

        const Flow flow(function);
        remove_unused_results(function);
        hoist_and_share(function, flow);
        sink_to_moves(function, flow);
        allocate_and_check(function, [&] { allocate_globally(function, flow, machine_, observer); });
        optimise_peepholes(function, flow);
        spill_to_float_registers(function, machine_);

        clobbers_[function.id] = insert_frame_code(function, machine_, true);
        lay_out_blocks(function, machine_.costs);
    }

private:
    void narrow_clobbers(Function& function) const {
        for (const BlockId block : function.order) {
            for (const Instruction& instruction : function.blocks[block].code) {
                if (instruction.kind == Kind::Call || instruction.kind == Kind::TailCall) {
                    function.fixed[instruction.fixed].clobbers = clobbers_[instruction.symbol.function()];
                }
            }
        }
    }

    void allocate_and_check(Function& function, const std::function<void()>& allocate) const {
        const std::optional<Function> before = verify_ ? std::optional(function) : std::nullopt;
        allocate();
        if (const auto flaw = before ? find_allocation_flaw(*before, function) : std::nullopt) {
            throw InternalError(
                fmt::format("wrong register allocation for '{}': {}", module_.functions[function.id].name, *flaw));
        }
    }

    const ir::Module& module_;
    const Description& machine_;
    const bool verify_;
    IdVector<FunctionId, RegisterSet> clobbers_;
};

} // namespace

MachineProgram allocate_registers(MachineProgram program, bool verify, const AllocationObserver& observer) {
    ProgramAllocator allocator(program, verify);
    if (program.level == 0) {
        for (Function& function : program.functions) {
            allocator.allocate_at_level_0(function);
        }
        return program;
    }
    IdVector<FunctionId, Function*> code_of(program.quads.functions.size());
    for (Function& function : program.functions) {
        code_of[function.id] = &function;
    }
    const ir::CallGraph calls(program.quads);
    for (const FunctionId id : calls.bottom_up()) {
        if (code_of[id] != nullptr) {
            allocator.improve_and_allocate(*code_of[id], observer);
        }
    }
    return program;
}

} // namespace quadc::codegen
