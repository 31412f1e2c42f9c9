// A recursion is well-founded if it has a ranking function: a natural number that each recursive call makes smaller.
// Several may be combined in lexicographic order, as for Ackermann's function. Integers wrap, so `f(n - 2)` makes
// progress only where `n - 2` is known not to overflow.
#include "opt/calls/returning.h"

#include "opt/loops/analysis/termination.h"

namespace quadc::opt {
namespace {

struct RecursiveCall {
    BlockId block;
    std::span<const Operand> arguments;
};

/// How far a parameter still has to move in one direction, modulo 2^32, to reach a limit.
struct Ranking {
    TempId parameter;
    int direction = 0; ///< 1 or -1; with 0, the ranking is the parameter's magnitude
    Operand limit{};   ///< a constant or a parameter; if there is none, the greatest or the least int
};

/// The candidates. Their number is bounded, which keeps the time linear.
std::vector<Ranking> guess_rankings(Context& context) {
    constexpr std::size_t max_rankings = 64;
    const auto is_parameter = [&](Operand value) { return context.definitions().parameter_index(value) >= 0; };
    std::vector<Ranking> rankings;
    for (const TempId parameter : context.function.parameters) {
        if (context.function.type_of(parameter) == Type::I32) {
            rankings.insert(rankings.end(), {{parameter, -1}, {parameter, 1}, {parameter, 0}});
        }
    }
    for (const Block& block : context.function.blocks) {
        const Quad& test = block.terminator();
        if (test.op != Op::Branch || test.type != Type::I32 || !is_equality(test.relation)) {
            continue;
        }
        for (const auto& [tested, limit] : {std::pair(test.arg1, test.arg2), std::pair(test.arg2, test.arg1)}) {
            if (is_parameter(tested) && (limit.is_int() || is_parameter(limit))) {
                rankings.insert(rankings.end(), {{tested.temp(), -1, limit}, {tested.temp(), 1, limit}});
            }
        }
    }
    rankings.resize(std::min(rankings.size(), max_rankings));
    return rankings;
}

/// What a parameter or a constant is in the called activation.
Operand value_in_callee(Context& context, const RecursiveCall& call, Operand value) {
    const int index = context.definitions().parameter_index(value);
    return index >= 0 ? call.arguments[index] : value;
}

bool has_smaller_magnitude(Context& context, Operand argument, TempId parameter, BlockId block) {
    const Quad source = context.definitions().of(argument);
    if (source.op == Op::Rem && source.arg2 == parameter) {
        return true;
    }
    if (source.arg1 != parameter || !source.arg2.is_int()) {
        return false;
    }
    const auto is_known = [&](Relation relation) {
        return context.ranges().proves(parameter, relation, constant(0), block);
    };
    return (source.op == Op::Div && source.arg2.int_value() > 1 && is_known(Relation::NotEqual)) ||
           (source.op == Op::Shr && (source.arg2.int_value() & 31) != 0 && is_known(Relation::Greater));
}

bool decreases(Context& context, const Ranking& ranking, const RecursiveCall& call) {
    const Operand argument = value_in_callee(context, call, ranking.parameter);
    if (ranking.direction == 0) {
        return has_smaller_magnitude(context, argument, ranking.parameter, call.block);
    }
    const Linear sum = Linear::of(argument, context.definitions());
    const std::int64_t step = sum.offset;
    if (sum.terms().size() != 1 || sum.factor_of(ranking.parameter) != 1 || step * ranking.direction <= 0) {
        return false;
    }
    if (!ranking.limit.is_none()) {
        return step == ranking.direction &&
               context.ranges().proves(ranking.parameter, Relation::NotEqual, ranking.limit, call.block);
    }
    return context.ranges().at(ranking.parameter, call.block).is_within(INT32_MIN - step, INT32_MAX - step);
}

/// If no call increases a ranking, those that decrease it can happen only finitely often, and are set aside.
bool is_well_founded(Context& context, std::vector<RecursiveCall> calls) {
    const std::vector<Ranking> rankings = guess_rankings(context);
    const auto sets_calls_aside = [&](const Ranking& ranking) {
        const auto makes_progress = [&](const RecursiveCall& call) { return decreases(context, ranking, call); };
        const auto does_not_increase = [&](const RecursiveCall& call) {
            return value_in_callee(context, call, ranking.limit) == ranking.limit &&
                   (value_in_callee(context, call, ranking.parameter) == ranking.parameter || makes_progress(call));
        };
        return std::ranges::all_of(calls, does_not_increase) && std::erase_if(calls, makes_progress) > 0;
    };
    while (!calls.empty()) {
        if (std::ranges::none_of(rankings, sets_calls_aside)) {
            return false;
        }
    }
    return true;
}

bool always_returns(Context& context) {
    std::vector<RecursiveCall> calls;
    for (const BlockId block : context.function.blocks.ids()) {
        for (const Quad& quad : context.function.blocks[block].quads) {
            if (quad.op == Op::Call && quad.arg1.function() == context.id) {
                calls.push_back({block, context.function.arguments(quad)});
            } else if (quad.op == Op::Call && context.summary_of(quad).may_not_return) {
                return false;
            }
        }
    }
    const auto ends = [&](const Loop& loop) { return loop.is_shallow() && is_finite(context, loop); };
    return context.flow().is_reducible() && std::ranges::all_of(context.flow().loops(), ends) &&
           is_well_founded(context, std::move(calls));
}

} // namespace

void try_to_prove_return(Context& context) {
    Summary& summary = context.program.summaries[context.id];
    // No pass could use the proof for a function that has no callers, or whose calls are observable anyway.
    if (summary.may_not_return && !summary.does_io && !context.program.call_graph.callers(context.id).empty()) {
        summary.may_not_return = !always_returns(context);
    }
}

} // namespace quadc::opt
