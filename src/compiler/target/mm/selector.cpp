// Instruction selection for the MiniMachine: arithmetic, memory accesses and comparisons. Every instruction costs the
// same, a division too.
//
// The rewrite is legal when a comparison becomes a subtraction only for equality, against 0 or between addresses, where
// overflow cannot change the answer. A division is Pure, and so may be moved, only if its divisor is a constant other
// than 0 and -1. Constants may always be folded into an address, since addresses wrap as integers do.
#include "target/mm/selector.h"

#include "ir/evaluate.h"
#include "support/failure.h"

namespace quadc::target::mm {

using ir::Op;
using ir::Operand;
using ir::Relation;
using ir::Type;

void Selector::select(const ir::Quad& quad) {
    const Register result = quad.defined() ? register_of(quad.result) : Register();
    switch (quad.op) {
    case Op::Add:
    case Op::Sub: return select_sum(result, quad.op, quad.arg1, quad.arg2);
    case Op::Distance: return select_sum(result, Op::Sub, quad.arg1, quad.arg2);
    case Op::Neg: return select_sum(result, Op::Sub, Operand::integer(0), quad.arg1);
    case Op::Mul: return select_product(result, quad.arg1, quad.arg2);
    case Op::Div: return select_quotient(result, quad.arg1, quad.arg2);
    case Op::Rem: return select_remainder(result, quad.arg1, quad.arg2);
    case Op::And: return select_low_bits(result, quad.arg1, quad.arg2.int_value());
    case Op::Cast: return assign(result, quad.arg1);
    case Op::Select: return select_choice(quad);
    case Op::Address: return select_address(result, place_of(quad.arg1, quad.arg2));
    case Op::Load: return select_load(quad);
    case Op::Store: return select_store(quad);
    case Op::Compare: {
        const Test test = select_test(quad);
        emit(op::truth, result, test.value).relation = test.relation;
        return;
    }
    case Op::Branch: {
        const Test test = select_test(quad);
        return emit_branch(test.relation, test.value);
    }
    default: throw InternalError("the MiniMachine has no code for '" + std::string(ir::info(quad.op).spelling) + "'");
    }
}

void Selector::load_constant(Register into, Operand constant) {
    if (constant.is_int()) {
        emit(op::constant, into, Register(), constant.int_value());
    } else {
        select_address(into, place_of(constant, Operand::integer(0)));
    }
}

bool Selector::select_routine(ir::Routine routine, const ir::Quad& call) {
    if (routine == ir::Routine::Read || routine == ir::Routine::GetChar) {
        emit(routine == ir::Routine::Read ? op::read : op::read_character,
             call.defined() ? register_of(call.result) : fresh());
    } else {
        emit(routine == ir::Routine::Write ? op::write : op::write_character, {}, use(quads().arguments(call)[0]));
    }
    return true;
}

// Arithmetic.

void Selector::select_sum(Register into, Op op, Operand left, Operand right) {
    if (op == Op::Add && left.is_int()) {
        std::swap(left, right);
    }
    const Register first = use(left);
    if (right.is_int() && optimising()) {
        emit(op::add_constant, into, first, ir::apply(op, 0, right.int_value()));
    } else {
        emit(op == Op::Add ? op::add : op::subtract, into, first, use(right));
    }
}

void Selector::select_product(Register into, Operand left, Operand right) {
    if (left.is_int()) {
        std::swap(left, right);
    }
    const Register first = use(left);
    if (right.is_int(2) && optimising()) {
        emit(op::add, into, first, first);
    } else {
        emit(op::multiply, into, first, use(right));
    }
}

void Selector::select_quotient(Register into, Operand left, Operand right) {
    if (right.is_int(-1)) { // the original TM divides as C does, and so crashes on the least int divided by -1
        select_sum(into, Op::Sub, Operand::integer(0), left);
        return;
    }
    const Register dividend = use(left);
    emit(right.is_int() && !right.is_int(0) ? op::divide_safely : op::divide, into, dividend, use(right));
}

void Selector::select_remainder(Register into, Operand left, Operand right) {
    const Register quotient = fresh();
    select_quotient(quotient, left, right);
    const Register multiple = fresh();
    if (right.is_int(2)) {
        emit(op::add, multiple, quotient, quotient);
    } else {
        emit(op::multiply, multiple, quotient, use(right));
    }
    emit(op::subtract, into, use(left), multiple);
}

void Selector::select_low_bits(Register into, Operand value, std::int32_t mask) {
    const Register remainder = fresh();
    select_remainder(remainder, value, Operand::integer(mask + 1));
    emit(op::make_positive, into, remainder, mask + 1);
}

void Selector::select_choice(const ir::Quad& quad) {
    const std::vector<Operand>& choices = quads().arguments(quad);
    const std::array sources{use(quad.arg1), use(choices[0]), use(choices[1])};
    emit(op::choose, register_of(quad.result)).sources = sources;
}

// Memory. Every element takes one word, so an index needs no scaling.

Selector::Place Selector::place_of(Operand pointer, Operand index) {
    Place place;
    add_to_place(place, index);
    const ir::Quad* inner = definition(pointer, Op::Address);
    if (inner != nullptr && (inner->arg2.is_int() || (!inner->arg1.is_temp() && !place.base))) {
        add_to_place(place, inner->arg2);
        pointer = inner->arg1;
    }
    add_to_place(place, pointer);
    return place;
}

void Selector::add_to_place(Place& place, Operand term) {
    if (const ir::Quad* sum = definition(term, Op::Add); sum != nullptr && sum->arg2.is_int()) {
        place.offset = ir::apply(Op::Add, place.offset, sum->arg2.int_value());
        term = sum->arg1;
    }
    if (term.is_int() || term.is_global()) {
        const std::int32_t value = term.is_int() ? term.int_value() : memory_.addresses[term.global()];
        place.offset = ir::apply(Op::Add, place.offset, value);
    } else if (term.is_local() && (!place.base || !memory_.has_stack)) {
        place.slot = slot_of(term);
    } else {
        place.base = place.base ? compute(op::add, Type::Ptr, use(term), place.base) : use(term);
    }
}

void Selector::select_address(Register into, const Place& place) {
    const Opcode& alone = place.slot && memory_.has_stack ? op::stack_address : op::fixed_address;
    if (place.base && !place.slot && place.offset == 0) {
        emit_move(into, place.base);
    } else {
        emit(place.base ? op::add_constant : alone, into, place.base, place.offset).slot = place.slot;
    }
}

void Selector::select_load(const ir::Quad& quad) {
    const Place place = place_of(quad.arg1, quad.arg2);
    const Opcode& alone = place.slot && memory_.has_stack ? op::load_stacked : op::load_fixed;
    emit(place.base ? op::load : alone, register_of(quad.result), place.base, place.offset).slot = place.slot;
}

void Selector::select_store(const ir::Quad& quad) {
    Register value;
    if (quad.type == Type::I8 && !is_byte(quad.result)) {
        value = fresh();
        select_low_bits(value, quad.result, UINT8_MAX);
    } else {
        value = use(quad.result);
    }
    const Place place = place_of(quad.arg1, quad.arg2);
    const Opcode& alone = place.slot && memory_.has_stack ? op::store_stacked : op::store_fixed;
    Instruction& store = emit(place.base ? op::store : alone, {}, place.base, value);
    store.immediate = place.offset;
    store.slot = place.slot;
}

/// Whether the value is known to be from 0 to 255.
bool Selector::is_byte(Operand value) const {
    const ir::Quad* load = definition(value, Op::Load);
    const ir::Quad* masking = definition(value, Op::And);
    return (value.is_int() && value.bits() <= UINT8_MAX) || (load != nullptr && load->type == Type::I8) ||
           (masking != nullptr && masking->arg2.bits() <= UINT8_MAX);
}

// Comparisons.

Selector::Test Selector::select_test(const ir::Quad& quad) {
    Operand left = quad.arg1;
    Operand right = quad.arg2;
    Relation relation = quad.relation;
    if (left.is_int()) {
        std::swap(left, right);
        relation = ir::swapped(relation);
    }
    const bool is_unsigned = ir::is_unsigned(relation);
    relation = ir::signed_form(relation);
    // Addresses are small enough to subtract.
    if (relation == Relation::Equal || relation == Relation::NotEqual || quad.type == Type::Ptr ||
        (right.is_int(0) && !is_unsigned)) {
        return {difference_of(left, right), relation};
    }

    // What is left is "left < right", or "right < left", or the opposite of one.
    const bool is_mirrored = relation == Relation::Greater || relation == Relation::LessOrEqual;
    const auto ordered = [&](Operand value) {
        return is_unsigned ? compute(op::add_constant, Type::I32, use(value), INT32_MIN) : use(value);
    };
    const Register first = ordered(left);
    Test test{};
    bool is_opposite = relation == Relation::GreaterOrEqual || relation == Relation::LessOrEqual;
    if (optimising() && !is_unsigned && right.is_int() && std::abs(std::int64_t{right.int_value()}) < INT32_MAX) {
        test = test_less(first, right.int_value() + (is_mirrored ? 1 : 0)); // k < x is the opposite of x < k + 1
        is_opposite ^= is_mirrored;
    } else {
        const Register second = ordered(right);
        test = is_mirrored ? test_less(second, first) : test_less(first, second);
    }
    return {test.value, is_opposite ? ir::negated(test.relation) : test.relation};
}

Register Selector::difference_of(Operand left, Operand right) {
    const Register first = use(left);
    if (right.is_int(0)) {
        return first;
    }
    if (right.is_int() && optimising()) {
        return compute(op::add_constant, Type::I32, first, ir::apply(Op::Neg, right.int_value(), 0));
    }
    return compute(op::difference, Type::I32, first, use(right));
}

Selector::Test Selector::test_less(Register left, Register right) {
    if (optimising()) {
        return {compute(op::order_by_quotient, Type::I32, left, right), Relation::LessOrEqual};
    }
    return {compute(op::order_by_signs, Type::I32, left, right), Relation::Less};
}

/// Division rounds toward zero and cannot overflow. So x < k exactly when x / k <= 0 for a positive k, and otherwise
/// exactly when x / (1 - k) < 0.
Selector::Test Selector::test_less(Register left, std::int32_t bound) {
    const std::int32_t divisor = bound > 0 ? bound : 1 - bound;
    return {divisor == 1 ? left : compute(op::divide_safely, Type::I32, left, use(divisor)),
            bound > 0 ? Relation::LessOrEqual : Relation::Less};
}

// Jump tables. A program cannot read its own code, so each entry is a jump.

Register Selector::select_bounds_check(Operand value, std::int32_t least, std::int32_t size) {
    const Register index = difference_of(value, Operand::integer(least));
    emit_branch(Relation::Less, compute(op::check_bounds, Type::I32, index, -size));
    return index;
}

void Selector::select_table_jump(Register index, std::int32_t table) {
    emit(op::jump_to_entry, {}, index, table);
}

} // namespace quadc::target::mm
