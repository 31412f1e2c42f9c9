// The two roundings differ by one, exactly when there is a remainder and its sign is not the divisor's.
#include "ir/floor_division.h"

#include <algorithm>
#include <utility>

namespace quadc::ir {
namespace {

void append_expansion(Function& function, const Quad& division, std::vector<Quad>& quads) {
    const auto compute = [&](Op op, Operand left, Operand right, Relation relation = Relation::Equal) {
        quads.push_back({op, Type::I32, left, right, function.add_temp(Type::I32), division.position, relation});
        return quads.back().result;
    };
    const Operand zero = Operand::integer(0);
    const Operand quotient = compute(Op::Div, division.arg1, division.arg2);
    const Operand remainder = compute(Op::Sub, division.arg1, compute(Op::Mul, quotient, division.arg2));
    const Operand is_inexact = compute(Op::Compare, remainder, zero, Relation::NotEqual);
    const Operand remainder_sign = compute(Op::Compare, remainder, zero, Relation::Less);
    const Operand divisor_sign = compute(Op::Compare, division.arg2, zero, Relation::Less);
    const Operand signs_differ = compute(Op::Compare, remainder_sign, divisor_sign, Relation::NotEqual);
    const Operand correction = compute(Op::Mul, is_inexact, signs_differ);
    quads.push_back({Op::Sub, Type::I32, quotient, correction, division.result, division.position});
}

} // namespace

void expand_floor_divisions(Module& module) {
    for (Function& function : module.functions) {
        for (Block& block : function.blocks) {
            if (std::ranges::find(block.quads, Op::FloorDiv, &Quad::op) == block.quads.end()) {
                continue;
            }
            for (const Quad& quad : std::exchange(block.quads, {})) {
                if (quad.op == Op::FloorDiv) {
                    append_expansion(function, quad, block.quads);
                } else {
                    block.quads.push_back(quad);
                }
            }
        }
    }
}

} // namespace quadc::ir
