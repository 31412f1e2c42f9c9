// The bytecode for each kind of bound expression.
#include "nullcat/jvm/expression_generator.h"

#include "support/failure.h"

#include <cmath>
#include <utility>

namespace quadc::nullcat {
namespace {

constexpr int numeric_families = 4;

/// What `x = x + 1` or the like adds to an Int local, if `iinc` can add it.
std::optional<int> step_of(const Expr& target, const Expr& source) {
    if (source.kind != ExprKind::Arithmetic || source.operation > Operation::Subtract ||
        source.operands[0]->local != target.local || !source.operands[1]->is_constant(TypeKind::Int)) {
        return std::nullopt;
    }
    const std::int64_t amount = source.operands[1]->integer;
    const std::int64_t step = source.operation == Operation::Add ? amount : -amount;
    return std::in_range<std::int16_t>(step) ? std::optional(static_cast<int>(step)) : std::nullopt;
}

} // namespace

void ExpressionGenerator::value(const Expr& expr) {
    // A long chain of operators or calls is a deep tree here. Each level costs code, so the JVM's limit bounds it.
    if (++depth_ > max_code_bytes) {
        throw MethodTooLarge();
    }
    dispatch(expr);
    --depth_;
}

void ExpressionGenerator::dispatch(const Expr& expr) {
    switch (expr.kind) {
    case ExprKind::Constant: constant(expr); break;
    case ExprKind::This: code_.load(self_); break;
    case ExprKind::Local: code_.load(expr.local); break;
    case ExprKind::New: new_object(expr); break;
    case ExprKind::ArrayOf: array_of(expr); break;
    case ExprKind::Concatenate: concatenate(expr); break;
    case ExprKind::Compare:
    case ExprKind::IsNull:
    case ExprKind::Not:
    case ExprKind::And:
    case ExprKind::Or: truth_value(expr); break;
    case ExprKind::Sequence:
        for_effect(*expr.operands.front());
        value(*expr.operands.back());
        break;
    default:
        operands(expr);
        operation(expr);
        replace_operands(expr);
        break;
    }
}

void ExpressionGenerator::operands(const Expr& expr) {
    for (const Expr* operand : expr.operands) {
        value(*operand);
    }
    code_.locate(expr.range.begin);
}

void ExpressionGenerator::replace_operands(const Expr& expr) {
    code_.pop(expr.operands.size());
    code_.push(expr.type);
}

/// The instructions that take an expression's operands from the stack, and leave its value.
void ExpressionGenerator::operation(const Expr& expr) {
    switch (expr.kind) {
    case ExprKind::Field:
        code_.emit_short(expr.operands.empty() ? Opcode::Getstatic : Opcode::Getfield, pool_.field(*expr.member));
        break;
    case ExprKind::Element: code_.emit(Opcode::Iaload + element_offset(expr.type)); break;
    case ExprKind::Length: code_.emit(Opcode::Arraylength); break;
    case ExprKind::CallStatic:
    case ExprKind::CallVirtual:
    case ExprKind::CallSuper: call(expr); break;
    case ExprKind::NewArray: new_array(expr.type); break;
    case ExprKind::Negate: code_.emit(Opcode::Ineg + family_offset(expr.type)); break;
    case ExprKind::Arithmetic:
        code_.emit(Opcode::Iadd + (numeric_families * static_cast<int>(expr.operation) + family_offset(expr.type)));
        break;
    case ExprKind::Convert: convert_number(expr.operands.front()->type, expr.type); break;
    case ExprKind::Cast: code_.emit_short(Opcode::Checkcast, pool_.type(expr.type)); break;
    case ExprKind::InstanceOf: code_.emit_short(Opcode::Instanceof, pool_.type(expr.tested)); break;
    default: throw InternalError("an expression with an error has reached the code generator");
    }
}

void ExpressionGenerator::for_effect(const Expr& expr) {
    // Nothing needs the cast that gives a generic result its type, and Java makes none.
    const Expr& kept = expr.kind == ExprKind::Cast && expr.restores_erased_type ? *expr.operands.front() : expr;
    value(kept);
    if (!kept.type->is(TypeKind::Void)) {
        code_.emit(kept.type->slots() == 2 ? Opcode::Pop2 : Opcode::Pop);
        code_.pop();
    }
}

void ExpressionGenerator::assign(const Expr& target, const Expr& source) {
    if (target.kind == ExprKind::Local) {
        if (const std::optional<int> step = step_of(target, source)) {
            code_.increment(target.local, *step);
        } else {
            value(source);
            code_.store(target.local);
        }
        return;
    }
    operands(target);
    value(source);
    code_.locate(target.range.begin);
    if (target.kind == ExprKind::Element) {
        code_.emit(Opcode::Iastore + element_offset(target.type));
    } else {
        code_.emit_short(target.operands.empty() ? Opcode::Putstatic : Opcode::Putfield, pool_.field(*target.member));
    }
    code_.pop(target.operands.size() + 1);
}

void ExpressionGenerator::load_constant(PoolIndex index) {
    if (index <= UINT8_MAX) {
        code_.emit_byte(Opcode::Ldc, index);
    } else {
        code_.emit_short(Opcode::LdcW, index);
    }
}

void ExpressionGenerator::integer(std::int32_t number) {
    if (number >= -1 && number <= 5) {
        code_.emit(Opcode::Iconst0 + number);
    } else if (std::in_range<std::int8_t>(number)) {
        code_.emit_byte(Opcode::Bipush, number);
    } else if (std::in_range<std::int16_t>(number)) {
        code_.emit_short(Opcode::Sipush, number);
    } else {
        load_constant(pool_.whole_number(TypeKind::Int, number));
    }
    code_.push(types_.basic(TypeKind::Int));
}

void ExpressionGenerator::constant(const Expr& expr) {
    const TypeKind kind = expr.type->kind;
    if (kind <= TypeKind::Int) {
        integer(static_cast<std::int32_t>(expr.integer));
        return;
    }
    if (kind == TypeKind::Null) {
        code_.emit(Opcode::AconstNull);
    } else if (kind == TypeKind::Class) {
        load_constant(pool_.string(expr.text));
    } else if (kind == TypeKind::Float) {
        load_constant(pool_.real_number(kind, expr.real));
    } else if (kind == TypeKind::Long && (expr.integer == 0 || expr.integer == 1)) {
        code_.emit(Opcode::Lconst0 + static_cast<int>(expr.integer));
    } else if (kind == TypeKind::Long) {
        code_.emit_short(Opcode::Ldc2W, pool_.whole_number(kind, expr.integer));
    } else if ((expr.real == 0 && !std::signbit(expr.real)) || expr.real == 1) {
        code_.emit(Opcode::Dconst0 + static_cast<int>(expr.real));
    } else {
        code_.emit_short(Opcode::Ldc2W, pool_.real_number(kind, expr.real));
    }
    code_.push(expr.type);
}

void ExpressionGenerator::call(const Expr& expr) {
    const PoolIndex method = pool_.method(*expr.member);
    if (expr.kind == ExprKind::CallStatic) {
        code_.emit_short(Opcode::Invokestatic, method);
    } else if (expr.kind == ExprKind::CallSuper) {
        code_.emit_short(Opcode::Invokespecial, method);
        code_.this_is_constructed();
    } else if (expr.member->owner_is_interface) {
        int slots = 0;
        for (const Expr* operand : expr.operands) {
            slots += operand->type->slots();
        }
        code_.emit_interface_call(method, slots);
    } else {
        code_.emit_short(Opcode::Invokevirtual, method);
    }
}

void ExpressionGenerator::new_object(const Expr& expr) {
    code_.allocate(expr.type);
    code_.duplicate();
    operands(expr);
    code_.emit_short(Opcode::Invokespecial, pool_.method(*expr.member));
    code_.pop(2);
    replace_operands(expr);
}

void ExpressionGenerator::new_array(TypeRef type) {
    if (type->element->is_primitive()) {
        code_.emit_byte(Opcode::Newarray, primitive_of(type->element).array_code);
    } else {
        code_.emit_short(Opcode::Anewarray, pool_.type(type->element));
    }
}

void ExpressionGenerator::array_of(const Expr& expr) {
    integer(static_cast<std::int32_t>(expr.operands.size()));
    new_array(expr.type);
    code_.pop();
    code_.push(expr.type);
    for (std::size_t index = 0; index < expr.operands.size(); ++index) {
        code_.duplicate();
        integer(static_cast<std::int32_t>(index));
        value(*expr.operands[index]);
        code_.emit(Opcode::Iastore + element_offset(expr.type->element));
        code_.pop(3);
    }
}

void ExpressionGenerator::concatenate(const Expr& expr) {
    const TypeRef builder = types_.class_type("java/lang/StringBuilder");
    const auto invoke = [&](Opcode opcode, std::string_view name, std::string method_descriptor) {
        code_.emit_short(opcode,
                         pool_.method(*make_.shared({builder->name, std::string(name), std::move(method_descriptor)})));
    };
    code_.allocate(builder);
    code_.duplicate();
    invoke(Opcode::Invokespecial, constructor_name, "()V");
    code_.pop(2);
    code_.push(builder);
    for (const Expr* part : expr.operands) {
        value(*part);
        invoke(Opcode::Invokevirtual, "append", "(" + text_descriptor(part->type) + ")Ljava/lang/StringBuilder;");
        code_.pop();
    }
    invoke(Opcode::Invokevirtual, "toString", "()Ljava/lang/String;");
    code_.pop();
    code_.push(expr.type);
}

/// From i2l to d2f, each of the four families has an instruction for each of the other three. A small type is reached
/// by way of int.
void ExpressionGenerator::convert_number(TypeRef from, TypeRef to) {
    const int source = family_offset(from);
    const int result = family_offset(to);
    if (source != result) {
        code_.emit(Opcode::I2l + ((numeric_families - 1) * source + (result > source ? result - 1 : result)));
    }
    if (to->kind < TypeKind::Int) {
        code_.emit(to->is(TypeKind::Byte) ? Opcode::I2b : to->is(TypeKind::Char) ? Opcode::I2c : Opcode::I2s);
    }
}

void ExpressionGenerator::truth_value(const Expr& test) {
    const Holes if_false = jump_if(test, false);
    integer(1);
    if (!if_false.empty()) {
        const Holes done = code_.jump(Opcode::Goto);
        code_.pop();
        code_.backpatch(if_false);
        integer(0);
        code_.backpatch(done);
    }
}

Holes ExpressionGenerator::jump_if(const Expr& test, bool sense) {
    switch (test.kind) {
    case ExprKind::Constant: return (test.integer != 0) == sense ? code_.jump(Opcode::Goto) : Holes();
    case ExprKind::Not: return jump_if(*test.operands.front(), !sense);
    case ExprKind::And:
    case ExprKind::Or: return jump_on_chain(test, sense);
    case ExprKind::Compare: return jump_on_comparison(test, sense);
    case ExprKind::IsNull:
        operands(test);
        code_.pop();
        return code_.jump(sense ? Opcode::Ifnull : Opcode::Ifnonnull);
    default:
        value(test);
        code_.pop();
        return code_.jump(sense ? Opcode::Ifne : Opcode::Ifeq);
    }
}

/// One false operand decides `&&`, and one true operand decides `||`. Failing that, the last operand decides.
Holes ExpressionGenerator::jump_on_chain(const Expr& test, bool sense) {
    const bool deciding_value = test.kind == ExprKind::Or;
    Holes decided;
    for (const Expr* operand : std::span(test.operands).first(test.operands.size() - 1)) {
        merge(decided, jump_if(*operand, deciding_value));
    }
    Holes last = jump_if(*test.operands.back(), sense);
    if (sense == deciding_value) {
        merge(decided, last);
        return decided;
    }
    code_.backpatch(decided);
    return last;
}

Holes ExpressionGenerator::jump_on_comparison(const Expr& test, bool sense) {
    const Expr& left = *test.operands.front();
    const Expr& right = *test.operands.back();
    const int relation = (static_cast<int>(test.operation) - static_cast<int>(Operation::Equal)) ^ (sense ? 0 : 1);
    const bool are_ints = left.type->kind <= TypeKind::Int;
    if (are_ints && right.kind == ExprKind::Constant && right.integer == 0) {
        value(left);
        code_.pop();
        return code_.jump(Opcode::Ifeq + relation);
    }
    operands(test);
    code_.pop(2);
    if (are_ints) {
        return code_.jump(Opcode::IfIcmpeq + relation);
    }
    if (left.type->is(TypeKind::Long)) {
        code_.emit(Opcode::Lcmp);
    } else {
        // No order holds for NaN, so it must count as greater where the test is for less, and the other way round.
        const bool nan_is_greater = test.operation == Operation::Less || test.operation == Operation::LessEqual;
        code_.emit((left.type->is(TypeKind::Float) ? Opcode::Fcmpl : Opcode::Dcmpl) + (nan_is_greater ? 1 : 0));
    }
    return code_.jump(Opcode::Ifeq + relation);
}

} // namespace quadc::nullcat
