// Loop versioning by sign. A number that a loop repeatedly divides by a positive constant, as in taking its digits,
// keeps its sign. One test before the loop therefore gives a version in which value-range analysis finds that it is
// never negative, and its quotients and remainders need no correction for rounding toward zero.
//
// The rewrite is legal when the loop can be copied, which is always: the two versions are the same until other passes
// improve them.
#include "opt/loops/analysis/shape.h"
#include "opt/loops/edit/copies.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

/// A test of the first value, where its sign is not known, of each phi that is only ever divided.
std::vector<Quad> guard_dividends(Context& context, const Loop& loop) {
    std::vector<Quad> guards;
    for (const Quad& phi : phis(context.function.blocks[loop.header])) {
        const auto update = context.definitions().with_constant(input_from(context.function, phi, loop.latch), Op::Div);
        const Operand start = input_from(context.function, phi, loop.preheader());
        if (update && update->arg1 == phi.result && update->arg2.int_value() > 1 &&
            !context.ranges().decide(start, Relation::GreaterOrEqual, constant(0), loop.preheader())) {
            guards.push_back(make_guard(start, Relation::GreaterOrEqual, constant(0), update->position));
        }
    }
    return guards;
}

} // namespace

Change version_by_sign(Context& context) {
    constexpr int max_size = 60;
    Function& function = context.function;
    std::vector<std::pair<Loop, std::vector<Quad>>> chosen;
    for (const Loop& loop : context.flow().loops()) {
        if (!loop.is_innermost() || !context.costs.has_bit_operations || size_of(function, loop) > max_size) {
            continue;
        }
        std::vector<Quad> guards = guard_dividends(context, loop);
        if (!guards.empty() && context.program.may_grow(size_of(function, loop))) {
            context.program.remark(position_of(function, loop),
                                   "loop given a version for dividends that are not negative");
            chosen.emplace_back(loop, std::move(guards));
        }
    }
    for (const auto& [loop, guards] : chosen) {
        add_version(function, loop, guards);
    }
    return change_if(!chosen.empty(), Change::Flow);
}

} // namespace quadc::opt
