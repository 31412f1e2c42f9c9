// An analysis is still right if what it was computed from is unchanged. So the flow graph is compared for the loops
// and the dominators, and the quadruples for the ranges and the uses. The definitions and the summary of side effects
// outlive changes to the quadruples, so they are compared with the function as it is now.
#include "opt/change_check.h"

#include <tuple>

namespace quadc::opt {
namespace {

bool is_same_quad(const Quad& one, const Quad& other) {
    const auto fields = [](const Quad& quad) {
        return std::tuple(quad.op, quad.type, quad.arg1, quad.arg2, quad.result, quad.relation);
    };
    return fields(one) == fields(other);
}

std::vector<Operand> uses_of(const Function& function, const Quad& quad) {
    std::vector<Operand> uses;
    ir::for_each_use(function, quad, [&](Operand value) { uses.push_back(value); });
    return uses;
}

bool has_same_edges(const Function& before, const Function& after) {
    return std::ranges::equal(before.blocks, after.blocks, {}, &Block::targets, &Block::targets);
}

bool has_same_quads(const Function& before, const Function& after) {
    const auto is_same = [&](const Quad& one, const Quad& other) {
        return is_same_quad(one, other) && uses_of(before, one) == uses_of(after, other);
    };
    return std::ranges::equal(before.blocks, after.blocks, [&](const Block& one, const Block& other) {
        return one.targets == other.targets && std::ranges::equal(one.quads, other.quads, is_same);
    });
}

bool matches_function(const Definitions& definitions, const Function& function) {
    for (const BlockId block : function.blocks.ids()) {
        for (const Quad& quad : function.blocks[block].quads) {
            const TempId temp = quad.defined();
            if (temp && (definitions.block(temp) != block || !is_same_quad(definitions.of(temp), quad))) {
                return false;
            }
        }
    }
    return true;
}

/// A summary may claim more than the function does, but never less.
bool escapes_summary(const Quad& quad, const Context& context) {
    const Summary& summary = context.program.summaries[context.id];
    if (quad.op == Op::Call) {
        const Summary& callee = context.summary_of(quad);
        return (callee.does_io && !summary.does_io) || (callee.uses_timers && !summary.uses_timers);
    }
    const Footprint& written = summary.writes;
    return quad.op == Op::Store && quad.arg1.is_global() && !written.is_everything &&
           !written.globals[bit_of(quad.arg1.global())];
}

} // namespace

std::optional<std::string> find_stale_analysis(const Function& before, Change reported, Context& context) {
    const Function& after = context.function;
    if (reported != Change::Flow && !has_same_edges(before, after)) {
        return "changed the flow graph, but kept the loops and the dominators";
    }
    if (reported == Change::None && !has_same_quads(before, after)) {
        return "changed quadruples, but kept every analysis";
    }
    if (!matches_function(context.definitions(), after)) {
        return "kept definitions that differ from the quadruples";
    }
    if (has_quad(after, [&](const Quad& quad) { return escapes_summary(quad, context); })) {
        return "added a side effect that the function's summary lacks";
    }
    return std::nullopt;
}

bool is_unchanged(const Module& before, const Module& after) {
    return before.globals.size() == after.globals.size() &&
           std::ranges::equal(before.functions, after.functions, has_same_quads);
}

} // namespace quadc::opt
