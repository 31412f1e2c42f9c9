// Dead-code elimination and code sinking, from one live-variable analysis. After copy propagation most loads are dead,
// or are needed on only one way out of their block.
#include "courses/nju/irsim/writer/procedure.h"

#include "courses/nju/irsim/writer/propagate.h"
#include "graph/liveness.h"
#include "support/groups.h"

#include <algorithm>
#include <optional>
#include <set>

namespace quadc::courses::nju::irsim::writer {
namespace {

class Sweeper {
public:
    explicit Sweeper(Procedure& procedure)
        : procedure_(procedure), graph_(procedure.flow_graph()), numbering_(procedure.blocks.size()),
          arrivals_(procedure.blocks.size()) {
        find_live_ranges();
    }

    /// Returns whether anything has changed.
    bool sweep() {
        for (const BlockId block : graph_.reverse_postorder()) {
            sweep(block);
        }
        return has_changed_;
    }

private:
    /// What the lines after the present one do, as far as they stay in the block.
    struct Later {
        std::set<std::int32_t> read; ///< before it is assigned
        std::set<std::int32_t> assigned;
        bool writes_memory = false;
    };

    /// The lines that move to the start of a block, the last first.
    struct Arrivals {
        std::vector<Line> lines;
        std::set<std::int32_t> read;
    };

    void find_live_ranges() {
        std::vector<std::pair<ir::TempId, graph::Occurrence>> found;
        for (const BlockId block : procedure_.blocks.ids()) {
            numbering_.add_block(block, procedure_.blocks[block].lines.size());
            graph::Point point = numbering_.extent(block).from;
            for (const Line& line : procedure_.blocks[block].lines) {
                point += 2;
                line.for_each_read([&](std::int32_t temp) {
                    found.push_back({ir::TempId(temp), {point, true, false}});
                });
                if (line.assigns_temp()) {
                    found.push_back({ir::TempId(line.result.number), {point, false, true}});
                }
            }
        }
        const Groups<ir::TempId, graph::Occurrence> occurrences(procedure_.temp_count, found);
        graph::Liveness liveness(graph_, numbering_, 1'000'000 + 20 * std::ssize(found));
        for (std::int32_t temp = 0; temp < procedure_.temp_count; ++temp) {
            const std::span<const graph::Occurrence> own = occurrences[ir::TempId(temp)];
            ranges_.push_back(own.empty() ? graph::Segments() : liveness.find_live_range(own));
        }
    }

    bool is_wanted_in(BlockId block, std::int32_t temp) const {
        return block && (!ranges_[temp] || graph::covers(*ranges_[temp], numbering_.extent(block).from) ||
                         arrivals_[block].read.contains(temp));
    }

    /// Removes a line that nothing needs, or moves one that only one successor needs. Returns false if it must stay.
    bool remove_or_sink(const Line& line, const Block& block, const Later& later) {
        const std::int32_t temp = line.result.number;
        if (!line.is_pure() || later.read.contains(temp)) {
            return false;
        }
        const bool next_wants = is_wanted_in(block.next, temp);
        const bool taken_wants = is_wanted_in(block.taken, temp);
        if (later.assigned.contains(temp) || (!next_wants && !taken_wants)) {
            return true;
        }
        const BlockId successor = next_wants ? block.next : block.taken;
        constexpr std::size_t most_arrivals = 32; // or a long chain of blocks would take quadratic time
        bool may_move = block.taken && arrivals_[successor].lines.size() < most_arrivals && next_wants != taken_wants &&
                        graph_.predecessors(successor).size() == 1 && !(line.reads_memory() && later.writes_memory) &&
                        !ir::may_trap(line.op);
        line.for_each_read([&](std::int32_t operand) { may_move = may_move && !later.assigned.contains(operand); });
        if (may_move) {
            arrivals_[successor].lines.push_back(line);
            line.for_each_read([&](std::int32_t operand) { arrivals_[successor].read.insert(operand); });
        }
        return may_move;
    }

    void sweep(BlockId id) {
        Block& block = procedure_.blocks[id];
        std::vector<Line> backward(block.lines.rbegin(), block.lines.rend());
        backward.insert(backward.end(), arrivals_[id].lines.begin(), arrivals_[id].lines.end());
        block.lines.clear();
        Later later;
        for (const Line& line : backward) {
            if (remove_or_sink(line, block, later)) {
                has_changed_ = true;
                continue;
            }
            if (line.assigns_temp()) {
                later.read.erase(line.result.number);
                later.assigned.insert(line.result.number);
            }
            line.for_each_read([&](std::int32_t temp) { later.read.insert(temp); });
            later.writes_memory = later.writes_memory || line.writes_memory();
            block.lines.push_back(line);
        }
        std::ranges::reverse(block.lines);
    }

    Procedure& procedure_;
    const graph::FlowGraph graph_;
    graph::Numbering numbering_;
    std::vector<std::optional<graph::Segments>> ranges_; ///< nothing for a temporary that may be live anywhere
    IdVector<BlockId, Arrivals> arrivals_;
    bool has_changed_ = false;
};

} // namespace

void improve(Procedure& procedure) {
    constexpr int most_rounds = 4;
    for (int round = 0; round < most_rounds; ++round) {
        propagate_copies(procedure);
        skip_empty_blocks(procedure);
        if (!Sweeper(procedure).sweep()) {
            break;
        }
    }
    skip_empty_blocks(procedure);
}

} // namespace quadc::courses::nju::irsim::writer
