// The scheduler repeatedly takes the instruction that can start soonest, among those whose predecessors are placed.
// It does so once for each of two priorities, times the results on the machine's pipeline, and keeps the best.
// The graph alone makes an order legal; nothing in this file does.
#include "codegen/scheduling/list_scheduler.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace quadc::codegen {
namespace {

/// Which of the instructions that can start in the same cycle goes first.
enum class Priority : std::uint8_t {
    SourceOrder,  ///< the oldest, which keeps few values live
    CriticalPath, ///< the one with the greatest height
};

/// The state of the processor as it starts the region's instructions one by one.
class Clock {
public:
    Clock(std::span<const DependenceNode> nodes, const Pipeline& pipeline)
        : nodes_(nodes), width_(pipeline.issue_width), operands_ready_(nodes.size()) {}

    int start_of(NodeIndex index) const {
        const Timing& timing = nodes_[index].timing;
        const bool must_wait = started_ == width_ || (busy_units_ & bit_of(timing.unit)) != 0;
        return std::max(
            {cycle_ + (must_wait ? 1 : 0), operands_ready_[index], timing.uses_divider ? divider_free_ : 0});
    }

    void start(NodeIndex index) {
        const DependenceNode& node = nodes_[index];
        if (const int cycle = start_of(index); cycle > cycle_) {
            cycle_ = cycle;
            started_ = 0;
            busy_units_ = 0;
        }
        started_ = node.ends_cycle ? width_ : started_ + 1;
        busy_units_ |= bit_of(node.timing.unit);
        divider_free_ = node.timing.uses_divider ? cycle_ + node.timing.latency : divider_free_;
        all_done_ = std::max(all_done_, cycle_ + node.timing.latency);
        for (const DependenceEdge edge : node.successors) {
            operands_ready_[edge.node] = std::max(operands_ready_[edge.node], cycle_ + edge.delay);
        }
    }

    /// The next block may or may not wait for the last result, so the measure lies between the two cases.
    int cost() const { return 2 * cycle_ + all_done_; }

private:
    static unsigned bit_of(Unit unit) { return unit == Unit::Integer ? 0 : 1U << static_cast<unsigned>(unit); }

    std::span<const DependenceNode> nodes_;
    int width_;
    std::vector<int> operands_ready_;
    int cycle_ = 0;
    int started_ = 0; ///< in this cycle
    unsigned busy_units_ = 0;
    int divider_free_ = 0;
    int all_done_ = 0;
};

/// Counts the results that are live as the instructions are placed.
class Pressure {
public:
    Pressure(std::span<const DependenceNode> nodes, std::span<const ResultUse> results)
        : nodes_(nodes), results_(results), reads_left_(results.size()) {
        for (NodeIndex index = 0; index < results.size(); ++index) {
            reads_left_[index] += results[index].is_live_out ? 1 : 0;
            for (const NodeIndex input : nodes[index].inputs()) {
                ++reads_left_[input];
            }
        }
    }

    /// Whether the instruction would take one more register when `limit` are taken already.
    bool would_exceed(NodeIndex index, PerFile limit) const {
        const int file = results_.empty() ? -1 : results_[index].file;
        if (file < 0 || live_[file] < limit[file]) {
            return false;
        }
        const std::span<const NodeIndex> inputs = nodes_[index].inputs();
        return std::ranges::none_of(inputs, [&](NodeIndex input) {
            return results_[input].file == file && reads_left_[input] == std::ranges::count(inputs, input);
        });
    }

    void place(NodeIndex index) {
        if (results_.empty()) {
            return;
        }
        for (const NodeIndex input : nodes_[index].inputs()) {
            if (--reads_left_[input] == 0 && results_[input].file >= 0) {
                --live_[results_[input].file];
            }
        }
        if (const int file = results_[index].file; file >= 0 && reads_left_[index] > 0) {
            peak_[file] = std::max(peak_[file], ++live_[file]);
        }
    }

    PerFile peak() const { return peak_; }

private:
    std::span<const DependenceNode> nodes_;
    std::span<const ResultUse> results_;
    std::vector<int> reads_left_;
    PerFile live_{};
    PerFile peak_{};
};

/// No order costs less than the critical path and the busiest resource allow.
int least_cost(std::span<const DependenceNode> nodes, const Pipeline& pipeline) {
    std::array<int, unit_count> uses{}; // of each unit
    int height = 0;
    int last_cycle = static_cast<int>(nodes.size() - 1) / pipeline.issue_width;
    for (const DependenceNode& node : nodes) {
        height = std::max(height, node.height);
        if (node.timing.unit != Unit::Integer) {
            last_cycle = std::max(last_cycle, uses[static_cast<std::size_t>(node.timing.unit)]++);
        }
    }
    last_cycle = std::max(last_cycle, nodes.back().earliest);
    return 2 * last_cycle + std::max(height, last_cycle + 1);
}

struct Schedule {
    std::vector<NodeIndex> order;
    int cost = 0;
    PerFile peak{};
};

class ListScheduler {
public:
    ListScheduler(std::span<const DependenceNode> nodes, const Pipeline& pipeline, const RegisterBudget& budget)
        : nodes_(nodes), width_(pipeline.issue_width), clock_(nodes, pipeline), pressure_(nodes, budget.results) {}

    /// Measures the order that the code has now.
    Schedule keep_order() {
        for (NodeIndex index = 0; index < nodes_.size(); ++index) {
            clock_.start(index);
            pressure_.place(index);
        }
        return {{}, clock_.cost(), pressure_.peak()};
    }

    Schedule run(Priority priority, PerFile limit) {
        std::vector<int> waiting_for(nodes_.size());
        for (NodeIndex index = 0; index < nodes_.size(); ++index) {
            ++unit_demands_[static_cast<std::size_t>(nodes_[index].timing.unit)];
            waiting_for[index] = nodes_[index].predecessor_count;
            if (waiting_for[index] == 0) {
                ready_.push_back(index);
            }
        }
        order_.reserve(nodes_.size());
        while (!ready_.empty()) {
            const auto chosen = choose(priority, limit);
            const NodeIndex index = order_.emplace_back(*chosen);
            ready_.erase(chosen);
            clock_.start(index);
            pressure_.place(index);
            --unit_demands_[static_cast<std::size_t>(nodes_[index].timing.unit)];
            for (const DependenceEdge edge : nodes_[index].successors) {
                if (--waiting_for[edge.node] == 0) {
                    ready_.insert(std::ranges::upper_bound(ready_, edge.node), edge.node);
                }
            }
        }
        return {std::move(order_), clock_.cost(), pressure_.peak()};
    }

private:
    /// Whether the unit has more left to do than the issue slots have, so that it must never be idle.
    bool is_bottleneck(Unit unit) const {
        const auto left = static_cast<int>(nodes_.size() - order_.size());
        return unit != Unit::Integer && unit_demands_[static_cast<std::size_t>(unit)] * (width_ + 1) >= left;
    }

    /// The oldest instruction may always be chosen, so that the values in hand get used up.
    std::vector<NodeIndex>::iterator choose(Priority priority, PerFile limit) {
        constexpr std::ptrdiff_t most_candidates = 40;
        const auto rank = [&](NodeIndex index) {
            const DependenceNode& node = nodes_[index];
            const bool is_urgent = priority == Priority::SourceOrder && is_bottleneck(node.timing.unit);
            return std::tuple(clock_.start_of(index), !is_urgent,
                              priority == Priority::CriticalPath ? -node.height : 0);
        };
        auto best = ready_.begin();
        auto best_rank = rank(*best);
        for (auto next = best + 1; next != ready_.end() && next - ready_.begin() < most_candidates; ++next) {
            if (const auto its_rank = rank(*next); its_rank < best_rank && !pressure_.would_exceed(*next, limit)) {
                best = next;
                best_rank = its_rank;
            }
        }
        return best;
    }

    std::span<const DependenceNode> nodes_;
    int width_;
    Clock clock_;
    Pressure pressure_;
    std::vector<NodeIndex> ready_; ///< in rising order
    std::vector<NodeIndex> order_;
    std::array<int, unit_count> unit_demands_{}; ///< for each unit, its instructions that are still to be placed
};

} // namespace

// An order that is faster but needs too many registers is sought again with a lower limit.
std::vector<NodeIndex> find_faster_order(std::span<const DependenceNode> nodes, const Pipeline& pipeline,
                                         const RegisterBudget& budget) {
    constexpr int reserve = 2; // for the oldest instructions, which do not respect the limit
    constexpr int attempts = 3;
    Schedule best = ListScheduler(nodes, pipeline, budget).keep_order();
    const int bound = least_cost(nodes, pipeline);
    const PerFile allowed{std::max(budget.available[0], best.peak[0]), std::max(budget.available[1], best.peak[1])};
    for (const Priority priority : {Priority::SourceOrder, Priority::CriticalPath}) {
        PerFile limit = allowed;
        for (int attempt = 0; attempt < attempts && best.cost > bound; ++attempt) {
            Schedule found = ListScheduler(nodes, pipeline, budget).run(priority, limit);
            const PerFile excess{found.peak[0] - allowed[0], found.peak[1] - allowed[1]};
            if (found.cost >= best.cost) {
                break;
            }
            if (excess[0] <= 0 && excess[1] <= 0) {
                best = std::move(found);
                break;
            }
            for (std::size_t file = 0; file < limit.size(); ++file) {
                limit[file] -= excess[file] > 0 ? std::max(excess[file], attempt * reserve) : 0;
            }
        }
    }
    return std::move(best.order);
}

} // namespace quadc::codegen
