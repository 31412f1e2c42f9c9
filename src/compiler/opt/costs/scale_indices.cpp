// Explicit address arithmetic, for a target whose loads and stores take only a pointer. `a[i]` becomes a multiplication
// of `i` by the element's size and an addition of that many bytes, which value numbering can share and code motion
// can move. A sum is added to the base one term at a time, the oldest first, so that its invariant part leaves a loop.
//
// The rewrite is legal when addresses are no wider than integers, so that both wrap alike.
#include "opt/passes.h"
#include "opt/rewriter.h"

#include <utility>

namespace quadc::opt {
namespace {

class IndexScaler : public Rewriter {
public:
    using Rewriter::Rewriter;

private:
    Operand improve(Quad& quad) override {
        if ((!is_access(quad) && quad.op != Op::Address) || quad.type == Type::I8 || quad.arg2.is_int(0)) {
            return {};
        }
        const Operand place = displace(quad.arg1, quad.arg2, context_.costs.word_size, 0);
        if (quad.op == Op::Address) {
            return place;
        }
        quad.arg1 = place;
        quad.arg2 = constant(0);
        return {};
    }

    /// The address `index * scale` bytes past the base.
    Operand displace(Operand base, Operand index, std::int64_t scale, int depth) {
        constexpr int max_depth = 4;
        const Quad sum = definitions_.of(index);
        const bool is_split = depth < max_depth && sum.type == Type::I32 && is_timed_alike(index) &&
                              definitions_.block(index) >= loop_start() && std::abs(scale) < (1 << 16);
        if (is_split && sum.op == Op::Add && sum.arg2.is_int()) {
            // A constant goes first if it can then leave the loop, and otherwise last, where neighbours share the rest.
            return definitions_.block(base) < loop_start()
                       ? displace(displace(base, sum.arg2, scale, depth + 1), sum.arg1, scale, depth + 1)
                       : displace(displace(base, sum.arg1, scale, depth + 1), sum.arg2, scale, depth + 1);
        }
        if (is_split && sum.op == Op::Mul && sum.arg2.is_int()) {
            return displace(base, sum.arg1, scale * sum.arg2.int_value(), depth + 1);
        }
        if (is_split && (sum.op == Op::Add || sum.op == Op::Sub) && may_absorb(index)) {
            std::pair first{sum.arg1, scale};
            std::pair second{sum.arg2, sum.op == Op::Add ? scale : -scale};
            if (definitions_.block(first.first) > definitions_.block(second.first)) {
                std::swap(first, second);
            }
            return displace(displace(base, first.first, first.second, depth + 1), second.first, second.second,
                            depth + 1);
        }
        return address(Type::I8, base, multiply(index, constant(scale)));
    }

    /// What is computed before this block does not change in the current loop.
    BlockId loop_start() const {
        const LoopId loop = context_.flow().loop_of(block_);
        return loop ? context_.flow().loops()[loop].header : entry_block;
    }
};

} // namespace

Change scale_indices(Context& context) {
    return context.costs.has_indexed_access ? Change::None : IndexScaler(context).sweep();
}

} // namespace quadc::opt
