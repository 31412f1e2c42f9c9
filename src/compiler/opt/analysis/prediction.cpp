// Both guesses search backward from a value through the quadruples that compute it, for a bounded number of steps.
#include "opt/analysis/prediction.h"

#include "opt/analysis/linear.h"

#include <cstdlib>

namespace quadc::opt {
namespace {

/// Decides whether a value is computed only from the counters and the invariants of a loop.
class PatternSearch {
public:
    PatternSearch(const Function& function, const Definitions& definitions, const Loop& loop)
        : function_(function), definitions_(definitions), loop_(loop) {}

    bool is_regular(Operand value) {
        if (is_invariant(value)) {
            return true;
        }
        const Quad quad = definitions_.of(value);
        if (quad.op == Op::Phi) {
            return definitions_.block(value) == loop_.header && is_counter(quad);
        }
        return --steps_left_ > 0 && ir::is_pure(quad.op) && quad.op != Op::Select && is_regular(quad.arg1) &&
               is_regular(quad.arg2);
    }

private:
    bool is_invariant(Operand value) const { return !value.is_temp() || !loop_.contains(definitions_.block(value)); }

    bool is_counter(const Quad& phi) const {
        const Linear next = Linear::of(input_from(function_, phi, loop_.latch), definitions_, loop_.header);
        return next.factor_of(phi.defined()) == 1 && std::ranges::all_of(next.terms(), [&](const Term& term) {
                   return term.temp == phi.defined() || is_invariant(term.temp);
               });
    }

    const Function& function_;
    const Definitions& definitions_;
    const Loop& loop_;
    int steps_left_ = 12;
};

/// Looks for a huge constant among the terms of a sum, or for a variable that a loop multiplies and never reduces.
class WrapSearch {
public:
    WrapSearch(const Function& function, const Definitions& definitions)
        : function_(function), definitions_(definitions) {}

    bool wraps(Operand value, int products) {
        constexpr std::int64_t huge = 1 << 29;
        if (value.is_int()) {
            return std::abs(std::int64_t{value.int_value()}) >= huge;
        }
        if (--steps_left_ <= 0) {
            return false;
        }
        const Quad quad = definitions_.of(value);
        switch (quad.op) {
        case Op::Add:
        case Op::Sub: return wraps(quad.arg1, products) || wraps(quad.arg2, products);
        case Op::Neg: return wraps(quad.arg1, products);
        case Op::Mul: return wraps(quad.arg2, products + 1) || wraps(quad.arg1, products + 1);
        case Op::Phi: return phi_wraps(quad, products);
        default: return false;
        }
    }

private:
    bool phi_wraps(const Quad& phi, int products) {
        if (const auto earlier = std::ranges::find(path_, phi.result, &Visit::phi); earlier != path_.end()) {
            return products > earlier->products;
        }
        path_.push_back({phi.result, products});
        const bool found = std::ranges::any_of(function_.phi_inputs(phi), [&](const PhiInput& input) {
            return input.value.is_temp() && wraps(input.value, products);
        });
        path_.pop_back();
        return found;
    }

    struct Visit {
        Operand phi;
        int products; ///< the multiplications between the first value and this phi
    };

    const Function& function_;
    const Definitions& definitions_;
    std::vector<Visit> path_;
    int steps_left_ = 48;
};

bool is_one_bit(const Quad& quad) {
    const bool is_masked = quad.op == Op::And && quad.arg2.is_int() && exact_log2(quad.arg2.bits() & INT32_MAX) >= 0;
    return is_masked || (quad.op == Op::Rem && quad.arg2.is_int(2));
}

} // namespace

double chance_of_misprediction(const Function& function, const Flow& flow, const Definitions& definitions,
                               BlockId block) {
    const Quad& branch = function.blocks[block].terminator();
    if (const LoopId loop = flow.loop_of(block)) {
        PatternSearch search(function, definitions, flow.loops()[loop]);
        if (search.is_regular(branch.arg1) && search.is_regular(branch.arg2)) {
            return 0.02;
        }
    }
    if (is_one_bit(definitions.of(branch.arg1))) {
        return 0.45;
    }
    if (is_equality(branch.relation)) {
        return 0.2; // two values are usually different
    }
    return branch.arg2.is_temp() ? 0.4 : 0.25;
}

bool has_random_sign(const Function& function, const Definitions& definitions, Operand value) {
    return WrapSearch(function, definitions).wraps(value, 0);
}

} // namespace quadc::opt
