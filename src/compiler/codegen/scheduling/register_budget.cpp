// A value that is live into a region is taken to hold its register all through the region. In a loop, so is every value
// that the loop's header can see and the loop uses. The remaining registers are available for the region's own results.
#include "codegen/scheduling/register_budget.h"

#include <algorithm>
#include <bit>

namespace quadc::codegen {
namespace {

/// More results in flight would hide no more latency, and would push the values of outer loops out of their registers.
constexpr PerFile most_in_flight{12, 16};

template <typename Visitor>
void for_each_virtual(const Instruction& instruction, Visitor visit) {
    for (const Register reg :
         {instruction.sources[0], instruction.sources[1], instruction.sources[2], instruction.result}) {
        if (is_virtual(reg)) {
            visit(reg);
        }
    }
}

} // namespace

BudgetEstimator::BudgetEstimator(const Function& function, const Flow& flow, const Description& machine)
    : function_(function), flow_(flow), machine_(machine), usage_(function.registers.size()) {
    for (const BlockId block : function.order) {
        for (const Instruction& instruction : function.blocks[block].code) {
            for_each_read(instruction, [&](Register reg) { ++usage_[reg].reads; });
            for_each_virtual(instruction, [&](Register reg) {
                Usage& usage = usage_[reg];
                usage.block = usage.block ? usage.block : block;
            });
        }
    }
    count_carried_values();
}

void BudgetEstimator::count_carried_values() {
    for (const BlockId block : function_.order) {
        const LoopId loop = flow_.loop_of(block);
        if (loop == whole_function) {
            continue;
        }
        PerFile& carried = carried_[loop];
        for (const Instruction& instruction : function_.blocks[block].code) {
            for_each_virtual(instruction, [&](Register reg) {
                if (Usage& usage = usage_[reg]; usage.counted_in != loop && !flow_.is_in(usage.block, loop)) {
                    usage.counted_in = loop;
                    ++carried[file_of(reg)];
                }
            });
        }
    }
}

/// Returns the number of values that are live into the region.
PerFile BudgetEstimator::note_reads(std::span<const Instruction> region) {
    ++region_;
    PerFile live_in{};
    const auto note = [&](Register reg, bool is_read) {
        Usage& usage = usage_[reg];
        if (usage.region != region_) {
            usage.region = region_;
            usage.reads_in_region = 0;
            usage.is_live_in = is_read;
            live_in[file_of(reg)] += is_read && is_virtual(reg) ? 1 : 0;
        }
        usage.reads_in_region += is_read ? 1 : 0;
    };
    for (const Instruction& instruction : region) {
        for_each_read(instruction, [&](Register reg) { note(reg, true); });
        if (instruction.result) {
            note(instruction.result, false);
        }
    }
    return live_in;
}

RegisterBudget BudgetEstimator::budget_for(BlockId block, std::span<const Instruction> region) {
    const PerFile live_in = note_reads(region);
    RegisterBudget budget{std::vector<ResultUse>(region.size())};
    for (std::size_t index = region.size(); index-- > 0;) {
        const Register result = region[index].result;
        if (is_virtual(result) && !usage_[result].is_live_in) {
            Usage& usage = usage_[result];
            budget.results[index] = {file_of(result), usage.reads > usage.reads_in_region};
            usage.reads_in_region = usage.reads; // an earlier value of the same register is not live out
        }
    }
    // Outside loops, a register that must be saved and restored costs more than the stalls that it could fill.
    const LoopId loop = flow_.loop_of(block);
    const RegisterSet usable = loop == whole_function ? ~machine_.callee_saved : ~RegisterSet{0};
    const PerFile carried = loop == whole_function ? PerFile{} : carried_[loop];
    for (const int file : {0, 1}) {
        const RegisterFile& registers = file == 0 ? machine_.integers : machine_.floats;
        const int free = std::popcount(set_of(registers.allocatable) & usable) - std::max(live_in[file], carried[file]);
        budget.available[file] = std::min(free - 1, most_in_flight[file]);
    }
    return budget;
}

} // namespace quadc::codegen
