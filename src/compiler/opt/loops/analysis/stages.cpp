// Running in step reverses a dependence of the outer loop if the next direction that is not = is >, as in (<, >) or
// (<, =, >). If they are all =, it is reversed if its sink is in an earlier stage than its source.
#include "opt/loops/analysis/stages.h"

#include "opt/loops/analysis/termination.h"
#include "opt/loops/edit/copies.h"

namespace quadc::opt {

Stages::Stages(const Nest& nest, std::vector<Loop> inner_loops)
    : outer_(nest.levels().front().loop), inner_loops_(std::move(inner_loops)) {
    for (const BlockId block : outer_.blocks()) {
        int stage = 0;
        for (const Loop& inner : inner_loops_) {
            stage += block > inner.latch ? 2 : inner.contains(block) ? 1 : 0;
        }
        stages_.push_back(stage);
    }
    const Loop& first = inner_loops_.front();
    if (nest.context.runs_every_iteration(outer_, first.header)) {
        return;
    }
    // The first stage is then the blocks from which the inner loop can be reached.
    const auto stage = [&](BlockId block) -> int& { return stages_[block.index() - outer_.header.index()]; };
    const BlockRange before{outer_.header, first.preheader()};
    for (const BlockId block : before) {
        stage(block) = last_stage();
    }
    stage(first.preheader()) = 0;
    for (std::vector<BlockId> pending{first.preheader()}; !pending.empty();) {
        const BlockId block = pending.back();
        pending.pop_back();
        for (const BlockId from : nest.context.flow().predecessors(block)) {
            if (block != outer_.header && stage(from) != 0) {
                stage(from) = 0;
                pending.push_back(from);
            }
        }
    }
    for (const BlockId block : before) {
        for (const BlockId to : nest.context.function.blocks[block].successors()) {
            if (stage(block) == 0 && stage(to) == last_stage()) {
                skips_.push_back({block, to});
            }
        }
    }
}

bool Stages::can_run_in_step(const Nest& nest, const Loop& inner) {
    const Function& function = nest.context.function;
    const Nest::Level& level = nest.levels()[nest.level_of(inner.header)];
    // The last value of another loop's variable depends on how long that loop ran, which may differ each time.
    const auto is_same_each_time = [&](TempId temp) {
        return nest.is_symbol(temp) ||
               (is_shared(nest, temp) &&
                std::ranges::count(level.path, nest.level_of(nest.context.definitions().block(temp))) > 0);
    };
    return level.path.size() > 1 && level.count && !level.count->is_on_pointer() &&
           leaves_only_at_latch(function, inner) && phi_count(function.blocks[latch_exit(function, inner)]) == 0 &&
           nest.is_symbol(level.count->bound) &&
           level.evolution->expand(level.count->tested).all_variables(is_same_each_time);
}

const InductionVariable* outer_induction_variable(const Nest& nest, Operand phi) {
    const InductionVariable* const variable = nest.levels().front().evolution->induction_variable(phi);
    return variable != nullptr && variable->element == Type::Void ? variable : nullptr;
}

bool is_shared(const Nest& nest, Operand phi) {
    const Nest::Level& level = nest.levels()[nest.level_of(nest.context.definitions().block(phi))];
    const InductionVariable* const variable =
        level.path.size() > 1 ? level.evolution->induction_variable(phi) : nullptr;
    return variable != nullptr && variable->element == Type::Void && nest.is_symbol(variable->start) &&
           nest.levels().front().evolution->is_invariant(variable->step);
}

bool is_needed_early(const Function& function, const Stages& stages, TempId phi) {
    bool is_needed = false;
    for (const BlockId block : stages.outer().blocks()) {
        for (const Quad& quad : function.blocks[block].quads) {
            if (stages.stage_of(block) != stages.last_stage() &&
                (block != stages.outer().header || quad.op != Op::Phi)) {
                ir::for_each_use(function, quad, [&](Operand value) { is_needed = is_needed || value == phi; });
            }
        }
    }
    return is_needed;
}

bool require_termination(const Nest& nest, Conditions& conditions) {
    return std::ranges::all_of(nest.levels(), [&](const Nest::Level& level) {
        return is_finite(nest.context, level.loop) || nest.require_extents(level.path, conditions);
    });
}

const Reference* find_reordered_store(const Nest& nest, const Stages& stages, std::optional<int> width,
                                      Conditions& conditions) {
    for (const Reference& source : nest.references()) {
        for (const Reference& sink : nest.references()) {
            const auto is_reversed = [&](const DirectionVector& directions) {
                return may_depend(nest, source, sink, directions, conditions);
            };
            DirectionVector directions{width ? Direction{1, *width - 1} : Direction::less()};
            for (const Loop& inner : stages.inner_loops()) {
                if (inner.contains(source.block) && inner.contains(sink.block)) {
                    directions.push_back(Direction::greater());
                    if (is_reversed(directions)) {
                        return source.is_store() ? &source : &sink;
                    }
                    directions.back() = Direction::equal();
                }
            }
            if (stages.stage_of(sink.block) < stages.stage_of(source.block) && is_reversed(directions)) {
                return source.is_store() ? &source : &sink;
            }
        }
    }
    return nullptr;
}

} // namespace quadc::opt
