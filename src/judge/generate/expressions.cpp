// Grows expressions from the top down.
#include "judge/generate/expressions.h"

#include "judge/generate/literals.h"
#include "support/lists.h"

#include <algorithm>

namespace quadc::judge::generate {
namespace {

/// Whether the last dimensions of an array are what a parameter needs.
bool ends_in_shape(const Variable& array, const std::vector<int>& shape) {
    if (array.extents.size() < shape.size()) {
        return false;
    }
    const auto first = array.extents.end() - static_cast<int>(shape.size());
    return *first >= shape.front() && std::equal(first + 1, array.extents.end(), shape.begin() + 1);
}

} // namespace

std::vector<Access> ExpressionMaker::share(Access access, std::size_t count) {
    if (access != Access::Effects || count == 1) {
        return std::vector(count, access);
    }
    if (count == 0 || random_.chance(70)) {
        return std::vector(count, Access::Reads);
    }
    std::vector shares(count, Access::Private);
    shares[random_.below(count)] = Access::Effects;
    return shares;
}

Expression* ExpressionMaker::value(Type type, int depth, Access access) {
    if (type != Type::Int && random_.chance(25)) {
        return any_literal(context_, type);
    }
    if (type == Type::Char && depth > 0 && context_.tries(Feature::CharArithmetic, 50)) {
        return character_arithmetic(depth, access);
    }
    const bool is_float = type != Type::Char && context_.tries(Feature::Float, type == Type::Float ? 85 : 8);
    return is_float ? real(depth, access) : integer(depth, access);
}

/// The operands are converted to char, whatever they are.
Expression* ExpressionMaker::on_characters(Operator op, int depth, Access access) {
    std::vector<Expression*> operands;
    for (const Access shared : share(access, op == Operator::Negate ? 1 : 2)) {
        const bool is_divisor = !operands.empty() && (op == Operator::Divide || op == Operator::Remainder);
        operands.push_back(is_divisor ? program_.number(random_.between(1, 200))
                                      : value(Type::Char, depth - 1, shared));
    }
    const bool is_relation = op >= Operator::Less && op <= Operator::NotEqual;
    return program_.add(
        {.op = op, .type = is_relation ? Type::Int : Type::Char, .operands = operands, .operand_type = Type::Char});
}

Expression* ExpressionMaker::character_arithmetic(int depth, Access access) {
    using enum Operator;
    return on_characters(random_.one_of({Add, Add, Subtract, Multiply, Divide, Remainder, Negate}), depth, access);
}

Expression* ExpressionMaker::leaf(bool is_float, Access access) {
    const Variable* avoided = random_.chance(80) ? last_read_ : nullptr; // `x - x` tests little
    Variable* variable = context_.pick([&](const Variable& candidate) {
        return (candidate.type == Type::Float) == is_float && context_.can_read(candidate, access) &&
               &candidate != avoided;
    });
    last_read_ = nullptr;
    if (variable != nullptr && (is_float || random_.chance(88))) {
        last_read_ = variable;
        return element(variable, access);
    }
    return any_literal(context_, context_.tries(Feature::Char, 10) ? Type::Char : Type::Int);
}

Expression* ExpressionMaker::index(int extent, Access access) {
    Variable* counter = context_.pick([&](const Variable& candidate) {
        return candidate.range && std::int64_t{candidate.range->second} - candidate.range->first < extent &&
               candidate.range->second < 100;
    });
    if (counter != nullptr && random_.chance(75)) {
        const auto [low, high] = *counter->range;
        if (random_.chance(15)) {
            return program_.make(Operator::Subtract, {program_.number(high), program_.place(counter)});
        }
        const int offset = random_.chance(60) ? -low : random_.between(-low, extent - 1 - high);
        const Operator shift = offset < 0 ? Operator::Subtract : Operator::Add;
        return offset == 0 ? program_.place(counter) : program_.make(shift, program_.place(counter), std::abs(offset));
    }
    if (random_.chance(75)) {
        return program_.number(random_.between(0, extent - 1));
    }
    // Confined from the start, since an index that is constant should be in range even where it never runs.
    Expression* remainder = program_.make(Operator::Remainder, leaf(false, access), extent);
    return program_.make(Operator::Remainder, program_.make(Operator::Add, remainder, extent), extent);
}

Expression* ExpressionMaker::element(Variable* variable, Access access) {
    const auto any_index = [&](int extent) { return index(extent, std::min(access, Access::Reads)); };
    Expression* place = program_.place(variable, transformed(variable->extents, any_index));
    if (variable->indirection > 0 && context_.tries(Feature::Pointers, 50)) {
        place->op = Operator::Dereference;
    }
    return place;
}

Expression* ExpressionMaker::integer(int depth, Access access) {
    if (depth <= 0 || random_.chance(12)) {
        return leaf(false, access);
    }
    if (random_.chance(access == Access::Effects ? 20 : 10)) {
        if (Expression* result = any_call(false, depth, access)) {
            return result;
        }
    }
    if (access == Access::Effects && program_.has(Feature::Input) && context_.tries(Feature::InputAnywhere, 2)) {
        return program_.call(ir::Routine::GetInt);
    }
    if (context_.tries(Feature::ValueTests, 7)) {
        Expression* truth = condition(access); // a lone float is a condition too
        return truth->type == Type::Float ? program_.make(Operator::NotEqual, truth, 0) : truth;
    }
    if (context_.tries(Feature::CharArithmetic, 4)) {
        return character_arithmetic(depth + 1, access);
    }
    if (context_.tries(Feature::Choose, 7)) {
        return program_.make(Operator::Choose, {test(access), integer(depth - 1, access), integer(depth - 1, access)});
    }
    return random_.chance(8) ? unary(depth, access) : arithmetic(depth, access);
}

Expression* ExpressionMaker::unary(int depth, Access access) {
    Operator op = context_.tries(Feature::UnaryPlus, 20) ? Operator::Plus : Operator::Negate;
    if (context_.tries(Feature::Complement, 25)) {
        op = Operator::Complement;
    } else if (context_.tries(Feature::ValueTests, 30)) {
        op = Operator::Not;
    }
    return program_.make(op, {integer(depth - 1, access)});
}

Expression* ExpressionMaker::arithmetic(int depth, Access access) {
    using enum Operator;
    Operator op = random_.one_of({Add, Add, Add, Subtract, Subtract, Multiply, Multiply, Divide, Remainder});
    if (op == Remainder && !program_.has(Feature::Remainder)) {
        op = Add;
    }
    if (op >= Multiply && random_.chance(op == Multiply ? 50 : 75)) {
        const int factor = any_factor(random_);
        return program_.make(op, integer(depth - 1, access), factor);
    }
    const std::vector<Access> shares = share(access, 2);
    Expression* left = integer(depth - 1, shares[0]);
    Expression* right = integer(depth - 1 - random_.between(0, 1), shares[1]);
    if (op >= Divide && right->op == Literal && right->value == 0) {
        op = Subtract;
    }
    return program_.make(op, {left, right});
}

Expression* ExpressionMaker::real(int depth, Access access) {
    using enum Operator;
    if (depth <= 0 || random_.chance(12)) {
        return leaf(true, access);
    }
    if (random_.chance(15)) {
        Expression* result = any_call(true, depth, access);
        return result != nullptr ? result : program_.make(Negate, {real(depth - 1, access)});
    }
    const Operator op = random_.one_of({Add, Add, Subtract, Multiply, Multiply, Divide});
    const std::vector<Access> shares = share(access, 2);
    std::vector<Expression*> operands{real(depth - 1, shares[0]),
                                      random_.chance(70) ? real(depth - 1, shares[1]) : integer(depth - 1, shares[1])};
    if (random_.chance(30)) {
        std::swap(operands[0], operands[1]);
    }
    return program_.make(op, operands);
}

Expression* ExpressionMaker::bounded(int bound, Access access) {
    Expression* whole = integer(1, std::min(access, Access::Reads));
    if (program_.has(Feature::Remainder)) {
        return program_.make(Operator::Remainder, whole, bound);
    }
    Expression* multiple = program_.make(Operator::Multiply, program_.make(Operator::Divide, whole, bound), bound);
    return program_.make(Operator::Subtract, {whole, multiple});
}

Operator ExpressionMaker::any_relation() {
    using enum Operator;
    return random_.one_of({Less, Less, LessOrEqual, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual});
}

Expression* ExpressionMaker::comparison(Access access) {
    const Operator relation = any_relation();
    if (random_.chance(35)) { // both sides from a few values, so that they are often equal
        return program_.make(relation,
                             {bounded(random_.between(2, 5), access), program_.number(random_.between(0, 1))});
    }
    if (context_.tries(Feature::CharArithmetic, 15)) {
        return on_characters(relation, 2, access);
    }
    const std::vector<Access> shares = share(access, 2);
    if (context_.tries(Feature::Float, 25)) {
        return program_.make(relation, {real(1, shares[0]), real(0, shares[1])});
    }
    return program_.make(relation, {integer(random_.between(0, 1), shares[0]), integer(0, shares[1])});
}

/// An operand of `&&`. No part of it needs parentheses round a comparison, which SysY does not have.
Expression* ExpressionMaker::test(Access access) {
    if (program_.is(Family::MiniC) || random_.chance(65)) {
        return comparison(access);
    }
    if (random_.chance(15)) {
        const Access shared = std::min(access, Access::Reads);
        Expression* ordering = program_.make(Operator::Less, {integer(0, shared), integer(0, shared)});
        const Operator relation = any_relation();
        return program_.make(relation, ordering, random_.between(0, 1));
    }
    Expression* operand = random_.chance(50) ? any_call(false, 1, access) : nullptr;
    if (operand == nullptr) {
        operand = context_.tries(Feature::Float, 25) ? real(0, access) : bounded(3, access);
    }
    return random_.chance(40) ? program_.make(Operator::Not, {operand}) : operand;
}

Expression* ExpressionMaker::chain(Operator op, const std::function<Expression*()>& make_operand) {
    Expression* result = make_operand();
    for (int more = 0; more < 2 && context_.tries(Feature::ShortCircuit, 22); ++more) {
        result = program_.make(op, {result, make_operand()});
    }
    return result;
}

Expression* ExpressionMaker::condition(Access access) {
    if (!program_.has(Feature::SkippedOperands) && program_.has(Feature::ShortCircuit)) {
        if (random_.chance(30)) {
            return test(access);
        }
        access = std::min(access, Access::Reads); // a compiler may evaluate every operand, in any order
    }
    const bool nests = context_.tries(Feature::ValueTests, 30);
    const Operator outer = nests ? Operator::And : Operator::Or;
    const Operator inner = nests ? Operator::Or : Operator::And;
    Expression* whole = chain(outer, [&] { return chain(inner, [&] { return test(access); }); });
    return nests && random_.chance(30) ? program_.make(Operator::Not, {whole}) : whole;
}

Expression* ExpressionMaker::reference(const Variable& parameter, bool is_written) {
    const int needed = parameter.extents.front();
    const bool takes_scalar = program_.has(Feature::Pointers) && needed == 1;
    Variable* array = context_.pick([&](const Variable& candidate) {
        const bool fits = candidate.is_scalar() ? takes_scalar : ends_in_shape(candidate, parameter.extents);
        const bool may_use = is_written ? context_.can_write(candidate) : context_.can_read(candidate, Access::Reads);
        const bool is_row = candidate.selectors.empty() || candidate.selectors.back().empty(); // unlike `a[i].x`
        return fits && may_use && is_row && candidate.type == parameter.type && !candidate.is_const;
    });
    if (array == nullptr) {
        return nullptr;
    }
    if (array->is_scalar()) {
        array->is_shared = true;
        return program_.make(Operator::AddressOf, {program_.place(array)});
    }
    std::vector<Expression*> indices;
    while (indices.size() + parameter.extents.size() < array->extents.size()) {
        indices.push_back(index(array->extents[indices.size()], Access::Private));
    }
    if (context_.tries(Feature::Pointers, 50)) {
        indices.push_back(program_.number(random_.between(0, array->extents.back() - needed)));
        return program_.make(Operator::AddressOf, {program_.place(array, indices)});
    }
    return program_.place(array, indices);
}

/// Adds the address of each member of some struct that the parameter can take. False if there is none.
bool ExpressionMaker::add_struct_argument(const Variable& parameter, bool is_written,
                                          std::vector<Expression*>& arguments) {
    const Variable* found = context_.pick([&](const Variable& member) {
        const bool may_use = is_written ? context_.can_write(member) : context_.can_read(member, Access::Reads);
        return may_use && member.whole != nullptr && member.whole->record == parameter.record;
    });
    if (found == nullptr) {
        return false;
    }
    const std::vector<Expression*> indices =
        transformed(found->whole->extents, [&](int extent) { return program_.number(random_.between(0, extent - 1)); });
    for (Variable* member : found->whole->members) {
        arguments.push_back(program_.make(Operator::AddressOf, {program_.place(member, indices)}));
    }
    return true;
}

Expression* ExpressionMaker::call(Function* callee, int depth, Access access) {
    const std::vector<Access> shares = share(access, callee->parameters.size());
    std::vector<Expression*> arguments;
    while (arguments.size() < callee->parameters.size()) {
        const std::size_t position = arguments.size();
        const Variable* parameter = callee->parameters[position];
        const Variable* previous = position > 0 ? callee->parameters[position - 1] : nullptr;
        if (parameter->whole != nullptr) {
            if (!add_struct_argument(*parameter->whole, callee->access == Access::Effects, arguments)) {
                return nullptr;
            }
        } else if (position == 0 && callee->deepest > 0) {
            arguments.push_back(random_.chance(50) ? bounded(callee->deepest + 1, shares[0])
                                                   : program_.number(random_.between(1, callee->deepest)));
        } else if (parameter->is_scalar()) {
            arguments.push_back(
                value(parameter->type, callee->parameters.size() > 4 ? 0 : depth - 1, shares[position]));
        } else if (previous != nullptr && previous->whole == nullptr && previous->extents == parameter->extents &&
                   previous->type == parameter->type && random_.chance(50)) {
            arguments.push_back(arguments.back()); // two names for one array
        } else {
            arguments.push_back(reference(*parameter, callee->access == Access::Effects));
        }
        if (arguments.back() == nullptr) {
            return nullptr;
        }
    }
    context_.function->cost += context_.repeats * callee->cost;
    return program_.call(callee, arguments);
}

Expression* ExpressionMaker::any_call(bool is_float, int depth, Access access) {
    const std::vector<Function*> fitting = filtered(context_.callable, [&](const Function* callee) {
        const bool has_type = callee->result != Type::Void && (callee->result == Type::Float) == is_float;
        return has_type && callee->access <= access && context_.can_afford(*callee);
    });
    return fitting.empty() ? nullptr : call(random_.one_of(fitting), depth, access);
}

} // namespace quadc::judge::generate
