// An iteration on its own takes as long as its critical path. However many iterations overlap, each still takes as long
// as its busiest resource, and as its longest recurrence, which is a path from a phi to that phi's next value (Dragon
// book, section 10.5.6). Unrolling can win back the difference.
#include "opt/loops/analysis/stalls.h"

#include "opt/loops/analysis/shape.h"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace quadc::opt {
namespace {

int latency_of(const Quad& quad, const ir::Costs& costs) {
    if (quad.op == Op::Load) {
        return costs.load + 1;
    }
    const bool is_float_arithmetic =
        quad.type == Type::F32 && (quad.op == Op::Add || quad.op == Op::Sub || quad.op == Op::Mul);
    return is_float_arithmetic ? std::max(costs.memory.float_latency, costs.multiply) : cost_of(quad, costs);
}

/// The length of the longest path from one of the phis to each value that depends on them.
std::unordered_map<TempId, int> path_lengths(Context& context, const Block& block, std::span<const Quad> sources) {
    std::unordered_map<TempId, int> lengths;
    for (const Quad& phi : sources) {
        lengths[phi.defined()] = 0;
    }
    for (const Quad& quad : std::span(block.quads).subspan(phi_count(block))) {
        int longest = -1;
        ir::for_each_use(context.function, quad, [&](Operand value) {
            const auto found = value.is_temp() ? lengths.find(value.temp()) : lengths.end();
            longest = found != lengths.end() ? std::max(longest, found->second) : longest;
        });
        if (longest >= 0 && quad.defined()) {
            lengths[quad.defined()] = longest + latency_of(quad, context.costs);
        }
    }
    return lengths;
}

int resource_bound(const Block& block, const ir::Costs& costs) {
    int operations = 0;
    int divider_cycles = 0;
    for (const Quad& quad : block.quads) {
        const bool uses_divider = (quad.op == Op::Div || quad.op == Op::Rem) && !quad.arg2.is_int();
        divider_cycles += uses_divider ? costs.divide : 0;
        operations += quad.op == Op::Phi ? 0 : ir::is_pure(quad.op) && ir::may_trap(quad.op) ? 4 : 1;
    }
    return std::max(divider_cycles, operations / costs.memory.issue_width);
}

} // namespace

int fillable_slots(Context& context, const Loop& loop) {
    constexpr std::size_t most_phis = 16;
    const Block& block = context.function.blocks[loop.header];
    const std::span<const Quad> variables = std::span(block.quads).first(phi_count(block));
    if (!context.costs.overlaps_arithmetic || loop.header != loop.latch || variables.size() > most_phis) {
        return 0;
    }
    int critical_path = 0;
    for (const auto& [value, length] : path_lengths(context, block, variables)) {
        critical_path = std::max(critical_path, length);
    }
    int bound = resource_bound(block, context.costs);
    for (const Quad& phi : variables) {
        if (const Operand next = input_from(context.function, phi, loop.latch); next.is_temp()) {
            bound = std::max(bound, path_lengths(context, block, {&phi, 1})[next.temp()]);
        }
    }
    return std::max(critical_path - bound, 0) * context.costs.memory.issue_width;
}

} // namespace quadc::opt
