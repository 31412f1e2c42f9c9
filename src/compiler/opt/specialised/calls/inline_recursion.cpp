// Recursive inlining: a small function's calls to itself are replaced by its own body, a few levels deep. Most levels
// of the recursion then need no activation record, and most calls that would return at once are never made.
// If the recursion branches, most of the calls that remain reach a base case. So each of those calls gets a copy of
// just the tests for the base cases, and is made only if they fail. This is known as partial inlining.
//
// The rewrite is legal when each call is replaced by a copy of the body as it was before the pass. A function with
// local arrays gets no whole copies, because each of its frames would grow. A partial copy only computes and loads,
// so the call that follows it can start again from the beginning.
#include "opt/edit/arrange.h"
#include "opt/edit/inlining.h"
#include "opt/passes.h"
#include "opt/specialised/calls/memoise.h"

#include <optional>

namespace quadc::opt {
namespace {

/// In falling order, so that inlining one call leaves the others where they are.
std::vector<std::pair<BlockId, std::size_t>> find_own_calls(const Context& context) {
    std::vector<std::pair<BlockId, std::size_t>> calls;
    for (const BlockId block : context.function.blocks.ids()) {
        const std::vector<Quad>& quads = context.function.blocks[block].quads;
        for (std::size_t index = 0; index < quads.size(); ++index) {
            if (quads[index].op == Op::Call && quads[index].arg1 == Operand(context.id)) {
                calls.emplace_back(block, index);
            }
        }
    }
    std::ranges::reverse(calls);
    return calls;
}

/// The blocks on the short paths from the entry to a return that have no side effects and do not go round a loop.
IdVector<BlockId, bool> find_base_cases(const Function& function) {
    constexpr int max_path_size = 8;
    const auto is_harmless = [](const Quad& quad) {
        const bool only_reads = quad.op == Op::Phi || quad.op == Op::Load || ir::is_terminator(quad.op);
        return (only_reads || is_speculable(quad)) && !quad.arg1.is_local();
    };
    IdVector<BlockId, std::optional<int>> path_sizes(function.blocks.size()); // at the start of each block
    IdVector<BlockId, bool> is_kept(function.blocks.size());
    path_sizes[entry_block] = 0;
    for (const BlockId id : function.blocks.ids()) {
        const Block& block = function.blocks[id];
        const int size = path_sizes[id].value_or(max_path_size + 1) + size_of(block);
        is_kept[id] = size <= max_path_size && std::ranges::all_of(block.quads, is_harmless);
        for (const BlockId next : is_kept[id] ? block.successors() : std::span<const BlockId>()) {
            path_sizes[next] = std::min(path_sizes[next].value_or(size), size);
        }
    }
    for (std::size_t index = function.blocks.size(); index-- > 0;) {
        const BlockId id(index);
        const std::span<const BlockId> targets = function.blocks[id].successors();
        const auto leads_on = [&](BlockId next) { return next > id && is_kept[next]; };
        is_kept[id] = is_kept[id] && (targets.empty() || std::ranges::any_of(targets, leads_on));
    }
    return is_kept;
}

/// A function that handles the base cases itself, and otherwise calls the whole function.
std::optional<Function> copy_base_cases(const Context& context) {
    const IdVector<BlockId, bool> is_kept = find_base_cases(context.function);
    if (!is_kept[entry_block]) {
        return std::nullopt;
    }
    Function copy = context.function;
    const Type type = copy.return_type;
    const Operand result = type == Type::Void ? Operand() : copy.add_temp(type);
    const Operand arguments = copy.argument_lists.add({copy.parameters.begin(), copy.parameters.end()});
    const BlockId call = copy.blocks.add({{{Op::Call, type, context.id, arguments, result, copy.position},
                                           {Op::Return, type, result, {}, {}, copy.position}}});
    for (const BlockId id : context.function.blocks.ids()) {
        for (BlockId& next : copy.blocks[id].successors()) {
            next = next > id && is_kept[next] ? next : call;
        }
    }
    arrange(copy);
    compact(copy);
    return copy.locals.empty() ? std::optional(copy) : std::nullopt;
}

/// Replaces each of the function's calls to itself by the body, unless that would add more than `room` quadruples.
bool inline_one_level(Context& context, const Function& body, std::int64_t& room) {
    const auto calls = find_own_calls(context);
    const std::int64_t growth = std::ssize(calls) * size_of(body);
    if (growth == 0 || growth > room || !context.program.may_grow(growth)) {
        return false;
    }
    room -= growth;
    for (const auto& [block, index] : calls) {
        inline_call(context.function, block, index, body);
    }
    return true;
}

} // namespace

Change inline_recursion(Context& context) {
    // Each level takes more registers. A processor that runs in order also waits for each call's loads and stores.
    const int max_levels = context.costs.overlaps_in_order() ? 5 : 3;
    Function& function = context.function;
    if (!context.program.call_graph.is_recursive(context.id)) {
        return Change::None;
    }
    const Function body = function;
    const std::optional<Function> base_cases = may_recurse_twice(context) ? copy_base_cases(context) : std::nullopt;
    std::int64_t room = frame_size_of(function) > 0 ? 0 : 120;
    int levels = 0;
    while (levels < max_levels && inline_one_level(context, body, room)) {
        ++levels;
    }
    if (levels > 0) {
        context.program.remark(function.position, "levels of the recursion of '{}' inlined: {}", function.name, levels);
    }
    room = 200;
    const bool has_base_cases = base_cases && inline_one_level(context, *base_cases, room);
    if (has_base_cases) {
        context.program.remark(function.position, "'{}' tests for its base cases before it calls itself",
                               function.name);
    }
    return change_if(levels > 0 || has_base_cases, Change::Flow);
}

} // namespace quadc::opt
