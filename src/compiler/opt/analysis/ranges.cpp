// Abstract interpretation over intervals (Cousot and Cousot). The phis of a loop start empty and are widened to the
// next of a few thresholds until nothing grows; one more round then narrows them. Each limit on the work only loses
// precision: after too many rounds the phis may have any value, and a branch that is not examined narrows nothing.
#include "opt/analysis/ranges.h"

#include "ir/evaluate.h"

namespace quadc::opt {
namespace {

Interval widened(Interval old, Interval grown) {
    static constexpr std::array<std::int64_t, 6> lows{1, 0, -1, -(1 << 30), INT32_MIN + 1, INT32_MIN};
    static constexpr std::array<std::int64_t, 6> highs{0, 1, 1 << 20, (1 << 30) - 1, INT32_MAX - 1, INT32_MAX};
    Interval result = hull(old, grown);
    if (!old.is_empty() && result.low < old.low) {
        result.low = *std::ranges::find_if(lows, [&](std::int64_t low) { return low <= result.low; });
    }
    if (!old.is_empty() && result.high > old.high) {
        result.high = *std::ranges::find_if(highs, [&](std::int64_t high) { return high >= result.high; });
    }
    return result;
}

constexpr int any_order = 7;

/// The orders of two numbers that a relation admits, as bits: 1 for less, 2 for equal and 4 for greater.
int orders_of(Relation relation) {
    static constexpr std::array orders{2, 5, 1, 6, 4, 3, 1, 6, 4, 3};
    return orders[static_cast<std::size_t>(relation)];
}

/// The orders that a known relation leaves open. They are unsigned orders if `asked` is unsigned, and otherwise signed.
/// Signed and unsigned relations agree only about whether the numbers are equal.
int orders_given(Relation known, Relation asked) {
    if (is_equality(known) || is_unsigned(known) == is_unsigned(asked)) {
        return orders_of(known);
    }
    return ir::holds(known, 0, 0) ? any_order : orders_of(Relation::NotEqual);
}

std::optional<bool> decide_by_orders(int possible, Relation relation) {
    if ((possible & ~orders_of(relation)) == 0) {
        return true;
    }
    return (possible & orders_of(relation)) == 0 ? std::optional(false) : std::nullopt;
}

} // namespace

Ranges::Ranges(const Function& function, const Flow& flow, const Definitions& definitions, bool wraps)
    : function_(function), flow_(flow), dominators_(flow.dominators()), definitions_(definitions), wraps_(wraps),
      intervals_(function.temps.size(), Interval::nothing()) {
    for (const TempId parameter : function.parameters) {
        intervals_[parameter] = {};
    }
    collect_facts();
    if (!flow.is_reducible()) {
        solve({entry_block, BlockId(function.blocks.size() - 1)});
        return;
    }
    for (BlockId block = entry_block; function.blocks.contains(block); block = BlockId(block.index() + 1)) {
        if (flow.is_header(block)) {
            const Loop& loop = flow.loops()[flow.loop_of(block)];
            solve(loop.blocks());
            block = loop.latch;
        } else {
            update({block, block}, Phase::Narrow);
        }
    }
}

void Ranges::collect_facts() {
    std::vector<std::pair<TempId, Fact>> facts;
    std::vector<std::pair<TempId, Fact>> masks;
    for (const BlockId block : function_.blocks.ids()) {
        if (flow_.predecessors(block).size() != 1) {
            continue;
        }
        const Edge edge{flow_.predecessors(block)[0], block};
        const Quad& branch = function_.blocks[edge.from].terminator();
        for (const Operand value : {branch.arg1, branch.arg2}) {
            const auto fact = fact_on_edge(value, edge);
            if (!fact) {
                continue;
            }
            facts.emplace_back(value.temp(), *fact);
            const auto masked = definitions_.with_constant(value, Op::And);
            if (masked && masked->arg1.is_temp() && fact->relation == Relation::Equal && fact->other.is_int(0)) {
                masks.emplace_back(masked->arg1.temp(), Fact{block, Relation::Equal, masked->arg2});
            }
        }
    }
    facts_ = {function_.temps.size(), facts};
    zero_masks_ = {function_.temps.size(), masks};
}

std::optional<Ranges::Fact> Ranges::fact_on_edge(Operand value, Edge edge) const {
    const Block& from = function_.blocks[edge.from];
    const Quad& branch = from.terminator();
    if (branch.op != Op::Branch || branch.type != Type::I32 || !value.is_temp() || from.successor_count() != 2 ||
        (value != branch.arg1 && value != branch.arg2) || (edge.to != from.targets[0] && edge.to != from.targets[1])) {
        return std::nullopt;
    }
    const Relation relation = edge.to == from.targets[0] ? branch.relation : ir::negated(branch.relation);
    return value == branch.arg1 ? Fact{edge.to, relation, branch.arg2}
                                : Fact{edge.to, ir::swapped(relation), branch.arg1};
}

/// The last few that might hold in the block. The caller tests for dominance.
std::span<const Ranges::Fact> Ranges::facts_before(Operand value, BlockId block) const {
    constexpr std::size_t max_facts = 24;
    if (!value.is_temp()) {
        return {};
    }
    const std::span<const Fact> all = facts_[value.temp()];
    const auto count = static_cast<std::size_t>(std::ranges::upper_bound(all, block, {}, &Fact::block) - all.begin());
    return all.first(count).last(std::min(count, max_facts));
}

Interval Ranges::anywhere(Operand value) const {
    if (value.is_int()) {
        return on_target({value.int_value(), value.int_value()});
    }
    return value.is_temp() && intervals_.contains(value.temp()) ? on_target(intervals_[value.temp()]) : Interval();
}

Interval Ranges::at(Operand value, BlockId block, bool narrows_others) const {
    const bool has_facts = value.is_temp() && !facts_[value.temp()].empty();
    return has_facts ? narrowed_by_facts(value, block, narrows_others) : anywhere(value);
}

Interval Ranges::narrowed_by_facts(Operand value, BlockId block, bool narrows_others) const {
    Interval interval = anywhere(value);
    for (const Fact& fact : facts_before(value, block)) {
        if (dominators_.dominates(fact.block, block)) {
            const Interval other = narrows_others ? at(fact.other, block, false) : anywhere(fact.other);
            interval = on_target(narrowed(interval, fact.relation, other));
        }
    }
    return interval;
}

Interval Ranges::on_edge(Operand value, Edge edge) const {
    const Interval interval = at(value, edge.from);
    const auto fact = fact_on_edge(value, edge);
    return fact ? on_target(narrowed(interval, fact->relation, at(fact->other, edge.from))) : interval;
}

/// The values of an integer in those runs of the block in which a comparison holds.
Interval Ranges::given(Operand value, const Quad& test, BlockId block, int depth) const {
    const Interval known = at(value, block);
    if (value == test.arg1) {
        return on_target(narrowed(known, test.relation, at(test.arg2, block)));
    }
    if (value == test.arg2) {
        return on_target(narrowed(known, ir::swapped(test.relation), at(test.arg1, block)));
    }
    const Quad quad = definitions_.of(value);
    if (depth == 0 || quad.op < Op::Add || quad.op > Op::ShrLogical) {
        return known;
    }
    const Interval left = given(quad.arg1, test, block, depth - 1);
    return intersection(known, results_of(quad.op, left, given(quad.arg2, test, block, depth - 1)));
}

/// The test narrows each of the two values, as it did when it was a branch.
Interval Ranges::evaluate_choice(const Quad& choice, BlockId block) const {
    constexpr int max_depth = 2;
    const std::vector<Operand>& values = function_.arguments(choice);
    Quad test = definitions_.of(choice.arg1);
    if (test.op != Op::Compare || test.type != Type::I32) {
        return hull(at(values[0], block), at(values[1], block));
    }
    const Interval if_true = given(values[0], test, block, max_depth);
    test.relation = ir::negated(test.relation);
    return hull(if_true, given(values[1], test, block, max_depth));
}

Interval Ranges::evaluate(const Quad& quad, BlockId block) const {
    Interval result = Interval::nothing();
    switch (quad.op) {
    case Op::Phi:
        for (const PhiInput& input : function_.phi_inputs(quad)) {
            result = hull(result, on_edge(input.value, {input.from, block}));
        }
        return result;
    case Op::Select: return evaluate_choice(quad, block);
    case Op::Copy: return at(quad.arg1, block);
    case Op::Compare: return {0, 1};
    case Op::Load: return quad.type == Type::I8 ? Interval{0, UINT8_MAX} : Interval();
    default: break;
    }
    if (quad.op < Op::Add || quad.op > Op::ShrLogical) {
        return {};
    }
    result = results_of(quad.op, at(quad.arg1, block), at(quad.arg2, block));
    if (quad.op == Op::Mul && quad.arg1 == quad.arg2 && result != Interval()) {
        return intersection(result, {0, INT32_MAX});
    }
    return result;
}

/// Returns whether a phi at the end of a backward edge has grown.
bool Ranges::update(BlockRange blocks, Phase phase) {
    bool has_grown = false;
    for (const BlockId block : blocks) {
        const bool closes_cycle = block != entry_block && flow_.predecessors(block).back() >= block;
        for (const Quad& quad : function_.blocks[block].quads) {
            if (!quad.defined() || ir::result_type(quad) != Type::I32) {
                continue;
            }
            Interval& interval = intervals_[quad.defined()];
            if (quad.op != Op::Phi || !closes_cycle || phase == Phase::Narrow) {
                interval = evaluate(quad, block);
                continue;
            }
            const Interval wider = phase == Phase::GiveUp ? Interval() : widened(interval, evaluate(quad, block));
            has_grown |= wider != interval;
            interval = wider;
        }
    }
    return has_grown;
}

void Ranges::solve(BlockRange blocks) {
    constexpr int max_rounds = 24;
    for (int round = 1; update(blocks, Phase::Widen); ++round) {
        if (round == max_rounds) {
            update(blocks, Phase::GiveUp);
            break;
        }
    }
    update(blocks, Phase::Narrow);
}

std::optional<bool> Ranges::decide_directly(Operand left, Relation relation, Operand right, BlockId block) const {
    int possible = left == right ? orders_of(Relation::Equal) : any_order;
    for (const Fact& fact : facts_before(left, block)) {
        if (fact.other == right && dominators_.dominates(fact.block, block)) {
            possible &= orders_given(fact.relation, relation);
        }
    }
    const auto known = decide_by_orders(possible, relation);
    return known ? known : opt::decide(at(left, block), relation, at(right, block));
}

/// A relation holds of a phi if it holds of each input on its edge, as with the counter of a rotated loop.
std::optional<bool> Ranges::decide_by_inputs(Operand phi, Relation relation, Operand right) const {
    const Quad quad = definitions_.of(phi);
    const BlockId block = definitions_.block(phi);
    const BlockId other_block = definitions_.block(right);
    if (quad.op != Op::Phi || other_block == block || !dominators_.dominates(other_block, block)) {
        return std::nullopt;
    }
    std::optional<bool> agreed;
    for (const PhiInput& input : function_.phi_inputs(quad)) {
        const std::optional<bool> known = decide_on_edge(input.value, relation, right, {input.from, block});
        if (!known || (agreed && agreed != known)) {
            return std::nullopt;
        }
        agreed = known;
    }
    return agreed;
}

std::optional<bool> Ranges::decide(Operand left, Relation relation, Operand right, BlockId block) const {
    auto known = decide_directly(left, relation, right, block);
    known = known ? known : decide_by_inputs(left, relation, right);
    return known ? known : decide_by_inputs(right, ir::swapped(relation), left);
}

std::optional<bool> Ranges::decide_on_edge(Operand left, Relation relation, Operand right, Edge edge) const {
    std::optional<bool> known;
    if (const auto fact = fact_on_edge(left, edge); fact && fact->other == right) {
        known = decide_by_orders(orders_given(fact->relation, relation), relation);
    }
    known = known ? known : opt::decide(on_edge(left, edge), relation, on_edge(right, edge));
    return known ? known : decide_directly(left, relation, right, edge.from);
}

bool Ranges::is_multiple_of(Operand value, std::int32_t power_of_two, BlockId block) const {
    constexpr std::size_t max_facts = 16;
    const std::span<const Fact> facts = value.is_temp() ? zero_masks_[value.temp()] : std::span<const Fact>();
    return std::ranges::any_of(facts.first(std::min(facts.size(), max_facts)), [&](const Fact& fact) {
        return ((power_of_two - 1) & ~fact.other.int_value()) == 0 && dominators_.dominates(fact.block, block);
    });
}

} // namespace quadc::opt
