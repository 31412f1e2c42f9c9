// A tree-walking interpreter. Memory is one stack of numbers, and each variable records where it now lives.
#include "judge/generate/interpret.h"

#include "judge/generate/arithmetic.h"
#include "judge/generate/streams.h"
#include "support/failure.h"
#include "support/lists.h"

#include <algorithm>
#include <cmath>

namespace quadc::judge::generate {
namespace {

struct TooManySteps {};

/// How a statement ended.
enum class Flow : std::uint8_t { Next, Break, Continue, Return, Goto };

/// A local constant counts too, since a static's initialiser may name it before its function has ever run.
bool is_set_at_start(const Variable& variable) {
    return variable.storage != Storage::Local || variable.is_const;
}

class Interpreter {
public:
    Interpreter(Program& program, RepairingArithmetic& arithmetic, std::uint64_t seed, std::int64_t step_limit)
        : program_(program), arithmetic_(arithmetic), streams_(seed, program.is(Family::Buaa)),
          addresses_(program.variables.size()), steps_left_(step_limit) {}

    Behaviour run() {
        for (Variable& variable : program_.variables) {
            if (is_set_at_start(variable)) {
                allocate(variable);
            }
        }
        const int status = static_cast<int>(call(program_.functions.back(), {}));
        return {streams_.input(), streams_.output(), status & 255};
    }

private:
    void allocate(Variable& variable) {
        for (Variable* member : variable.members) {
            allocate(*member);
        }
        if (variable.indirection > 0) {
            bind(variable, evaluate(variable.initialiser->value));
            return;
        }
        addresses_[variable.index] = memory_.size();
        memory_.resize(memory_.size() + variable.elements());
        if (variable.initialiser) {
            initialise(variable, *variable.initialiser);
        }
    }

    void initialise(const Variable& variable, Initialiser& initialiser) {
        if (initialiser.value != nullptr) {
            const double value = arithmetic_.converted(operand(initialiser.value), variable.type);
            memory_[addresses_[variable.index] + initialiser.position] = value;
        }
        for (Initialiser& item : initialiser.items) {
            initialise(variable, item);
        }
    }

    /// Gives a parameter or a pointer its value.
    void bind(const Variable& variable, double value) {
        addresses_[variable.index] = variable.indirection > 0 ? static_cast<std::size_t>(value) : memory_.size();
        memory_.push_back(value);
    }

    std::size_t address(Expression& place) {
        const Variable& variable = *place.variable;
        std::size_t offset = 0;
        for (std::size_t level = 0; level < place.operands.size(); ++level) {
            const int index = arithmetic_.confined(operand(place.operands[level]), variable.extents[level]);
            offset += index * variable.elements(level + 1);
        }
        return addresses_[variable.index] + offset;
    }

    Operand operand(Expression*& expression) { return {expression, evaluate(expression)}; }
    bool holds(Expression* condition) { return condition == nullptr || evaluate(condition) != 0; }

    double evaluate(Expression* expression) {
        std::vector<Expression*>& operands = expression->operands;
        switch (expression->op) {
        case Operator::Literal: return expression->value;
        case Operator::Place:
        case Operator::Dereference: {
            const std::size_t at = address(*expression);
            return operands.size() < expression->variable->extents.size() ? static_cast<double>(at) : memory_[at];
        }
        case Operator::AddressOf: return static_cast<double>(address(*operands[0]));
        case Operator::Assign: {
            const std::size_t at = address(*operands[0]);
            const double value = arithmetic_.converted(operand(operands[1]), expression->type);
            return memory_[at] = value;
        }
        case Operator::And:
        case Operator::Or: return logical(*expression) ? 1 : 0;
        case Operator::Convert: return arithmetic_.converted(operand(operands[0]), Type::Char);
        case Operator::ReadLine: streams_.read_line(elements_at(evaluate(operands[0]), operands[1]->value)); return 0;
        case Operator::Choose: return evaluate(operands[holds(operands[0]) ? 1 : 2]);
        case Operator::Call: return call(*expression->function, arguments(*expression));
        case Operator::Library: return call_library(*expression, arguments(*expression));
        case Operator::Printf: return print(expression->text, arguments(*expression));
        default: return calculate(*expression);
        }
    }

    /// Where a compiler may evaluate both operands, so does this, and so both are repaired.
    bool logical(Expression& expression) {
        const bool left = holds(expression.operands[0]);
        const bool is_decided = left == (expression.op == Operator::Or);
        if (is_decided && program_.has(Feature::SkippedOperands)) {
            return left;
        }
        const bool right = holds(expression.operands[1]);
        return is_decided ? left : right;
    }

    double calculate(Expression& expression) {
        const Operator op = expression.op;
        const Operand first = operand(expression.operands[0]);
        const bool is_on_characters = expression.operand_type == Type::Char;
        if (expression.operands.size() == 1) {
            return is_on_characters ? RepairingArithmetic::on_characters(Operator::Subtract, 0, first.value)
                                    : arithmetic_.unary(op, first);
        }
        const Operand second = operand(expression.operands[1]);
        if (is_on_characters) {
            return RepairingArithmetic::on_characters(op, first.value, second.value);
        }
        if ((op == Operator::Divide || op == Operator::Remainder) && first.value * second.value < 0) {
            expression.has_rounded_upwards |= std::fmod(first.value, second.value) != 0;
        }
        return arithmetic_.binary(op, first, second);
    }

    double print(std::string_view format, const std::vector<double>& values) {
        streams_.write_formatted(format, values, memory_);
        return 0;
    }

    std::vector<double> arguments(Expression& caller) {
        std::vector<double> values;
        for (Expression*& argument : caller.operands) {
            const Variable* parameter = caller.function ? caller.function->parameters[values.size()] : nullptr;
            const bool converts = parameter != nullptr && parameter->is_scalar();
            values.push_back(converts ? arithmetic_.converted(operand(argument), parameter->type) : evaluate(argument));
        }
        return values;
    }

    double call(Function& function, const std::vector<double>& values) {
        const std::vector<std::size_t> outer_addresses =
            transformed(function.variables, [&](const Variable* variable) { return addresses_[variable->index]; });
        const std::size_t frame = memory_.size();
        for (std::size_t index = 0; index < values.size(); ++index) {
            bind(*function.parameters[index], values[index]);
        }
        execute(function.body, function);
        memory_.resize(frame);
        for (std::size_t index = 0; index < outer_addresses.size(); ++index) {
            addresses_[function.variables[index]->index] = outer_addresses[index];
        }
        return returned_;
    }

    std::span<double> elements_at(double address, double count) {
        return std::span(memory_).subspan(static_cast<std::size_t>(address), static_cast<std::size_t>(count));
    }

    double call_library(const Expression& caller, const std::vector<double>& values) {
        using enum ir::Routine;
        switch (caller.routine) {
        case GetInt: return streams_.read_integer();
        case GetChar: return streams_.read_character();
        case GetFloat: return streams_.read_float();
        case GetArray:
        case GetFloatArray: {
            const int room = caller.operands[0]->variable->extents.back();
            return streams_.read_array(elements_at(values[0], room), caller.routine == GetFloatArray);
        }
        case PutInt:
        case PutFloat: streams_.write_number(values[0], caller.routine == PutFloat); return 0;
        case PutChar: return print("%c", values);
        case PutString: return print("%s", values);
        case Write: return print("%d\n", values);
        case PutArray:
        case PutFloatArray:
            streams_.write_array(elements_at(values[1], values[0]), caller.routine == PutFloatArray);
            return 0;
        default: throw InternalError("the generator called a routine that it cannot run");
        }
    }

    Flow execute(Block& block, const Function& function) {
        if ((steps_left_ -= static_cast<std::int64_t>(block.size()) + 1) < 0) {
            throw TooManySteps{};
        }
        for (Statement& statement : block) {
            if (const Flow flow = execute(statement, function); flow != Flow::Next) {
                return flow;
            }
        }
        return Flow::Next;
    }

    Flow execute(Statement& statement, const Function& function) {
        switch (statement.kind) {
        case Kind::Empty: break;
        case Kind::Declare:
            for (Variable* variable : statement.variables) {
                if (!is_set_at_start(*variable)) {
                    allocate(*variable);
                }
            }
            break;
        case Kind::Evaluate: evaluate(statement.expression); break;
        case Kind::Switch: return execute_switch(statement, function);
        case Kind::Case:
        case Kind::Compound: return execute(statement.body, function);
        case Kind::If: return execute(holds(statement.expression) ? statement.body : statement.otherwise, function);
        case Kind::For:
        case Kind::While:
        case Kind::DoWhile: return execute_loop(statement, function);
        case Kind::Break: return Flow::Break;
        case Kind::Continue: return Flow::Continue;
        case Kind::Return:
            if (statement.expression != nullptr) {
                returned_ = arithmetic_.converted(operand(statement.expression), function.result);
            }
            return Flow::Return;
        case Kind::Labelled: {
            const Flow flow = execute(statement.body, function);
            return flow == Flow::Goto && sought_label_ == statement.label ? Flow::Next : flow;
        }
        case Kind::Goto: sought_label_ = statement.label; return Flow::Goto;
        }
        return Flow::Next;
    }

    Flow execute_switch(Statement& choice, const Function& function) {
        const double value = evaluate(choice.expression);
        auto arm = std::ranges::find_if(choice.body, [&](const Statement& label) {
            return label.expression != nullptr && label.expression->value == value;
        });
        if (arm == choice.body.end()) {
            arm = std::ranges::find(choice.body, nullptr, &Statement::expression);
        }
        for (; arm != choice.body.end(); ++arm) {
            if (const Flow flow = execute(*arm, function); flow != Flow::Next) {
                return flow == Flow::Break ? Flow::Next : flow;
            }
        }
        return Flow::Next;
    }

    Flow execute_loop(Statement& loop, const Function& function) {
        execute(loop.start, function);
        for (bool must_run = loop.kind == Kind::DoWhile; must_run || holds(loop.expression); must_run = false) {
            const Flow flow = execute(loop.body, function);
            if (flow == Flow::Break) {
                break;
            }
            if (flow == Flow::Return || flow == Flow::Goto) {
                return flow;
            }
            execute(loop.steps, function);
        }
        return Flow::Next;
    }

    Program& program_;
    RepairingArithmetic& arithmetic_;
    Streams streams_;
    std::vector<double> memory_;
    std::vector<std::size_t> addresses_;
    std::int64_t steps_left_;
    double returned_ = 0;
    std::string sought_label_;
};

} // namespace

std::optional<Behaviour> interpret_and_repair(Program& program, std::uint64_t seed, std::int64_t step_limit) {
    constexpr int most_rounds = 200;
    RepairingArithmetic arithmetic(program, seed);
    try {
        for (int round = 0; round < most_rounds; ++round) {
            const int repairs_before = arithmetic.repair_count();
            Behaviour behaviour = Interpreter(program, arithmetic, seed, step_limit).run();
            if (arithmetic.repair_count() == repairs_before) {
                return behaviour;
            }
        }
    } catch (const TooManySteps&) {
        return std::nullopt;
    }
    return std::nullopt;
}

} // namespace quadc::judge::generate
