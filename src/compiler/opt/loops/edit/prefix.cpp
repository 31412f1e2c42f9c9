// Computes where a loop's first iterations end, and connects the new loop to the old one.
#include "opt/loops/edit/prefix.h"

namespace quadc::opt {

Prefix whole_batches(const TripCount& count, int size) {
    Context& context = count.evolution().context;
    Prefix prefix{count.evolution().loop, count.tested};
    const Offset position = position_of(context.function, prefix.loop);
    const std::int32_t batch = size * count.stride();
    Builder builder(context.function, position);
    const Operand origin = count.build_origin(builder);
    Operand covered;
    if (const auto trips = count.constant_trips()) {
        covered = constant(*trips / size * batch);
        prefix.rest = *trips % size == 0 ? Prefix::Rest::None : Prefix::Rest::Some;
    } else {
        if (!count.is_entered()) {
            prefix.guards.push_back(make_guard(origin, count.relation, count.bound, position));
        }
        const Operand span = count.build_span(builder);
        const bool can_mask = exact_log2(batch) >= 0 && context.costs.has_bit_operations;
        const Op divide = context.costs.has_floor_division ? Op::FloorDiv : Op::Div; // a negative span covers nothing
        covered = can_mask ? builder.make(Op::And, span, constant(-batch))
                           : builder.multiply(builder.make(divide, span, constant(batch)), constant(batch));
        prefix.guards.push_back(make_guard(covered, Relation::Greater, constant(0), position));
    }
    if (count.is_on_pointer()) {
        prefix.end =
            builder.address(count.element, origin, builder.add_multiple(constant(0), covered, count.direction()));
    } else {
        prefix.end = builder.add_multiple(origin, covered, count.direction());
    }
    builder.place_at_end(prefix.loop.preheader());
    return prefix;
}

BlockId connect_prefix(Function& function, const Prefix& prefix, Edge back) {
    const Loop& loop = prefix.loop;
    return connect_prefix(function, prefix, back, {loop.preheader(), {loop.latch, loop.header}});
}

BlockId connect_prefix(Function& function, const Prefix& prefix, Edge back, LoopEnds rest) {
    const auto [latch, header] = rest.back;
    const std::array<BlockId, 2> targets = function.blocks[latch].targets;
    const BlockId exit = targets[targets[0] == header ? 1 : 0];
    const BlockId after = function.blocks.add({{function.blocks[latch].terminator()}, targets});
    copy_inputs(function, {latch, header}, after);
    copy_inputs(function, {latch, exit}, after);
    if (prefix.rest != Prefix::Rest::Unknown) {
        set_jump(function.blocks[after], prefix.rest == Prefix::Rest::Some ? header : exit);
        // This tells the passes that follow where the rest begins.
        Builder builder(function, position_of(function, prefix.loop));
        builder.assign(prefix.tested.temp(), prefix.end);
        builder.place_at_end(after);
    }
    set_branch(function.blocks[back.from], prefix.relation, function.type_of(prefix.tested), prefix.tested, prefix.end,
               {back.to, after});
    return guard_entry(function, rest.preheader, prefix.guards, {back.to, header});
}

} // namespace quadc::opt
