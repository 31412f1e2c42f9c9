// A block that has one predecessor starts with all that was known at the end of that one. Each assignment and each
// store gets a rising number, so a fact is known to be out of date without being looked for and removed.
#include "courses/nju/irsim/writer/propagate.h"

#include "ir/evaluate.h"
#include "ir/overflow.h"

#include <utility>

namespace quadc::courses::nju::irsim::writer {
namespace {

class Propagator {
public:
    explicit Propagator(Procedure& procedure)
        : procedure_(procedure), graph_(procedure.flow_graph()), facts_(procedure.temp_count) {}

    void run() {
        for (const BlockId block : graph_.reverse_postorder()) {
            if (graph_.predecessors(block).size() != 1) {
                visit_tree(block);
            }
        }
    }

private:
    /// The latest assignment of a temporary on the way here.
    struct Fact {
        Value value{}; ///< None unless it was a copy
        std::size_t time = 0;
    };

    /// A block that waits, with the state at the end of its predecessor.
    struct Visit {
        BlockId block;
        std::size_t history_size;
        std::size_t last_store;
    };

    void visit_tree(BlockId root) {
        std::vector<Visit> pending{{root, 0, 0}};
        while (!pending.empty()) {
            const Visit visit = pending.back();
            pending.pop_back();
            for (; history_.size() > visit.history_size; history_.pop_back()) {
                facts_[history_.back().first] = history_.back().second;
            }
            last_store_ = visit.last_store;
            Block& block = procedure_.blocks[visit.block];
            for (Line& line : block.lines) {
                rewrite(line);
            }
            std::erase_if(block.lines,
                          [](const Line& line) { return line.kind == Kind::Copy && line.result == line.left; });
            decide(block);
            for (const BlockId successor : {block.next, block.taken == block.next ? BlockId() : block.taken}) {
                if (successor && graph_.predecessors(successor).size() == 1) {
                    pending.push_back({successor, history_.size(), last_store_});
                }
            }
        }
    }

    Value known_value(std::int32_t temp) const {
        const auto& [value, time] = facts_[temp];
        const bool is_stale = (value.names_temp() && facts_[value.number].time >= time) ||
                              (value.mode == Mode::Dereference && last_store_ > time);
        return is_stale ? Value() : value;
    }

    Value replaced(Value value) const {
        const Value known = value.names_temp() ? known_value(value.number) : Value();
        if (value.mode == Mode::Variable && known.mode != Mode::None) {
            return known;
        }
        const bool is_pointer = known.mode == Mode::Variable || known.mode == Mode::Address;
        return is_pointer ? Value{Mode::Dereference, known.number, known.is_local} : value;
    }

    static void fold(Line& line) {
        const auto is = [](Value value, std::int32_t number) { return value == Value{Mode::Constant, number}; };
        const auto become = [&](Value value) {
            line = {.kind = Kind::Copy, .result = line.result, .left = value, .position = line.position};
        };
        const bool is_sum = line.op == ir::Op::Add || line.op == ir::Op::Sub;
        if (line.left.mode == Mode::Constant && line.right.mode == Mode::Constant) {
            if (!ir::overflows(line.op, line.left.number, line.right.number) &&
                !(ir::may_trap(line.op) && is(line.right, 0))) {
                become({Mode::Constant, ir::apply(line.op, line.left.number, line.right.number)});
            }
        } else if (is(line.right, is_sum ? 0 : 1)) {
            become(line.left);
        } else if (ir::is_commutative(line.op) && is(line.left, is_sum ? 0 : 1)) {
            become(line.right);
        }
    }

    void rewrite(Line& line) {
        line.left = replaced(line.left);
        line.right = replaced(line.right);
        if (line.kind == Kind::Compute) {
            fold(line);
        }
        if (line.writes_memory()) {
            line.result = line.assigns_temp() ? line.result : replaced(line.result);
            last_store_ = ++time_;
        }
        if (!line.assigns_temp()) {
            return;
        }
        if (line.kind == Kind::Copy && (line.left == line.result || line.left == known_value(line.result.number))) {
            line.left = line.result; // it has that value already, so the line will be removed
            return;
        }
        const Fact fact{line.kind == Kind::Copy ? line.left : Value(), ++time_};
        history_.emplace_back(line.result.number, std::exchange(facts_[line.result.number], fact));
    }

    static void decide(Block& block) {
        Line& test = block.lines.back();
        if (test.kind == Kind::If && test.left.mode == Mode::Constant && test.right.mode == Mode::Constant) {
            block.next = ir::holds(test.relation, test.left.number, test.right.number) ? block.taken : block.next;
            block.taken = {};
            test = {.kind = Kind::Goto, .position = test.position};
        }
    }

    Procedure& procedure_;
    const graph::FlowGraph graph_;
    std::vector<Fact> facts_;
    std::vector<std::pair<std::int32_t, Fact>> history_; ///< the facts that have been replaced on the way here
    std::size_t time_ = 0;
    std::size_t last_store_ = 0;
};

} // namespace

void propagate_copies(Procedure& procedure) {
    Propagator(procedure).run();
}

} // namespace quadc::courses::nju::irsim::writer
