// Address splitting for base-plus-offset addressing: `a[i + c]` becomes the address of `a[i]` and the constant c, which
// fits in the instruction. Value numbering can then share that address among neighbouring elements, or between a load
// and a store, and code motion can move it.
//
// The rewrite is legal when `i + c` does not wrap. The constant is small and the element lies inside its object, so the
// sum cannot have wrapped.
#include "opt/passes.h"
#include "opt/rewriter.h"

namespace quadc::opt {
namespace {

class AddressSplitter : public Rewriter {
public:
    using Rewriter::Rewriter;

private:
    Operand improve(Quad& quad) override {
        if (!is_access(quad) || !quad.arg2.is_temp()) {
            return {};
        }
        const auto sum = definitions_.with_constant(quad.arg2, Op::Add);
        const bool has_offset = sum && fits_offset(sum->arg2.int_value(), context_.costs);
        quad.arg1 = address(quad.type, quad.arg1, has_offset ? sum->arg1 : quad.arg2);
        quad.arg2 = has_offset ? sum->arg2 : constant(0);
        return {};
    }
};

} // namespace

Change share_addresses(Context& context) {
    return context.costs.word_size > 0 ? AddressSplitter(context).sweep() : Change::None;
}

} // namespace quadc::opt
