// Dominator-based value numbering. In SSA form a temporary is its own value number, so a pure quadruple is redundant
// if one with the same operation and arguments dominates it. That covers calls of pure functions, and phis.
#include "opt/passes.h"
#include "opt/rewriter.h"

#include <utility>

namespace quadc::opt {
namespace {

class ValueNumberer : public Rewriter {
public:
    explicit ValueNumberer(Context& context)
        : Rewriter(context), dominators_(context.dominators()), buckets_(std::bit_ceil(function_.temps.size() + 1)),
          next_in_bucket_(function_.temps.size()) {}

private:
    Operand improve(Quad& quad) override {
        constexpr int max_candidates = 16;
        if (!quad.defined() || !depends_on_arguments_alone(quad)) {
            return {};
        }
        TempId& bucket = buckets_[hash_of(quad) & (buckets_.size() - 1)];
        TempId candidate = bucket;
        for (int count = 0; candidate && count < max_candidates; ++count, candidate = next_in_bucket_[candidate]) {
            const BlockId block = definitions_.block(candidate);
            const bool is_available = quad.op == Op::Phi ? block == block_ : dominators_.dominates(block, block_);
            if (is_available && are_alike(quad, definitions_.of(candidate))) {
                if (quad.op == Op::Call) {
                    context_.program.remark(quad.position, "reused the value of an earlier call of '{}'",
                                            context_.callee_of(quad).name);
                }
                return candidate;
            }
        }
        next_in_bucket_[quad.defined()] = std::exchange(bucket, quad.defined());
        return {};
    }

    bool depends_on_arguments_alone(const Quad& quad) const {
        if (quad.op == Op::Load) {
            return quad.arg1.is_global() && context_.program.module.globals[quad.arg1.global()].is_constant;
        }
        return quad.op == Op::Call ? context_.summary_of(quad).is_pure() : ir::is_pure(quad.op) || quad.op == Op::Phi;
    }

    /// The same for any order of the arguments.
    std::size_t hash_of(const Quad& quad) const {
        const auto mixed = [](std::uint64_t key) {
            key *= 0x9E3779B97F4A7C15;
            return key ^ key >> 29;
        };
        std::uint64_t hash = static_cast<std::uint64_t>(quad.op) + (quad.op == Op::Phi ? mixed(block_.index()) : 0);
        ir::for_each_use(function_, quad, [&](Operand value) { hash += mixed(value.key()); });
        return mixed(hash);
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

    const ir::Dominators& dominators_;
    std::vector<TempId> buckets_; ///< a hash table, with the newest value first in each chain
    IdVector<TempId, TempId> next_in_bucket_;
};

} // namespace

Change number_values(Context& context) {
    return context.keeping_definitions(ValueNumberer(context).sweep());
}

} // namespace quadc::opt
