// Quadruples wrap, but C leaves signed overflow undefined. This tells where a source program relies on the wrapping.
#pragma once

#include "ir/quad.h"

namespace quadc::ir {

/// Whether the exact result lies outside `int`. A remainder overflows where its quotient does.
constexpr bool overflows(Op op, std::int64_t left, std::int64_t right) {
    std::int64_t exact = 0;
    switch (op) {
    case Op::Add: exact = left + right; break;
    case Op::Sub: exact = left - right; break;
    case Op::Mul: exact = left * right; break;
    case Op::Neg: exact = -left; break;
    case Op::Div:
    case Op::FloorDiv:
    case Op::Rem: exact = right == -1 ? -left : 0; break;
    default: break;
    }
    return exact != static_cast<std::int32_t>(exact);
}

} // namespace quadc::ir
