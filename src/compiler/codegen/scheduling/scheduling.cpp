// Cuts each block into regions, and gives each region the order that the list scheduler finds for it.
//
// The rewrite is legal when the new order respects the region's dependence graph; dependences.cpp gives the conditions.
// A call ends its region, so no work moves across a timer call.
#include "codegen/scheduling/scheduling.h"

#include "codegen/scheduling/early_loads.h"
#include "codegen/scheduling/register_budget.h"
#include "support/lists.h"

#include <algorithm>

namespace quadc::codegen {
namespace {

/// The time to schedule a region grows with the square of its length, so a long block is cut into several.
constexpr std::size_t longest_region = 48;
constexpr std::size_t longest_region_in_loop = 256;

/// Two instructions before the last one are the fewest that have a choice of orders.
constexpr std::size_t shortest_region = 3;

class BlockScheduler {
public:
    /// There is an estimator before allocation, and none after it.
    BlockScheduler(const SchedulingJob& job, BudgetEstimator* estimator)
        : job_(job), estimator_(estimator), graph_(job) {}

    /// The code of `main` outside its loops runs only once, so it is not worth the time to schedule it.
    void run() {
        const bool runs_once = job_.quads.name == "main";
        for (const BlockId id : job_.function.order) {
            Block& block = job_.function.blocks[id];
            if (!runs_once || block.frequency > 1) {
                schedule_block(id, block);
            }
        }
    }

private:
    /// Before allocation, the moves of arguments and results stay where they are, so that no physical register is
    /// taken for longer than the calling convention needs.
    bool ends_region(const Instruction& instruction) const {
        return is_barrier(instruction) || (estimator_ != nullptr && names_allocatable(instruction, job_.machine));
    }

    void schedule_block(BlockId id, Block& block) {
        const std::size_t longest = block.frequency > 1 ? longest_region_in_loop : longest_region;
        std::size_t begin = 0;
        for (std::size_t end = 1; end <= block.code.size(); ++end) {
            if (end - begin == longest || ends_region(block.code[end - 1])) {
                if (end - begin >= shortest_region) {
                    schedule_region(id, std::span(block.code).subspan(begin, end - begin));
                }
                begin = end;
            }
        }
    }

    void schedule_region(BlockId id, std::span<Instruction> region) {
        const RegisterBudget budget = estimator_ != nullptr ? estimator_->budget_for(id, region) : RegisterBudget();
        const std::vector<NodeIndex> order = find_faster_order(graph_.build(region), job_.machine.pipeline, budget);
        if (order.empty()) {
            return;
        }
        verify_schedule(job_, id, region, order);
        std::ranges::copy(transformed(order, [&](NodeIndex index) { return region[index]; }), region.begin());
    }

    const SchedulingJob& job_;
    BudgetEstimator* estimator_;
    DependenceGraph graph_;
};

void drop_empty_instructions(Function& function) {
    for (const BlockId id : function.order) {
        std::erase_if(function.blocks[id].code, [](const Instruction& each) { return each.kind == Kind::Nothing; });
    }
}

} // namespace

void schedule_before_allocation(const SchedulingJob& job, const Flow& flow) {
    drop_empty_instructions(job.function);
    BudgetEstimator estimator(job.function, flow, job.machine);
    move_loads_up(job, flow, estimator);
    BlockScheduler(job, &estimator).run();
}

void schedule_after_allocation(const SchedulingJob& job) {
    drop_empty_instructions(job.function);
    BlockScheduler(job, nullptr).run();
}

} // namespace quadc::codegen
