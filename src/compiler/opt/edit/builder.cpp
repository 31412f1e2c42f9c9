// Builds quadruples.
#include "opt/edit/builder.h"

#include "ir/evaluate.h"
#include "ir/overflow.h"
#include "opt/edit/blocks.h"

namespace quadc::opt {

bool overflows(const Quad& quad) {
    return quad.arg1.is_int() && (quad.arg2.is_int() || quad.op == Op::Neg) &&
           ir::overflows(quad.op, quad.arg1.int_value(), quad.arg2.int_value());
}

Operand fold_trivially(const Quad& quad) {
    if (quad.op == Op::Copy) {
        return quad.arg1;
    }
    if (!ir::is_pure(quad.op)) {
        return {};
    }
    if (quad.arg1.is_number()) {
        if (const auto value = ir::fold(quad, quad.arg1, quad.arg2)) {
            has_assumed_wrapping |= overflows(quad);
            return *value;
        }
    }
    if (!quad.arg2.is_int()) {
        return {};
    }
    const std::int32_t right = quad.arg2.int_value();
    switch (quad.op) {
    case Op::Add:
    case Op::Sub:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::Shr:
    case Op::ShrLogical:
    case Op::Address: return right == 0 ? quad.arg1 : Operand();
    case Op::Mul: return right == 1 ? quad.arg1 : right == 0 ? quad.arg2 : Operand();
    case Op::And: return right == -1 ? quad.arg1 : right == 0 ? quad.arg2 : Operand();
    case Op::FloorDiv:
    case Op::Div: return right == 1 ? quad.arg1 : Operand();
    case Op::Rem: return right == 1 || right == -1 ? constant(0) : Operand();
    default: return {};
    }
}

Operand Builder::make(Quad quad) {
    if (ir::is_commutative(quad.op) && quad.arg1.is_number()) {
        std::swap(quad.arg1, quad.arg2);
    }
    if (const Operand value = fold_trivially(quad); !value.is_none()) {
        return value;
    }
    quad.result = function_.add_temp(ir::result_type(quad));
    quad.position = position_;
    return append(quad);
}

Operand Builder::compare(Relation relation, Operand left, Operand right, Type type) {
    return make({.op = Op::Compare, .type = type, .arg1 = left, .arg2 = right, .relation = relation});
}

Operand Builder::select(Operand condition, Operand if_true, Operand if_false, Type type) {
    return make({Op::Select, type, condition, function_.argument_lists.add({if_true, if_false})});
}

Operand Builder::add_multiple(Operand sum, Operand value, std::int32_t factor) {
    if (factor == -1 && sum.is_int(0)) {
        return make(Op::Neg, value);
    }
    if (factor < 0 && !sum.is_int(0)) {
        return subtract(sum, multiply(value, constant(-std::int64_t{factor})));
    }
    return add(sum, multiply(value, constant(factor)));
}

void Builder::store(Type element, Operand base, Operand index, Operand value) {
    append({Op::Store, element, base, index, value, position_});
}

void Builder::assign(TempId variable, Operand value) {
    quads_.push_back({Op::Copy, function_.temps[variable].type, value, {}, variable, position_});
    function_.is_ssa = false;
}

void Builder::place_at_start(BlockId block) {
    insert_after_phis(function_.blocks[block], quads_);
    quads_.clear();
}

void Builder::place_at_end(BlockId block) {
    insert_before_terminator(function_.blocks[block], quads_);
    quads_.clear();
}

Operand Builder::append(const Quad& quad) {
    quads_.push_back(quad);
    return quad.result;
}

} // namespace quadc::opt
