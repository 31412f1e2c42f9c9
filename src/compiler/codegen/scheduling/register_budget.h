// Estimates how many registers the scheduler may use in a region, before any are allocated.
#pragma once

#include "codegen/scheduling/list_scheduler.h"

#include <map>
#include <span>

namespace quadc::codegen {

/// An estimate that is wrong costs a spill or a stall, but never makes the code wrong. So this does without
/// live-variable analysis, and looks only at where each register occurs.
class BudgetEstimator {
public:
    BudgetEstimator(const Function& function, const Flow& flow, const Description& machine);

    RegisterBudget budget_for(BlockId block, std::span<const Instruction> region);

private:
    struct Usage {
        int reads = 0;
        BlockId block{};     ///< of its first occurrence
        LoopId counted_in{}; ///< the latest loop whose `carried_` includes it

        // These three are about one region.
        std::uint32_t region = 0;
        int reads_in_region = 0;
        bool is_live_in = false;
    };

    int file_of(Register reg) const { return function_.registers[reg].type == ir::Type::F32 ? 1 : 0; }
    void count_carried_values();
    PerFile note_reads(std::span<const Instruction> region);

    const Function& function_;
    const Flow& flow_;
    const Description& machine_;
    IdVector<Register, Usage> usage_;
    std::map<LoopId, PerFile> carried_; ///< the values that a loop uses and that are live all through it
    std::uint32_t region_ = 0;
};

} // namespace quadc::codegen
