// Linear-function test replacement. An induction variable that only counts the iterations is removed: the loop tests a
// pointer that it steps anyway, or else counts down to zero, which needs no register for the bound. Where `<` costs
// more than `!=`, the test becomes `!=`.
//
// The rewrite is legal when the trip count is exact and the loop calls no timer. A pointer may be tested only if its
// end value cannot wrap: the trip count is small, or the loop runs to completion and accesses memory through the
// pointer in every iteration. A removed variable may be used afterwards only if the latch is the loop's one exit.
#include "opt/loops/analysis/termination.h"
#include "opt/loops/analysis/trip_count.h"
#include "opt/loops/edit/copies.h"
#include "opt/loops/edit/induction_variables.h"
#include "opt/passes.h"

namespace quadc::opt {
namespace {

class TestReplacer {
public:
    TestReplacer(Evolution& evolution, const TripCount& count)
        : evolution_(evolution), context_(evolution.context), function_(context_.function), loop_(evolution.loop),
          count_(count), position_(position_of(function_, loop_)), builder_(function_, position_) {}

    /// If a removed counter is used after the loop, the assignment of its final value is added to the list.
    bool run(std::vector<std::pair<BlockId, Quad>>& final_values) {
        const InductionVariable* const counter = find_removable_counter();
        const InductionVariable* const pointer =
            counter != nullptr && context_.costs.compares_pointers ? find_pointer() : nullptr;
        const bool is_against_zero = count_.bound.is_int(0);
        const bool prefers_equality =
            count_.relation != Relation::NotEqual && context_.costs.ordered_branch > 0 && !is_against_zero;
        if ((pointer == nullptr && !prefers_equality && (counter == nullptr || is_against_zero)) ||
            !count_.is_exact() || (count_.stride() > 1 && !count_.can_build_back_edge_count())) {
            return false;
        }
        if (counter != nullptr && is_used_after(counter->next)) {
            const Quad copy{Op::Copy, Type::I32, first_failing_value(), {}, counter->next, position_};
            final_values.emplace_back(latch_exit(function_, loop_), copy);
        }
        if (pointer != nullptr) {
            const Operand length = builder_.multiply(build_trips(), constant(pointer->step.offset()));
            finish(Type::Ptr, pointer->next, builder_.address(pointer->element, pointer->start, length));
            context_.program.remark(position_, "induction variable removed: the loop now tests a pointer");
        } else if (counter != nullptr && !is_against_zero) {
            const InductionVariable left =
                add_induction_variable(function_, loop_, build_trips(), constant(-1), Type::Void, position_);
            finish(Type::I32, left.next, constant(0));
            context_.program.remark(position_, "loop now counts down to zero");
        } else {
            finish(Type::I32, count_.tested, first_failing_value());
            context_.program.remark(position_, "loop's test replaced by !=, which costs less");
        }
        return true;
    }

private:
    bool is_used_after(Operand value) const { return context_.usage()[value.temp()].last_block > loop_.latch; }

    /// The tested variable, if it is only a counter: nothing in the loop uses it but its own step and the test.
    const InductionVariable* find_removable_counter() const {
        const auto counter =
            std::ranges::find(evolution_.induction_variables(), count_.tested, &InductionVariable::next);
        if (counter == evolution_.induction_variables().end() ||
            context_.definitions().of(counter->next).arg1 != counter->phi ||
            context_.usage()[counter->phi].count != 1) {
            return nullptr;
        }
        int uses = 0;
        for_each_quad(function_, loop_, [&](const Quad& quad) {
            ir::for_each_use(function_, quad, [&](Operand value) { uses += value == counter->next ? 1 : 0; });
        });
        const bool is_needed_after = is_used_after(counter->next) && !leaves_only_at_latch(function_, loop_);
        return uses == 2 && !is_needed_after ? &*counter : nullptr;
    }

    /// A pointer that cannot meet its end value early by wrapping. If it is used in each iteration, and the loop runs
    /// to completion, then that value lies within one step of its array.
    const InductionVariable* find_pointer() const {
        const InductionVariable* best = nullptr;
        for (const InductionVariable& pointer : evolution_.induction_variables()) {
            const std::int64_t stride = std::abs(std::int64_t{pointer.step.offset()});
            if (pointer.element == Type::Void || !pointer.step.is_constant() || stride == 0 || stride > (1 << 20) ||
                (best != nullptr && std::abs(best->step.offset()) <= stride)) {
                continue;
            }
            // An array of bytes may be so long that its length is negative as an `int`.
            const bool length_fits =
                is_in_short_array(context_, pointer.start, pointer.element) || !context_.costs.has_wide_addresses;
            if ((length_fits && is_always_accessed(pointer.phi) && runs_to_completion(context_, loop_)) ||
                count_.max_trips() < (1 << 29) / stride) {
                best = &pointer;
            }
        }
        return best;
    }

    bool is_always_accessed(Operand pointer) const {
        return any_quad_of_every_iteration(context_, loop_, [&](const Quad& quad) {
            return is_access(quad) && quad.arg1 == pointer && quad.arg2.is_int();
        });
    }

    Operand build_trips() {
        return count_.stride() == 1 ? count_.build_span(builder_)
                                    : builder_.add(count_.build_back_edge_count(builder_), constant(1));
    }

    Operand first_failing_value() {
        if (count_.stride() == 1) {
            return builder_.add(count_.bound, constant(count_.is_inclusive() ? count_.step : 0));
        }
        const Operand travelled = builder_.multiply(build_trips(), constant(count_.step));
        return builder_.add(count_.build_origin(builder_), travelled);
    }

    void finish(Type type, Operand tested, Operand end) {
        builder_.place_at_end(loop_.preheader());
        Block& latch = function_.blocks[loop_.latch];
        const Relation relation = latch.targets[0] == loop_.header ? Relation::NotEqual : Relation::Equal;
        set_branch(latch, relation, type, tested, end, latch.targets);
    }

    Evolution& evolution_;
    Context& context_;
    Function& function_;
    const Loop& loop_;
    const TripCount& count_;
    const Offset position_;
    Builder builder_;
};

} // namespace

Change replace_tests(Context& context) {
    Change change = Change::None;
    std::vector<std::pair<BlockId, Quad>> final_values;
    for (const Loop& loop : context.flow().loops()) {
        if (loop.is_shallow() && !uses_timers(context, loop)) {
            Evolution evolution(context, loop);
            const auto count = TripCount::of(evolution);
            change |= change_if(count && !count->is_on_pointer() && TestReplacer(evolution, *count).run(final_values));
        }
    }
    for (const auto& [exit, copy] : final_values) {
        insert_after_phis(context.function.blocks[exit], {&copy, 1});
        context.function.is_ssa = false;
    }
    return change;
}

} // namespace quadc::opt
