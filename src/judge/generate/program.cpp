// Makes the nodes of a random program.
#include "judge/generate/program.h"

#include "support/hex_float.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace quadc::judge::generate {
namespace {

/// C takes `0.3` for a double, and so computes `x + 0.3` with more digits than SysY does. With the float's exact value
/// in its place, one operation rounds to the same float in both. No literal is an operand in a longer calculation.
void spell_exactly(Expression* operand) {
    Expression* literal = operand->op == Operator::Negate ? operand->operands.front() : operand;
    if (literal->op == Operator::Literal && literal->type == Type::Float) {
        literal->text = hex_float(literal->value);
    }
}

} // namespace

int Variable::elements(std::size_t indices) const {
    return std::accumulate(extents.begin() + static_cast<int>(indices), extents.end(), 1, std::multiplies());
}

Expression* Program::make(Operator op, std::vector<Expression*> operands) {
    const bool is_arithmetic = op <= Operator::Remainder || op == Operator::Plus || op == Operator::Negate;
    const auto is_float = [](const Expression* operand) { return operand->type == Type::Float; };
    Type type = Type::Int;
    if (op == Operator::Assign) {
        type = operands.front()->type;
    } else if (is_arithmetic && std::any_of(operands.begin(), operands.end(), is_float)) {
        type = Type::Float;
        if (operands.size() == 2) {
            std::ranges::for_each(operands, spell_exactly);
        }
    }
    return add({.op = op, .type = type, .operands = std::move(operands)});
}

Expression* Program::number(int value) {
    if (value == INT32_MIN) {
        return has(Feature::LeastInt) ? make(Operator::Subtract, number(-INT32_MAX), 1) : number(-INT32_MAX);
    }
    if (is(Family::Cmm) && value > INT16_MAX) { // the course promises its back ends 16-bit literals
        constexpr int base = 10'000;
        return make(Operator::Add, make(Operator::Multiply, number(value / base), base), value % base);
    }
    return value < 0 ? make(Operator::Negate, {number(-value)}) : add({.value = static_cast<double>(value)});
}

Expression* Program::place(Variable* variable, std::vector<Expression*> indices) {
    return add({.op = Operator::Place, .type = variable->type, .operands = std::move(indices), .variable = variable});
}

Expression* Program::call(Function* function, std::vector<Expression*> arguments) {
    return add(
        {.op = Operator::Call, .type = function->result, .operands = std::move(arguments), .function = function});
}

Expression* Program::call(ir::Routine routine, std::vector<Expression*> arguments) {
    const bool gives_char = routine == ir::Routine::GetChar && has(Feature::StrictTypes);
    const Type type = routine == ir::Routine::GetFloat ? Type::Float : gives_char ? Type::Char : Type::Int;
    return add({.op = Operator::Library, .type = type, .operands = std::move(arguments), .routine = routine});
}

} // namespace quadc::judge::generate
