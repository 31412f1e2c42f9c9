// Instruction selection for comparisons, branches and conditional moves. The machines have only "set if less", so the
// other relations exchange their operands or invert the answer.
//
// The rewrite is legal when a comparison is inverted only for integers or for equality, since a NaN fails both an
// ordered relation and its opposite; and when x < k becomes x <= k - 1 only if k - 1 does not wrap.
#include "target/risc/selector.h"

#include "ir/evaluate.h"

namespace quadc::target::risc {

using ir::Op;
using ir::Operand;
using ir::Relation;
using ir::Type;

namespace {

bool is_equality(Relation relation) {
    return relation == Relation::Equal || relation == Relation::NotEqual;
}

/// Whether the relation is "less" or its opposite, rather than "greater" or its opposite.
bool asks_if_less(Relation relation) {
    return ir::holds(relation, 0, 1) != ir::holds(relation, 1, 1);
}

/// The same question about the neighbouring constant, as x < 5 is x <= 4, unless there is no such neighbour.
std::optional<Comparison> about_neighbour(const Comparison& comparison) {
    if (!comparison.right.is_int() || comparison.type != Type::I32 || is_equality(comparison.relation)) {
        return std::nullopt;
    }
    const bool goes_down = asks_if_less(comparison.relation);
    const std::int32_t constant = comparison.right.int_value();
    const std::int32_t least = ir::is_unsigned(comparison.relation) ? 0 : INT32_MIN;
    const std::int32_t neighbour = ir::apply(Op::Add, constant, goes_down ? -1 : 1);
    if ((goes_down ? constant : neighbour) == least) {
        return std::nullopt;
    }
    return Comparison{ir::negated(ir::swapped(comparison.relation)), comparison.type, comparison.left,
                      Operand::integer(neighbour)};
}

} // namespace

Comparison Selector::comparison_of(const ir::Quad& quad) const {
    Comparison comparison{quad.relation, quad.type, quad.arg1, quad.arg2};
    if (comparison.left.is_int()) {
        comparison = {ir::swapped(quad.relation), quad.type, quad.arg2, quad.arg1};
    }
    const std::optional<Comparison> other = optimising() ? about_neighbour(comparison) : std::nullopt;
    if (other && other->right.is_int(0)) {
        comparison = *other;
    }
    if (comparison.right.is_int(0) && ir::is_unsigned(comparison.relation) && !asks_if_less(comparison.relation)) {
        comparison.relation = comparison.relation == Relation::Above ? Relation::NotEqual : Relation::Equal;
    }
    return comparison;
}

Comparison Selector::condition_of(Operand value) const {
    const ir::Quad* compare = definition(value, Op::Compare);
    if (compare != nullptr && (compare->type != Type::F32 || use_count(value) == 1)) {
        return comparison_of(*compare);
    }
    if (const ir::Quad* differs = definition(value, Op::Xor); differs != nullptr && use_count(value) == 1) {
        return {Relation::NotEqual, Type::I32, differs->arg1, differs->arg2};
    }
    return {Relation::NotEqual, Type::I32, value, Operand::integer(0)};
}

Flag Selector::test(const Comparison& comparison) {
    if (comparison.type == Type::F32) {
        return test_floats(comparison);
    }
    if (is_equality(comparison.relation)) {
        return {difference(comparison.left, comparison.right), comparison.relation == Relation::Equal};
    }
    return test_order(comparison, false);
}

Condition Selector::prepare(const Comparison& comparison, bool for_branch) {
    if (comparison.type != Type::F32 && can_test(comparison, for_branch)) {
        return {comparison.relation, use(comparison.left), use(comparison.right)};
    }
    const Flag flag = test(comparison);
    return {flag.is_inverted ? Relation::Equal : Relation::NotEqual, flag.reg, machine().zero};
}

void Selector::select_branch(const ir::Quad& quad) {
    const Condition condition = prepare(comparison_of(quad), true);
    emit_branch(condition.relation, condition.left, condition.right);
}

/// One comparison without sign tests both bounds, since a negative index looks very large.
Register Selector::select_bounds_check(Operand value, std::int32_t least, std::int32_t size) {
    const auto compute_with = [&](const Operation& operation, Register left, std::int32_t right) {
        return set_.signed_immediates.hold(right) ? compute(operation.on_immediate, Type::I32, left, right)
                                                  : compute(operation.on_registers, Type::I32, left, use(right));
    };
    const Register index = least == 0 ? use(value) : compute_with(set_.add, use(value), ir::apply(Op::Neg, least, 0));
    if (can_test({Relation::Below, Type::I32, value, Operand::integer(size)}, true)) {
        emit_branch(Relation::Below, index, use(size));
    } else {
        emit_branch(Relation::NotEqual, compute_with(set_.set_if_below, index, size), machine().zero);
    }
    return index;
}

/// An ordered relation cannot be inverted, since NaN fails both it and its opposite.
Flag Selector::test_floats(const Comparison& comparison) {
    const Register left = use(comparison.left);
    const Register right = use(comparison.right);
    switch (comparison.relation) {
    case Relation::Less: return {compute(set_.float_less, Type::I32, left, right)};
    case Relation::Greater: return {compute(set_.float_less, Type::I32, right, left)};
    case Relation::LessOrEqual: return {compute(set_.float_less_or_equal, Type::I32, left, right)};
    case Relation::GreaterOrEqual: return {compute(set_.float_less_or_equal, Type::I32, right, left)};
    default: return {compute(set_.float_equal, Type::I32, left, right), comparison.relation == Relation::NotEqual};
    }
}

/// The flag is 0 or 1. Beside a constant there is a choice: a flag that is not inverted, or an immediate operand.
Flag Selector::test_order(Comparison comparison, bool avoids_inversion) {
    const auto is_inverted = [&] { return ir::holds(comparison.relation, 0, 0); };
    if (const std::optional<Comparison> other = about_neighbour(comparison)) {
        const bool fits = set_.signed_immediates.hold(other->right.int_value());
        if (avoids_inversion ? is_inverted() : fits && asks_if_less(other->relation)) {
            comparison = *other;
        }
    }
    const Operation& set_if = ir::is_unsigned(comparison.relation) ? set_.set_if_below : set_.set_if_less;
    const Register flag = fresh();
    if (asks_if_less(comparison.relation)) {
        apply(set_if, set_.signed_immediates, flag, comparison.left, comparison.right);
    } else {
        emit_binary(set_if.on_registers, flag, comparison.right, comparison.left);
    }
    return {flag, is_inverted()};
}

/// A register that is 0 exactly when the two are equal.
Register Selector::difference(Operand left, Operand right) {
    if (right.is_int(0)) {
        return use(left);
    }
    const Register result = fresh(quads().type_of(left));
    if (right.is_int() && set_.signed_immediates.hold(-std::int64_t{right.int_value()})) {
        emit(set_.add.on_immediate, result, use(left), -right.int_value());
    } else {
        apply(set_.bit_xor, set_.logical_immediates, result, left, right);
    }
    return result;
}

void Selector::select_compare(const ir::Quad& quad) {
    const Register into = register_of(quad.result);
    const Comparison comparison = comparison_of(quad);
    const bool is_of_floats = comparison.type == Type::F32;
    if (!is_of_floats && comparison.relation == Relation::Equal) {
        emit(set_.set_if_below.on_immediate, into, difference(comparison.left, comparison.right), 1);
    } else if (!is_of_floats && comparison.relation == Relation::NotEqual) {
        emit(set_.set_if_below.on_registers, into, machine().zero, difference(comparison.left, comparison.right));
    } else if (const Flag flag = is_of_floats ? test_floats(comparison) : test_order(comparison, true);
               flag.is_inverted) {
        emit(set_.bit_xor.on_immediate, into, flag.reg, 1);
    } else {
        redirect_result(into);
    }
}

/// One value is copied and the other moved over it. The copy is free if its value is not needed afterwards.
void Selector::select_choice(const ir::Quad& quad) {
    Condition condition = prepare(condition_of(quad.arg1), false);
    Operand moved = quads().arguments(quad)[0];
    Operand copied = quads().arguments(quad)[1];
    const auto copy_cost = [&](Operand value) {
        return value == quad.result ? 0 : !value.is_temp() ? 3 : is_last_use(value) ? 1 : 2;
    };
    if (optimising() && copy_cost(moved) < copy_cost(copied)) {
        std::swap(moved, copied);
        condition.relation = ir::negated(condition.relation);
    }
    const Register chosen = fresh(quad.type);
    assign(chosen, copied);
    for (Register* tested : {&condition.left, &condition.right}) {
        *tested = copied.is_temp() && *tested == register_of(copied) ? chosen : *tested;
    }
    select_move_if(condition, chosen, moved);
    emit_move(register_of(quad.result), chosen);
}

} // namespace quadc::target::risc
