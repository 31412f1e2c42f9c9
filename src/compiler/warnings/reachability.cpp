// Each quadruple knows its place in the source, so a question about text is a search among those places.
#include "warnings/reachability.h"

#include "ir/evaluate.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace quadc::warnings {
namespace {

/// The 1 or 0 of the block's final test, if constants decide it. Variables are not followed.
std::optional<ir::Operand> constant_test(const ir::Function& function, const ir::Block& block) {
    std::unordered_map<ir::TempId, ir::Operand> constants;
    const auto value_of = [&](ir::Operand operand) {
        const auto found = operand.is_temp() ? constants.find(operand.temp()) : constants.end();
        return found != constants.end() ? found->second : operand;
    };
    std::optional<ir::Operand> result;
    for (const ir::Quad& quad : block.quads) {
        result = ir::fold(quad, value_of(quad.arg1), value_of(quad.arg2));
        if (result && quad.defined() && !function.temps[quad.defined()].name) {
            constants[quad.defined()] = *result;
        } else {
            constants.erase(quad.defined());
        }
    }
    return result;
}

bool has_position_in(const std::vector<Offset>& positions, Range range) {
    const auto first = std::ranges::lower_bound(positions, range.begin);
    return first != positions.end() && *first < range.end;
}

} // namespace

graph::FlowGraph feasible_flow_graph(const ir::Function& function) {
    IdVector<ir::BlockId, graph::Targets> targets;
    for (const ir::Block& block : function.blocks) {
        const auto test = block.successor_count() == 2 ? constant_test(function, block) : std::nullopt;
        targets.add(test ? graph::Targets{block.targets[test->is_int(0) ? 1 : 0]} : block.targets);
    }
    return graph::FlowGraph(std::move(targets));
}

bool Reachability::can_run(Range range) {
    find_positions();
    return has_position_in(reachable_, range);
}

bool Reachability::is_dead(Range range) {
    return !can_run(range) && has_position_in(unreachable_, range);
}

bool Reachability::can_return_at(Offset position) {
    find_positions();
    return std::ranges::binary_search(returns_, position);
}

void Reachability::find_positions() {
    if (std::exchange(has_positions_, true)) {
        return;
    }
    for (const ir::Function& function : module_.functions) {
        if (function.is_external()) {
            continue;
        }
        const graph::FlowGraph flow = feasible_flow_graph(function);
        for (const ir::BlockId block : flow.blocks()) {
            for (const ir::Quad& quad : function.blocks[block].quads) {
                (flow.is_reachable(block) ? reachable_ : unreachable_).push_back(quad.position);
                if (quad.op == ir::Op::Return && flow.is_reachable(block)) {
                    returns_.push_back(quad.position);
                }
            }
        }
    }
    for (std::vector<Offset>* positions : {&reachable_, &unreachable_, &returns_}) {
        std::ranges::sort(*positions);
    }
}

} // namespace quadc::warnings
