// The generator's own arithmetic. It shares nothing with the compiler's, so that each is a check on the other.
#include "judge/generate/arithmetic.h"

#include "support/failure.h"

#include <cmath>

namespace quadc::judge::generate {
namespace {

template <typename Number>
Number compute_as(Operator op, Number left, Number right) {
    switch (op) {
    case Operator::Add: return left + right;
    case Operator::Subtract: return left - right;
    case Operator::Multiply: return left * right;
    case Operator::Divide: return left / right;
    case Operator::Remainder: return left - left / right * right;
    case Operator::Less: return left < right;
    case Operator::LessOrEqual: return left <= right;
    case Operator::Greater: return left > right;
    case Operator::GreaterOrEqual: return left >= right;
    case Operator::Equal: return left == right;
    case Operator::NotEqual: return left != right;
    default: throw InternalError("the generator took a unary operator for a binary one");
    }
}

double compute(Operator op, double left, double right, bool in_float) {
    if (in_float) {
        return compute_as(op, static_cast<float>(left), static_cast<float>(right));
    }
    return static_cast<double>(compute_as(op, static_cast<std::int64_t>(left), static_cast<std::int64_t>(right)));
}

double low_byte(double value) {
    return static_cast<int>(value) & 255;
}

bool holds_float(const Operand& operand) {
    return operand.expression->type == Type::Float;
}

} // namespace

bool RepairingArithmetic::fits_int(double value) const {
    return value >= (program_.has(Feature::LeastInt) ? INT32_MIN : -INT32_MAX) && value <= INT32_MAX;
}

void RepairingArithmetic::wrap(Operand& operand, Operator op, int number) {
    ++repair_count_;
    operand.value = compute(op, operand.value, number, holds_float(operand));
    operand.expression = program_.make(op, operand.expression, number);
}

void RepairingArithmetic::repair_divisor(Operand& divisor) {
    const int modulus = random_.between(3, 17);
    if (program_.has(Feature::Remainder) && !holds_float(divisor)) {
        wrap(divisor, Operator::Remainder, modulus);
    }
    wrap(divisor, random_.chance(70) ? Operator::Add : Operator::Subtract, modulus);
}

void RepairingArithmetic::shrink(Operand& operand) {
    // The square of any of these is an int, so no operand needs shrinking twice by a remainder.
    const int modulus = random_.one_of({97, 256, 1000, 1024, 9973, 10007, 32768, 46337});
    const bool has_remainder = program_.has(Feature::Remainder) && !holds_float(operand);
    wrap(operand, has_remainder ? Operator::Remainder : Operator::Divide, modulus);
}

double RepairingArithmetic::binary(Operator op, Operand left, Operand right) {
    const bool in_float = holds_float(left) || holds_float(right);
    const bool divides = op == Operator::Divide || op == Operator::Remainder;
    while (divides && (right.value == 0 || !fits_int(left.value / right.value))) {
        if (std::abs(right.value) > 1) {
            shrink(left);
        } else {
            repair_divisor(right);
        }
    }
    // The original TINY compiler orders two numbers by subtracting them.
    const bool subtracts = program_.is(Family::MiniC) && op >= Operator::Less && op <= Operator::GreaterOrEqual;
    while (subtracts && !fits_int(std::abs(left.value - right.value))) {
        shrink(std::abs(left.value) >= std::abs(right.value) ? left : right);
    }
    // Floats are kept within the range of int too, which rules out infinities and NaNs.
    double result = compute(op, left.value, right.value, in_float);
    while (!fits_int(result)) {
        shrink(divides || std::abs(left.value) >= std::abs(right.value) ? left : right);
        result = compute(op, left.value, right.value, in_float);
    }
    return result;
}

double RepairingArithmetic::unary(Operator op, Operand operand) {
    switch (op) {
    case Operator::Not: return operand.value == 0 ? 1 : 0;
    case Operator::Complement: return -1 - operand.value;
    case Operator::Negate:
        if (!fits_int(-operand.value)) {
            shrink(operand);
        }
        return holds_float(operand) ? -operand.value : 0 - operand.value; // only a float has a negative zero
    default: return operand.value;
    }
}

double RepairingArithmetic::on_characters(Operator op, double left, double right) {
    return low_byte(compute(op, low_byte(left), low_byte(right), false));
}

double RepairingArithmetic::converted(Operand operand, Type type) {
    if (type == Type::Float) {
        return static_cast<float>(operand.value);
    }
    if (type == Type::Char) {
        // Unless the language says that a char is unsigned, it stays where a signed and an unsigned one agree.
        return program_.has(Feature::StrictTypes) ? low_byte(operand.value) : confined(operand, 128);
    }
    if (!fits_int(operand.value)) {
        shrink(operand);
    }
    return static_cast<int>(operand.value);
}

int RepairingArithmetic::confined(Operand operand, int count) {
    if (operand.value < 0) {
        wrap(operand, Operator::Remainder, count);
        wrap(operand, Operator::Add, count);
    }
    if (operand.value >= count) {
        wrap(operand, Operator::Remainder, count);
    }
    return static_cast<int>(operand.value);
}

} // namespace quadc::judge::generate
