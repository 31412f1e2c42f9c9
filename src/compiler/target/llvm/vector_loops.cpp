// The function is not in SSA form, so one walk over the block numbers its values. A linear value is computed only for
// the first iteration. Any other value is computed in each lane.
#include "target/llvm/vector_loops.h"

#include "target/llvm/arithmetic.h"
#include "target/llvm/vector_memory.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <map>
#include <span>
#include <utility>

namespace quadc::target::llvm {
namespace {

using ir::Op;
using ir::Operand;
using ir::Quad;
using ir::Relation;
using ir::Type;

constexpr std::size_t longest_vector_loop = 200; ///< in quadruples
constexpr std::size_t most_overlap_tests = 40;

/// The constant that the quadruple adds to its first argument, if that is all that it does.
std::optional<std::int32_t> added_constant(const Quad& quad) {
    if (quad.op == Op::Copy) {
        return 0;
    }
    const bool adds = (quad.op == Op::Add && quad.type == Type::I32) || (quad.op == Op::Address && is_word(quad.type));
    return adds && quad.arg2.is_int() ? std::optional(quad.arg2.int_value()) : std::nullopt;
}

/// Each temporary that the block assigns, with its step if it is an induction variable.
std::map<Operand, std::optional<std::int32_t>> find_steps(std::span<const Quad> body) {
    // Each temporary as a value on entry plus a constant. The operand is empty if it has no such form.
    std::map<Operand, std::pair<Operand, std::int64_t>> sums;
    for (const Quad& quad : body) {
        if (quad.defined()) {
            const std::optional<std::int32_t> added = added_constant(quad);
            const auto [origin, offset] =
                sums.contains(quad.arg1) ? sums[quad.arg1] : std::pair(quad.arg1, std::int64_t{0});
            sums[quad.result] = {added ? origin : Operand(), offset + added.value_or(0)};
        }
    }
    std::map<Operand, std::optional<std::int32_t>> steps;
    for (const auto& [temp, sum] : sums) {
        const bool is_induction = sum.first == temp && std::abs(sum.second) <= INT32_MAX;
        steps[temp] = is_induction ? std::optional(static_cast<std::int32_t>(sum.second)) : std::nullopt;
    }
    return steps;
}

class LoopPlanner {
public:
    LoopPlanner(const ir::Function& function, ir::BlockId id)
        : function_(function), id_(id), block_(function.blocks[id]),
          body_(std::span(block_.quads).first(block_.quads.size() - 1)), steps_(find_steps(body_)) {}

    std::optional<VectorLoop> plan(const IdVector<ir::TempId, bool>& is_shared) {
        if (!std::ranges::all_of(body_, [&](const Quad& quad) { return add(quad); }) || loop_.direction == 0 ||
            !find_test() || !close_accumulators() || !pair_accesses()) {
            return std::nullopt;
        }
        for (const auto& [temp, step] : steps_) {
            const auto is_its_entry = [&, assigned = temp](const LoopValue& value) {
                return value.is_on_entry && value.quad.arg1 == assigned;
            };
            loop_.leaves_last_iteration |= is_shared[temp.temp()] && std::ranges::none_of(loop_.values, is_its_entry);
        }
        choose_lanes();
        return std::move(loop_);
    }

private:
    std::size_t value_of(Operand operand) {
        if (const auto found = current_.find(operand); found != current_.end()) {
            return found->second;
        }
        const std::size_t index = loop_.values.size();
        const std::optional<std::int32_t> step = steps_.contains(operand) ? steps_.at(operand) : 0;
        loop_.values.push_back({{Op::Copy, function_.type_of(operand), operand}, {}, step, true});
        if (!step) {
            accumulator_of_[index] = loop_.accumulators.size();
            loop_.accumulators.push_back({index});
        }
        return current_[operand] = index;
    }

    bool add(const Quad& quad) {
        if (quad.op == Op::Call) {
            return false;
        }
        LoopValue value{quad};
        ir::for_each_use(function_, quad, [&](Operand input) { value.inputs.push_back(value_of(input)); });
        value.step = value.is_access() ? std::nullopt : step_of(value);
        const std::size_t index = loop_.values.size();
        loop_.values.push_back(value);
        if (quad.defined()) {
            current_[quad.result] = index;
        }
        if (value.is_access()) {
            return add_access(index);
        }
        return value.step || (has_vector_form(quad) && follow_accumulator(index));
    }

    // Linear values and accesses

    std::optional<std::int32_t> step_of(const LoopValue& value) const {
        const Quad& quad = value.quad;
        std::vector<std::uint32_t> steps;
        for (const std::size_t input : value.inputs) {
            const std::optional<std::int32_t> step = loop_.values[input].step;
            if (!step) {
                return std::nullopt;
            }
            steps.push_back(static_cast<std::uint32_t>(*step));
        }
        if (std::ranges::count(steps, 0) == std::ssize(steps) && (!ir::may_trap(quad.op) || has_vector_form(quad))) {
            return 0;
        }
        if (quad.op == Op::Copy) {
            return steps[0];
        }
        if (quad.op == Op::Address) {
            return is_word(quad.type) ? std::optional<std::int32_t>(steps[0] + steps[1]) : std::nullopt;
        }
        // No float has a step other than 0, so these are operations on integers.
        switch (quad.op) {
        case Op::Add: return steps[0] + steps[1];
        case Op::Sub: return steps[0] - steps[1];
        case Op::Neg: return 0 - steps[0];
        case Op::Mul:
            return quad.arg2.is_int() ? std::optional<std::int32_t>(steps[0] * quad.arg2.bits()) : std::nullopt;
        default: return std::nullopt;
        }
    }

    bool add_access(std::size_t index) {
        const LoopValue& access = loop_.values[index];
        const bool is_store = access.quad.op == Op::Store;
        const std::optional<std::int32_t> base = loop_.values[access.inputs[0]].step;
        const std::optional<std::int32_t> offset = loop_.values[access.inputs[1]].step;
        if (!is_word(access.quad.type) || !base || !offset || (is_store && is_partial(access.inputs[2]))) {
            return false;
        }
        const std::int64_t step = std::int64_t{*base} + *offset;
        loop_.accesses.push_back({index, step != 0});
        if (step == 0) {
            return !is_store;
        }
        if (loop_.direction == 0 && std::abs(step) == 1) {
            loop_.direction = static_cast<int>(step);
        }
        return step == loop_.direction;
    }

    bool pair_accesses() {
        for (std::size_t later = 0; later < loop_.accesses.size(); ++later) {
            for (const LoopAccess& first : std::span(loop_.accesses).first(later)) {
                const LoopAccess& second = loop_.accesses[later];
                const Quad& one = loop_.values[first.value].quad;
                const Quad& other = loop_.values[second.value].quad;
                if (!may_conflict(one, other)) {
                    continue;
                }
                if (first.moves && second.moves) {
                    loop_.moving_pairs.push_back({first.value, second.value});
                } else {
                    loop_.fixed_pairs.push_back(first.moves ? AccessPair{first.value, second.value}
                                                            : AccessPair{second.value, first.value});
                }
            }
        }
        return loop_.moving_pairs.size() + loop_.fixed_pairs.size() <= most_overlap_tests;
    }

    // Accumulators

    /// Whether the value depends on an accumulator. A lane then has only its own share of the real value.
    bool is_partial(std::size_t value) const { return accumulator_of_.contains(value); }
    bool is_partial_test(std::size_t value) const {
        return is_partial(value) && loop_.values[value].quad.op == Op::Compare;
    }

    /// Whether the value either does not depend on an accumulator, or is a step of that accumulator's reduction.
    bool follow_accumulator(std::size_t index) {
        const Quad& quad = loop_.values[index].quad;
        const std::vector<std::size_t>& inputs = loop_.values[index].inputs;
        std::vector<std::size_t> partial;
        std::ranges::copy_if(inputs, std::back_inserter(partial), [&](std::size_t input) { return is_partial(input); });
        if (partial.empty()) {
            return true;
        }
        const std::size_t accumulator = accumulator_of_.at(partial.front());
        accumulator_of_[index] = accumulator;
        if (quad.op == Op::Select && is_partial_test(inputs[0])) {
            const std::optional<Reduction> reduction = extreme_of(loop_.values[inputs[0]], inputs[1], inputs[2]);
            return reduction && reduces_by(accumulator, *reduction);
        }
        const auto is_own_share = [&](std::size_t input) {
            return accumulator_of_.at(input) == accumulator && !is_partial_test(input);
        };
        if (!std::ranges::all_of(partial, is_own_share)) {
            return false;
        }
        switch (quad.op) {
        case Op::Copy: return true;
        case Op::Compare: return partial.size() == 1;
        case Op::Select: return partial.size() == 2 && !is_partial(inputs[0]);
        case Op::Add: return partial.size() == 1 && reduces_by(accumulator, Reduction::Sum);
        case Op::Sub: return !is_partial(inputs[1]) && reduces_by(accumulator, Reduction::Sum);
        default: return false;
        }
    }

    /// Whether a choice between the two values that its test compares gives their minimum or their maximum.
    static std::optional<Reduction> extreme_of(const LoopValue& test, std::size_t if_true, std::size_t if_false) {
        const Relation relation = test.quad.relation;
        const bool is_less = relation == Relation::Less || relation == Relation::LessOrEqual;
        const bool is_greater = relation == Relation::Greater || relation == Relation::GreaterOrEqual;
        if ((!is_less && !is_greater) ||
            std::minmax(if_true, if_false) != std::minmax(test.inputs[0], test.inputs[1])) {
            return std::nullopt;
        }
        return is_less == (if_true == test.inputs[0]) ? Reduction::Minimum : Reduction::Maximum;
    }

    bool reduces_by(std::size_t accumulator, Reduction reduction) {
        std::optional<Reduction>& known = loop_.accumulators[accumulator].reduction;
        known = known.value_or(reduction);
        return known == reduction;
    }

    bool close_accumulators() {
        for (std::size_t index = 0; index < loop_.accumulators.size(); ++index) {
            Accumulator& accumulator = loop_.accumulators[index];
            const Quad& entry = loop_.values[accumulator.entry].quad;
            accumulator.last = current_.at(entry.arg1);
            if (entry.type != Type::I32 || !accumulator.reduction || !is_partial(accumulator.last) ||
                accumulator_of_.at(accumulator.last) != index || is_partial_test(accumulator.last)) {
                return false;
            }
        }
        return true;
    }

    // The exit test

    bool find_test() {
        const Quad& branch = block_.terminator();
        LoopTest test{branch.arg1, block_.targets[0] == id_ ? branch.relation : ir::negated(branch.relation),
                      branch.arg2};
        if (const std::size_t first = value_of(test.tested); loop_.values[first].step == 0) {
            test = {test.bound, ir::swapped(test.relation), test.tested};
        }
        const std::size_t tested = value_of(test.tested);
        const std::size_t bound = value_of(test.bound);
        test.step = loop_.values[tested].step.value_or(0);
        if ((test.step != 1 && test.step != -1) || loop_.values[bound].step != 0) {
            return false;
        }
        loop_.test = test;
        if (branch.type == Type::Ptr) {
            return test.relation == Relation::NotEqual && has_constant_offset(tested);
        }
        const Relation upward = test.step > 0 ? test.relation : ir::swapped(test.relation);
        // `i <= n` always holds if n is the greatest int, so the original loop must make the last test.
        loop_.leaves_last_iteration = upward == Relation::LessOrEqual;
        return upward == Relation::NotEqual || upward == Relation::Less || upward == Relation::LessOrEqual;
    }

    /// Whether the pointer lies a constant distance from an induction variable, so that no index in it can wrap.
    bool has_constant_offset(std::size_t pointer) const {
        while (!loop_.values[pointer].is_on_entry && added_constant(loop_.values[pointer].quad)) {
            pointer = loop_.values[pointer].inputs[0];
        }
        return loop_.values[pointer].is_on_entry;
    }

    /// A short body takes two machine vectors at a time, if the registers are likely to hold them.
    void choose_lanes() {
        constexpr int most_operations = 24;
        constexpr std::size_t most_accumulators = 4;
        const auto operations = std::ranges::count_if(loop_.values, [](const LoopValue& value) { return !value.step; });
        const bool is_short = operations <= most_operations && loop_.accumulators.size() <= most_accumulators;
        loop_.lanes = static_cast<int>(is_short ? 2 * lane_count : lane_count);
    }

    const ir::Function& function_;
    const ir::BlockId id_;
    const ir::Block& block_;
    const std::span<const Quad> body_;
    const std::map<Operand, std::optional<std::int32_t>> steps_;
    std::map<Operand, std::size_t> current_;            ///< the value that each operand has at this point of the walk
    std::map<std::size_t, std::size_t> accumulator_of_; ///< each value that depends on one
    VectorLoop loop_;
};

} // namespace

std::optional<VectorLoop> plan_vector_loop(const ir::Function& function, ir::BlockId block,
                                           const IdVector<ir::TempId, bool>& is_shared) {
    const ir::Block& code = function.blocks[block];
    const bool is_loop = code.terminator().op == Op::Branch && (code.targets[0] == block) != (code.targets[1] == block);
    if (!is_loop || code.quads.size() > longest_vector_loop) {
        return std::nullopt;
    }
    return LoopPlanner(function, block).plan(is_shared);
}

} // namespace quadc::target::llvm
