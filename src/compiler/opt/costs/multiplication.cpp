// Strength reduction of multiplication by a constant: it becomes the shifts, additions and subtractions that
// ir/multiply.h plans, where those cost no more than the multiplier.
//
// The rewrite is legal when the operands are integers and the target has shifts. Each step wraps modulo 2^32 as the
// multiplication does, so the result is the same for every value. A doubling may become an addition on any target.
#include "ir/multiply.h"
#include "opt/passes.h"
#include "opt/rewriter.h"

namespace quadc::opt {
namespace {

class MultiplicationLowerer : public Rewriter {
public:
    using Rewriter::Rewriter;

private:
    Operand improve(Quad& quad) override {
        if (quad.op != Op::Mul || quad.type != Type::I32 || !quad.arg2.is_int()) {
            return {};
        }
        if (quad.arg2.is_int(2) && !context_.costs.has_bit_operations) {
            return add(quad.arg1, quad.arg1);
        }
        const std::vector<ir::MultiplyStep> steps = ir::plan_multiplication(quad.arg2.int_value(), context_.costs);
        if (steps.empty()) {
            return {};
        }
        context_.program.remark(quad.position, "multiplied by {} without the multiplier", quad.arg2.int_value());
        std::vector<Operand> values{quad.arg1};
        for (const auto [op, left, right] : steps) {
            switch (op) {
            case Op::Shl: values.push_back(shift(op, values[left], right)); break;
            case Op::Neg: values.push_back(make(op, values[left])); break;
            default: values.push_back(make(op, values[left], values[right]));
            }
        }
        return values.back();
    }
};

} // namespace

Change lower_multiplications(Context& context) {
    return MultiplicationLowerer(context).sweep();
}

} // namespace quadc::opt
