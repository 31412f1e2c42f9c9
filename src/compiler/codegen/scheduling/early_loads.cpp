// Upward code motion between control-equivalent blocks (Dragon book, sections 10.4.1 and 10.4.2). In a loop such as
// `if (a[i] < x) { ... } if (a[i + 1] < x) { ... }`, each branch would wait for the load just before it. So the first
// loads after an `if` statement move up to the block that begins the statement, together with their addresses.
//
// The rewrite is legal when every path from the upper block reaches the lower one without a loop or a barrier, and the
// lower block can be reached in no other way. The load then runs exactly when it ran before, so nothing is speculated.
// It must also depend on no instruction that it passes on any of the paths; dependences.cpp gives the conditions.
#include "codegen/scheduling/early_loads.h"

#include <algorithm>
#include <vector>

namespace quadc::codegen {
namespace {

constexpr std::size_t most_blocks_between = 8;
constexpr std::size_t most_instructions_passed = 48;

/// A longer block has enough work of its own to do while it waits.
constexpr std::size_t longest_lower_block = 24;

constexpr int most_loads_moved = 3;

/// The registers that must be available in each file, for the loaded values and for the blocks that they pass.
constexpr int least_available = 8;

class LoadMover {
public:
    LoadMover(const SchedulingJob& job, const Flow& flow, BudgetEstimator& estimator)
        : job_(job), function_(job.function), flow_(flow), estimator_(estimator), graph_(job),
          positions_(function_.blocks.size()) {}

    /// Going forward, a load moves up past one statement, and no further.
    void run() {
        for (std::size_t position = 0; position < function_.order.size(); ++position) {
            positions_[function_.order[position]] = position;
        }
        for (const BlockId lower : function_.order) {
            if (flow_.loop_of(lower) == whole_function || function_.blocks[lower].code.size() > longest_lower_block) {
                continue;
            }
            const BlockId upper = flow_.dominators().immediate(lower);
            if (are_control_equivalent(upper, lower) && collect_passed_code(upper, lower)) {
                move_loads(upper, lower);
            }
        }
    }

private:
    /// It is enough that the blocks from the upper to the lower one have only forward edges among themselves.
    bool are_control_equivalent(BlockId upper, BlockId lower) const {
        const std::size_t first = positions_[upper];
        const std::size_t last = positions_[lower];
        if (last - first > most_blocks_between + 1) {
            return false;
        }
        for (std::size_t position = first; position < last; ++position) {
            const auto leads_on = [&](BlockId id) { return positions_[id] > position && positions_[id] <= last; };
            const auto comes_before = [&](BlockId id) { return positions_[id] >= first && positions_[id] <= position; };
            const std::span<const BlockId> successors = function_.blocks[function_.order[position]].successors();
            if (successors.empty() || !std::ranges::all_of(successors, leads_on) ||
                !std::ranges::all_of(flow_.predecessors(function_.order[position + 1]), comes_before)) {
                return false;
            }
        }
        return true;
    }

    /// Lists the instructions of all the paths as if they ran one after another. A branch only reads its registers.
    bool collect_passed_code(BlockId upper, BlockId lower) {
        code_.clear();
        for (std::size_t position = positions_[upper]; position < positions_[lower]; ++position) {
            const std::vector<Instruction>& code = function_.blocks[function_.order[position]].code;
            if (position > positions_[upper]) {
                if (code_.size() + code.size() > most_instructions_passed ||
                    std::any_of(code.begin(), code.end() - 1, is_barrier)) {
                    return false;
                }
                code_.insert(code_.end(), code.begin(), code.end() - 1);
            }
            code_.push_back({.kind = Kind::Pure, .sources = code.back().sources});
        }
        return true;
    }

    /// Whether an instruction of the lower block is of a kind that may be moved.
    bool is_candidate(const Instruction& instruction) const {
        const bool is_load = instruction.kind == Kind::Read && instruction.opcode->work == Work::Load;
        return (is_load || instruction.kind == Kind::Pure || instruction.kind == Kind::Constant) &&
               is_virtual(instruction.result) && !names_allocatable(instruction, job_.machine);
    }

    /// Marks the first loads that depend only on instructions that can move too, and those instructions.
    std::vector<bool> choose(std::size_t passed) {
        const std::span<const DependenceNode> nodes = graph_.build(code_);
        std::vector<bool> is_held(code_.size());
        std::vector<bool> moves(code_.size());
        int loads = 0;
        for (std::size_t index = 0; index < code_.size(); ++index) {
            const bool is_load = code_[index].kind == Kind::Read;
            if (index < passed || is_held[index] || !is_candidate(code_[index]) ||
                (is_load && loads == most_loads_moved)) {
                for (const DependenceEdge edge : nodes[index].successors) {
                    is_held[edge.node] = true;
                }
            } else if (is_load) {
                moves[index] = true;
                ++loads;
            }
        }
        for (std::size_t index = code_.size(); index-- > passed;) {
            const auto is_moved = [&](DependenceEdge edge) -> bool { return moves[edge.node]; };
            moves[index] = moves[index] || std::ranges::any_of(nodes[index].successors, is_moved);
        }
        return moves;
    }

    void move_loads(BlockId upper, BlockId lower) {
        std::vector<Instruction>& from = function_.blocks[lower].code;
        const std::size_t passed = code_.size();
        const auto region_end = std::ranges::find_if(from, is_barrier) + 1;
        code_.insert(code_.end(), from.begin(), region_end);
        const std::vector<bool> moves = choose(passed);
        if (std::ranges::count(moves, true) == 0 ||
            std::ranges::min(estimator_.budget_for(lower, code_).available) < least_available) {
            return;
        }
        std::vector<NodeIndex> order;
        for (const bool is_moved : {true, false}) {
            for (NodeIndex index = 0; index < code_.size(); ++index) {
                if (moves[index] == is_moved) {
                    order.push_back(index);
                }
            }
        }
        verify_schedule(job_, lower, code_, order);
        std::vector<Instruction>& into = function_.blocks[upper].code;
        for (std::size_t index = passed; index < code_.size(); ++index) {
            if (moves[index]) {
                into.insert(into.end() - 1, code_[index]);
                from[index - passed] = {};
            }
        }
        std::erase_if(from, [](const Instruction& each) { return each.kind == Kind::Nothing; });
    }

    const SchedulingJob& job_;
    Function& function_;
    const Flow& flow_;
    BudgetEstimator& estimator_;
    DependenceGraph graph_;
    IdVector<BlockId, std::size_t> positions_; ///< in the function's order
    std::vector<Instruction> code_;            ///< what a load would pass, and then the lower block
};

} // namespace

void move_loads_up(const SchedulingJob& job, const Flow& flow, BudgetEstimator& estimator) {
    LoadMover(job, flow, estimator).run();
}

} // namespace quadc::codegen
