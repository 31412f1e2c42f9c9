// Removes loops that have no effect and make no value that is used afterwards. As in C, such a loop is taken to end,
// unless none of its tests can ever change: that one is an endless loop, and stays.
#include "opt/edit/blocks.h"
#include "opt/loops/analysis/shape.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// Whether both blocks only jump to the same place, and bring its phis the same values.
bool are_equivalent_exits(const Function& function, BlockId first, BlockId second) {
    const Block& one = function.blocks[first];
    const Block& other = function.blocks[second];
    const auto only_jumps = [](const Block& block) { return block.quads.front().op == Op::Jump; };
    const auto has_same_inputs = [&](const Quad& phi) {
        return input_from(function, phi, first) == input_from(function, phi, second);
    };
    return first == second || (only_jumps(one) && only_jumps(other) && one.targets == other.targets &&
                               std::ranges::all_of(phis(function.blocks[one.targets[0]]), has_same_inputs));
}

/// The edge by which a dead loop can be left at once, or nothing if the loop is needed.
std::optional<Edge> exit_if_dead(Context& context, const Loop& loop) {
    const Function& function = context.function;
    const auto is_needed = [&](const Quad& quad) {
        return has_side_effects(context, quad) ||
               (quad.defined() && context.usage()[quad.defined()].last_block > loop.latch);
    };
    if (any_quad(function, loop, is_needed)) {
        return std::nullopt;
    }
    const std::vector<Edge> exits = exits_of(function, loop);
    const auto can_change = [&](Edge exit) {
        return !has_invariant_arguments(context, loop, function.blocks[exit.from].terminator());
    };
    const auto is_like_first = [&](Edge exit) { return are_equivalent_exits(function, exits.front().to, exit.to); };
    if (std::ranges::none_of(exits, can_change) || !std::ranges::all_of(exits, is_like_first)) {
        return std::nullopt;
    }
    return exits.front();
}

} // namespace

Change remove_dead_loops(Context& context) {
    Function& function = context.function;
    std::vector<std::pair<Loop, Edge>> dead;
    for (const Loop& loop : context.flow().loops()) {
        const bool is_inside_dead = !dead.empty() && dead.back().first.contains(loop.header);
        if (const auto exit = loop.is_shallow() && !is_inside_dead ? exit_if_dead(context, loop) : std::nullopt) {
            context.program.remark(position_of(function, loop), "loop removed: nothing uses its work");
            dead.emplace_back(loop, *exit);
        }
    }
    for (const auto& [loop, exit] : dead) {
        copy_inputs(function, exit, loop.preheader());
        set_jump(function.blocks[loop.preheader()], exit.to);
    }
    return change_if(!dead.empty(), Change::Flow);
}

} // namespace quadc::opt
