// Common subexpression elimination by dominator-based value numbering. In SSA form a temporary is its own value number,
// so a quadruple is redundant if one with the same operation and arguments dominates it.
//
// The rewrite is legal when the earlier quadruple dominates the later one, no timer call can run between them, and the
// value depends on the arguments alone. That holds for arithmetic, a load from a constant, two phis of one block, and a
// call of a function that neither uses memory nor does input or output. The operation may trap or never return, because
// the later quadruple is reached only if the earlier one has finished.
#include "opt/analysis/barriers.h"
#include "opt/passes.h"
#include "opt/rewriter.h"

#include <utility>

namespace quadc::opt {
namespace {

class ValueNumberer : public Rewriter {
public:
    explicit ValueNumberer(Context& context)
        : Rewriter(context), dominators_(context.dominators()), timers_(context, &Summary::uses_timers),
          buckets_(std::bit_ceil(function_.temps.size() + 1)), links_(function_.temps.size()) {}

private:
    struct Link {
        std::uint32_t hash = 0;
        TempId next{}; ///< in the same bucket
    };

    bool may_improve(const Quad& quad) const final { return quad.defined() && depends_on_arguments_alone(quad); }

    Operand improve(Quad& quad) override {
        constexpr int max_candidates = 16;
        if (!may_improve(quad)) {
            return {};
        }
        const std::uint32_t hash = hash_of(quad);
        TempId& bucket = buckets_[hash & (buckets_.size() - 1)];
        TempId candidate = bucket;
        for (int count = 0; candidate && count < max_candidates; ++count, candidate = links_[candidate].next) {
            if (links_[candidate].hash == hash && is_available(candidate, quad) &&
                are_alike(quad, definitions_.of(candidate))) {
                if (quad.op == Op::Call) {
                    context_.program.remark(quad.position, "reused the value of an earlier call of '{}'",
                                            context_.callee_of(quad).name);
                }
                return candidate;
            }
        }
        links_[quad.defined()] = {hash, std::exchange(bucket, quad.defined())};
        return {};
    }

    bool is_available(TempId candidate, const Quad& quad) const {
        const BlockId block = definitions_.block(candidate);
        if (quad.op == Op::Phi) {
            return block == block_;
        }
        return dominators_.dominates(block, block_) &&
               timers_.at_definition(candidate) == timers_.at_definition(quad.defined());
    }

    bool depends_on_arguments_alone(const Quad& quad) const {
        if (quad.op == Op::Load) {
            return quad.arg1.is_global() && context_.program.module.globals[quad.arg1.global()].is_constant;
        }
        return quad.op == Op::Call ? context_.summary_of(quad).is_pure() : ir::is_pure(quad.op) || quad.op == Op::Phi;
    }

    /// The same for any order of the arguments. It is not scrambled, on purpose: neighbouring quadruples read
    /// temporaries with neighbouring numbers, so a huge function walks through the table and stays in the cache.
    std::uint32_t hash_of(const Quad& quad) const {
        constexpr std::uint32_t operation_stride = 97;
        std::uint32_t sum = quad.op == Op::Phi ? block_.index() : 0;
        std::uint32_t greatest = 0;
        ir::for_each_use(function_, quad, [&](Operand value) {
            const std::uint32_t number = value.bits() ^ value.bits() >> 16; // round numbers differ only high up
            sum += number;
            greatest = std::max(greatest, number);
        });
        return sum + 2 * greatest + operation_stride * static_cast<std::uint32_t>(quad.op);
    }

    bool are_alike(const Quad& one, const Quad& other) const {
        if (one.op != other.op || one.type != other.type) {
            return false;
        }
        if (one.op == Op::Phi) {
            return std::ranges::all_of(function_.phi_inputs(one), [&](const PhiInput& input) {
                return input.value == input_from(function_, other, input.from);
            });
        }
        if (one.op == Op::Call || one.op == Op::Select) {
            return one.arg1 == other.arg1 && function_.arguments(one) == function_.arguments(other);
        }
        const bool are_exchanged = one.arg1 == other.arg2 && one.arg2 == other.arg1;
        if (one.op == Op::Compare && are_exchanged) {
            return one.relation == ir::swapped(other.relation);
        }
        return (one.arg1 == other.arg1 && one.arg2 == other.arg2 && one.relation == other.relation) ||
               (are_exchanged && ir::is_commutative(one.op));
    }

    const graph::Dominators& dominators_;
    const Barriers timers_;
    std::vector<TempId> buckets_; ///< a hash table, with the newest value first in each chain
    IdVector<TempId, Link> links_;
};

} // namespace

Change number_values(Context& context) {
    return context.keeping_definitions(ValueNumberer(context).sweep());
}

} // namespace quadc::opt
