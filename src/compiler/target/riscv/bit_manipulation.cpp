// Instruction selection for the extension Zbb: minimum and maximum, logic with an inverted operand, extensions of bytes
// and halves, and rotations. Each pattern covers several quadruples with one instruction.
//
// The rewrite is legal when each covered quadruple comes from `definition` (see codegen/selector.h), and the pattern
// gives the same 32 bits for every value. On RV64, each instruction here also gives a sign-extended result from
// sign-extended sources, and sign extension keeps the order of unsigned numbers.
#include "target/riscv/selector.h"

#include "ir/evaluate.h"

#include <optional>
#include <utility>
#include <vector>

namespace quadc::target::riscv {

using codegen::Opcode;
using codegen::Register;
using ir::Op;
using ir::Operand;
using ir::Relation;
using ir::Type;

namespace {

constexpr Opcode minimum{"min %d, %1, %2"};
constexpr Opcode maximum{"max %d, %1, %2"};
constexpr Opcode unsigned_minimum{"minu %d, %1, %2"};
constexpr Opcode unsigned_maximum{"maxu %d, %1, %2"};
constexpr Opcode and_not{"andn %d, %1, %2"};
constexpr Opcode or_not{"orn %d, %1, %2"};
constexpr Opcode xor_not{"xnor %d, %1, %2"};
constexpr Opcode zero_extend_half{"zext.h %d, %1"};
constexpr Opcode sign_extend_half{"sext.h %d, %1"};
constexpr Opcode sign_extend_byte{"sext.b %d, %1"};
constexpr Opcode rotate_word{"roriw %d, %1, %i"};
constexpr Opcode rotate_register{"rori %d, %1, %i"};

/// The choice `value relation bound ? value : other`.
struct Choice {
    Relation relation;
    Operand value;
    Operand bound;
    Operand other;

    bool keeps_smaller() const { return ir::holds(relation, 0, 1); }
};

/// A selection in that form, if one of its values is also compared.
std::optional<Choice> as_choice(Relation relation, Operand left, Operand right, Operand chosen, Operand other) {
    if (!left.is_temp() || (left != chosen && left != other)) {
        std::swap(left, right);
        relation = ir::swapped(relation);
    }
    if (left == other) {
        std::swap(chosen, other);
        relation = ir::negated(relation);
    }
    return left == chosen ? std::optional(Choice{relation, left, right, other}) : std::nullopt;
}

/// Whether the choice is the minimum or the maximum of its two values. `x < 5 ? x : 4` is one too.
bool is_extreme(const Choice& choice) {
    if (choice.other == choice.bound) {
        return true;
    }
    if (!choice.other.is_int() || !choice.bound.is_int() || ir::is_unsigned(choice.relation)) {
        return false;
    }
    const int step = ir::holds(choice.relation, 0, 0) == choice.keeps_smaller() ? 1 : -1;
    return std::int64_t{choice.bound.int_value()} + step == choice.other.int_value();
}

} // namespace

bool Selector::select_bit_manipulation(const ir::Quad& quad) {
    switch (quad.op) {
    case Op::Select: return quad.type == Type::I32 && select_extreme(quad);
    case Op::And: return select_extension(quad) || select_inverted_logic(quad);
    case Op::Or: return select_rotation(quad) || select_inverted_logic(quad);
    case Op::Xor: return select_inverted_logic(quad);
    case Op::Shr: return select_extension(quad);
    default: return false;
    }
}

bool Selector::select_extreme(const ir::Quad& quad) {
    const ir::Quad* test = definition(quad.arg1, Op::Compare);
    if (test == nullptr || test->type != Type::I32 || test->relation == Relation::Equal ||
        test->relation == Relation::NotEqual) {
        return false;
    }
    const std::vector<Operand>& values = quads().arguments(quad);
    const std::optional<Choice> choice = as_choice(test->relation, test->arg1, test->arg2, values[0], values[1]);
    if (!choice) {
        return false;
    }
    // `x > 0 ? x : -x` compares x with its negation in effect. The least integer is its own negation.
    const ir::Quad* negation = definition(choice->other, Op::Neg);
    const bool is_unsigned = ir::is_unsigned(choice->relation);
    const bool is_absolute = negation != nullptr && negation->arg1 == choice->value && choice->bound.is_int(0) &&
                             !is_unsigned && !choice->keeps_smaller();
    if (!is_absolute && !is_extreme(*choice)) {
        return false;
    }
    const Opcode& smaller = is_unsigned ? unsigned_minimum : minimum;
    const Opcode& greater = is_unsigned ? unsigned_maximum : maximum;
    emit_binary(choice->keeps_smaller() ? smaller : greater, register_of(quad.result), choice->value, choice->other);
    return true;
}

bool Selector::select_inverted_logic(const ir::Quad& quad) {
    for (const auto& [plain, inverted] : {std::pair(quad.arg1, quad.arg2), std::pair(quad.arg2, quad.arg1)}) {
        const ir::Quad* inner = definition(inverted, Op::Xor);
        if (inner == nullptr || use_count(inverted) > 1) {
            continue;
        }
        if (quad.op == Op::Xor && plain.is_int(-1) && inner->arg2.is_temp()) {
            emit_binary(xor_not, register_of(quad.result), inner->arg1, inner->arg2);
            return true;
        }
        if (inner->arg2.is_int(-1) && plain.is_temp()) {
            const Opcode& opcode = quad.op == Op::And ? and_not : quad.op == Op::Or ? or_not : xor_not;
            emit_binary(opcode, register_of(quad.result), plain, inner->arg1);
            return true;
        }
    }
    return false;
}

bool Selector::select_extension(const ir::Quad& quad) {
    if (quad.op == Op::And) {
        if (quad.arg2.is_int(UINT16_MAX)) {
            emit(zero_extend_half, register_of(quad.result), use(quad.arg1));
        }
        return quad.arg2.is_int(UINT16_MAX);
    }
    const ir::Quad* raised = definition(quad.arg1, Op::Shl);
    if (raised == nullptr || raised->arg2 != quad.arg2 || !(quad.arg2.is_int(16) || quad.arg2.is_int(24))) {
        return false;
    }
    emit(quad.arg2.is_int(16) ? sign_extend_half : sign_extend_byte, register_of(quad.result), use(raised->arg1));
    return true;
}

bool Selector::select_rotation(const ir::Quad& quad) {
    for (const auto& [upper, lower] : {std::pair(quad.arg1, quad.arg2), std::pair(quad.arg2, quad.arg1)}) {
        const ir::Quad* left = definition(upper, Op::Shl);
        const ir::Quad* right = definition(lower, Op::ShrLogical);
        if (left == nullptr || right == nullptr || left->arg1 != right->arg1 || !right->arg2.is_int()) {
            continue;
        }
        if (const int count = right->arg2.int_value(); count > 0 && count < 32 && left->arg2.is_int(32 - count)) {
            emit(width_ == Width::Bits64 ? rotate_word : rotate_register, register_of(quad.result), use(left->arg1),
                 count);
            return true;
        }
    }
    return false;
}

} // namespace quadc::target::riscv
