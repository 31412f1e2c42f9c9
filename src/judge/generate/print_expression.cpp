// Expressions are spelled alike in all the languages, but for a few of MiniC's operators.
#include "judge/generate/print.h"

#include "support/text.h"

#include <fmt/format.h>

namespace quadc::judge::generate {
namespace {

constexpr int prefix_precedence = 9;
constexpr int primary_precedence = 10;

struct Spelling {
    std::string_view text;
    int precedence;
};

Spelling spelling_of(Operator op, bool in_minic) {
    switch (op) {
    case Operator::Assign: return {in_minic ? ":=" : "=", 1};
    case Operator::Choose: return {"?", 2};
    case Operator::Or: return {"||", 3};
    case Operator::And: return {"&&", 4};
    case Operator::Equal: return {in_minic ? "=" : "==", 5};
    case Operator::NotEqual: return {in_minic ? "<>" : "!=", 5};
    case Operator::Less: return {"<", 6};
    case Operator::LessOrEqual: return {"<=", 6};
    case Operator::Greater: return {">", 6};
    case Operator::GreaterOrEqual: return {">=", 6};
    case Operator::Add: return {"+", 7};
    case Operator::Subtract: return {"-", 7};
    case Operator::Multiply: return {"*", 8};
    case Operator::Divide: return {"/", 8};
    case Operator::Remainder: return {"%", 8};
    case Operator::Plus: return {"+", prefix_precedence};
    case Operator::Negate: return {"-", prefix_precedence};
    case Operator::Not: return {"!", prefix_precedence};
    case Operator::Complement: return {"~", prefix_precedence};
    case Operator::AddressOf: return {"&", prefix_precedence};
    case Operator::Dereference: return {"*", prefix_precedence};
    default: return {"", primary_precedence};
    }
}

class Speller {
public:
    explicit Speller(const Program& program) : program_(program) {}

    /// In parentheses if it binds less tightly than `least`.
    std::string spell(const Expression* expression, int least = 0) const {
        const Spelling spelling = spelling_of(expression->op, program_.is(Family::MiniC));
        const std::string text = spell_bare(*expression, spelling);
        return spelling.precedence < least ? '(' + text + ')' : text;
    }

private:
    std::string spell_bare(const Expression& expression, Spelling spelling) const {
        const std::vector<Expression*>& operands = expression.operands;
        const int level = spelling.precedence;
        switch (expression.op) {
        case Operator::Literal:
            return expression.text.empty() ? std::to_string(static_cast<int>(expression.value)) : expression.text;
        case Operator::Place: return spell_place(expression, true);
        case Operator::Dereference:
            return fmt::format("*({} + {})", spell_name(*expression.variable), spell(operands[0], 8));
        case Operator::AddressOf: return '&' + spell_place(*operands[0], false);
        case Operator::Call: return spell_call(expression.function->name, {}, operands);
        case Operator::Library: return spell_call(routine_name(expression.routine), {}, operands);
        case Operator::Printf: return spell_call("printf", {c_quoted(expression.text)}, operands);
        case Operator::Choose:
            return fmt::format("{} ? {} : {}", spell(operands[0], level + 1), spell(operands[1], level),
                               spell(operands[2], level));
        case Operator::Assign: return fmt::format("{} {} {}", spell(operands[0]), spelling.text, spell(operands[1]));
        default: break;
        }
        if (operands.size() == 1) { // `- -x` would be a decrement without its space, and BUAA forbids it with one
            return std::string(spelling.text) +
                   spell(operands[0], operands[0]->op == expression.op ? level + 1 : level);
        }
        return fmt::format("{} {} {}", spell(operands[0], level), spelling.text, spell(operands[1], level + 1));
    }

    static std::string spell_name(const Variable& variable) {
        return variable.indirection == 2 ? "(*" + variable.name + ')' : variable.name;
    }

    std::string spell_place(const Expression& place, bool may_cast) const {
        const Variable& variable = *place.variable;
        const bool is_array = place.operands.size() < variable.extents.size() && variable.indirection == 0;
        const bool must_cast = may_cast && is_array && program_.edition->features.has(Feature::Pointers);
        std::string text = (must_cast ? "(int *)" : "") + spell_name(variable);
        for (const Expression* index : place.operands) {
            text += '[' + spell(index) + ']';
        }
        return text;
    }

    std::string_view routine_name(ir::Routine routine) const {
        return routine == ir::Routine::GetChar && program_.is(Family::Buaa) ? "getchar" : ir::info(routine).name;
    }

    std::string spell_call(std::string_view name, std::vector<std::string> arguments,
                           const std::vector<Expression*>& operands) const {
        for (const Expression* operand : operands) {
            arguments.push_back(spell(operand));
        }
        return fmt::format("{}({})", name, fmt::join(arguments, ", "));
    }

    const Program& program_;
};

} // namespace

std::string spelled(const Expression& expression, const Program& program) {
    return Speller(program).spell(&expression);
}

} // namespace quadc::judge::generate
