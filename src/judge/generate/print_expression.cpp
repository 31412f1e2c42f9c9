// Expressions are spelled alike in all the languages, but for a few operators, the casts and the library's names.
#include "judge/generate/print.h"

#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::judge::generate {
namespace {

constexpr int sum_precedence = 7;
constexpr int product_precedence = 8;
constexpr int prefix_precedence = 9;
constexpr int primary_precedence = 10;

struct Spelling {
    std::string_view text;
    int precedence;
};

Spelling spelling_of(Operator op, Family family) {
    const bool in_minic = family == Family::MiniC;
    const int equality_precedence = family == Family::Cmm ? 6 : 5;
    switch (op) {
    case Operator::Assign: return {in_minic ? ":=" : "=", 1};
    case Operator::Choose: return {"?", 2};
    case Operator::Or: return {"||", 3};
    case Operator::And: return {"&&", 4};
    case Operator::Equal: return {in_minic ? "=" : "==", equality_precedence};
    case Operator::NotEqual: return {in_minic ? "<>" : "!=", equality_precedence};
    case Operator::Less: return {"<", 6};
    case Operator::LessOrEqual: return {"<=", 6};
    case Operator::Greater: return {">", 6};
    case Operator::GreaterOrEqual: return {">=", 6};
    case Operator::Add: return {"+", sum_precedence};
    case Operator::Subtract: return {"-", sum_precedence};
    case Operator::Multiply: return {"*", product_precedence};
    case Operator::Divide: return {"/", product_precedence};
    case Operator::Remainder: return {"%", product_precedence};
    case Operator::Plus: return {"+", prefix_precedence};
    case Operator::Negate: return {"-", prefix_precedence};
    case Operator::Not: return {"!", prefix_precedence};
    case Operator::Complement: return {"~", prefix_precedence};
    case Operator::AddressOf: return {"&", prefix_precedence};
    case Operator::Dereference: return {"*", prefix_precedence};
    default: return {"", primary_precedence};
    }
}

/// Text, and how tightly its outermost operator binds.
struct Phrase {
    std::string text;
    int precedence = primary_precedence;
};

bool is_plain_operand(const Expression* expression) {
    return expression->operands.empty() && (expression->op == Operator::Literal || expression->op == Operator::Place);
}

class Speller {
public:
    explicit Speller(const Program& program) : program_(program) {}

    /// In parentheses if it binds less tightly than `least`.
    std::string spell(const Expression* expression, Type wanted, int least = 0) const {
        const bool is_array =
            expression->variable != nullptr && expression->operands.size() < expression->variable->extents.size();
        if (program_.has(Feature::StrictTypes) && wanted != Type::Void && wanted != expression->type && !is_array) {
            return (wanted == Type::Char ? "(char)" : "(int)") + spell(expression, Type::Void, prefix_precedence);
        }
        const Phrase phrase = phrase_of(*expression);
        return phrase.precedence < least ? '(' + phrase.text + ')' : phrase.text;
    }

private:
    Phrase phrase_of(const Expression& expression) const {
        const std::vector<Expression*>& operands = expression.operands;
        const auto [text, level] = spelling_of(expression.op, program_.edition->family);
        switch (expression.op) {
        case Operator::Literal:
            return {expression.text.empty() ? std::to_string(static_cast<int>(expression.value)) : expression.text};
        case Operator::Place:
        case Operator::Dereference: return place_phrase(expression, true);
        case Operator::AddressOf: return {'&' + place_phrase(*operands[0], false).text, level};
        case Operator::Convert: return {spell(operands[0], Type::Char, prefix_precedence), prefix_precedence};
        case Operator::Call: return {spell_call(expression)};
        case Operator::Library:
            return {spell_call(routine_name(expression.routine), operands,
                               expression.routine == ir::Routine::PutChar ? Type::Char : Type::Int)};
        case Operator::ReadLine: return {spell_call("get_string", operands, Type::Int)};
        case Operator::Printf: return {spell_printf(expression)};
        case Operator::Choose:
            return {fmt::format("{} ? {} : {}", spell(operands[0], Type::Int, level + 1),
                                spell(operands[1], Type::Int, level), spell(operands[2], Type::Int, level)),
                    level};
        case Operator::Assign:
            return {fmt::format("{} {} {}", spell(operands[0], Type::Void), text, spell(operands[1], expression.type)),
                    level};
        default:
            return operands.size() == 1 ? unary_phrase(expression, text) : binary_phrase(expression, {text, level});
        }
    }

    Phrase unary_phrase(const Expression& expression, std::string_view sign) const {
        const Expression* operand = expression.operands[0];
        if (program_.is_tiny()) {
            return {"0 - " + spell(operand, Type::Int, product_precedence), sum_precedence};
        }
        // `- -x` would be a decrement without its space, and BUAA forbids it with one.
        const int least = operand->op == expression.op ? primary_precedence : prefix_precedence;
        return {std::string(sign) + spell(operand, expression.operand_type, least), prefix_precedence};
    }

    /// C-- has no `%`, and its two machines round a negative quotient differently. print_c.cpp defines the functions.
    Phrase binary_phrase(const Expression& expression, Spelling spelling) const {
        const std::vector<Expression*>& operands = expression.operands;
        const bool lacks_operator = program_.is(Family::Cmm) && expression.op == Operator::Remainder;
        if ((program_.is(Family::Cmm) && expression.has_rounded_upwards) ||
            (lacks_operator && !std::ranges::all_of(operands, is_plain_operand))) {
            return {spell_call(lacks_operator ? "modulo" : "quotient", operands, Type::Int)};
        }
        const std::string left = spell(operands[0], expression.operand_type, spelling.precedence);
        const std::string right = spell(operands[1], expression.operand_type, spelling.precedence + 1);
        if (lacks_operator) {
            return {fmt::format("{0} - {0} / {1} * {1}", left, right), sum_precedence};
        }
        return {fmt::format("{} {} {}", left, spelling.text, right), spelling.precedence};
    }

    Phrase place_phrase(const Expression& place, bool may_cast) const {
        const Variable& variable = *place.variable;
        const std::string name = variable.indirection == 2
                                     ? "(*" + variable.name + ')'
                                     : (variable.whole != nullptr ? variable.whole : &variable)->name;
        if (!program_.has(Feature::Arrays) && !place.operands.empty()) { // a pointer, before the step that adds indices
            return {'*' + name, prefix_precedence};
        }
        if (place.op == Operator::Dereference) {
            return {fmt::format("*({} + {})", name, spell(place.operands[0], Type::Int, product_precedence)),
                    prefix_precedence};
        }
        const bool is_array = place.operands.size() < variable.extents.size() && variable.indirection == 0;
        const bool must_cast = may_cast && is_array && program_.edition->features.has(Feature::Pointers);
        const auto selector = [&](std::size_t level) {
            return variable.whole != nullptr ? variable.selectors[level] : "";
        };
        std::string text = (must_cast ? "(int *)" : "") + name + selector(0);
        for (std::size_t level = 0; level < place.operands.size(); ++level) {
            text += '[' + spell(place.operands[level], Type::Int) + ']' + selector(level + 1);
        }
        return {text};
    }

    std::string_view routine_name(ir::Routine routine) const {
        using enum ir::Routine;
        if (program_.is(Family::Cmm)) {
            return program_.has_library ? (routine == Write ? "write" : "read")
                                        : (routine == Write ? "output" : "input");
        }
        if (program_.has(Feature::StrictTypes)) {
            switch (routine) {
            case GetInt: return "get_int";
            case GetChar: return "get_char";
            case PutInt: return "put_int";
            case PutChar: return "put_char";
            default: return "put_string";
            }
        }
        return routine == GetChar && program_.is(Family::Buaa) ? "getchar" : ir::info(routine).name;
    }

    std::string spell_call(std::string_view name, const std::vector<Expression*>& arguments, Type type) const {
        return fmt::format("{}({})", name,
                           joined(arguments, ", ", [&](const Expression* argument) { return spell(argument, type); }));
    }

    /// The addresses of a struct's members are spelled as the one struct.
    std::string spell_call(const Expression& call) const {
        std::vector<std::string> arguments;
        for (std::size_t index = 0; index < call.operands.size(); ++index) {
            const Variable* parameter = call.function->parameters[index];
            if (parameter->whole == nullptr) {
                arguments.push_back(spell(call.operands[index], parameter->type));
            } else if (parameter == parameter->whole->members.front()) {
                const Expression& member = *call.operands[index]->operands[0];
                const std::string element =
                    member.operands.empty() ? "" : '[' + spell(member.operands[0], Type::Int) + ']';
                arguments.push_back(member.variable->whole->name + element);
            }
        }
        return fmt::format("{}({})", call.function->name, fmt::join(arguments, ", "));
    }

    std::string spell_printf(const Expression& print) const {
        std::string text = "printf(" + spelled_string(print.text);
        std::size_t conversion = 0;
        for (const Expression* argument : print.operands) {
            conversion = print.text.find('%', conversion) + 1;
            text += ", " + spell(argument, print.text[conversion] == 'c' ? Type::Char : Type::Int);
        }
        return text + ')';
    }

    const Program& program_;
};

} // namespace

std::string spelled(const Expression& expression, const Program& program, Type wanted) {
    return Speller(program).spell(&expression, wanted);
}

std::string spelled_string(std::string_view text) {
    constexpr std::string_view escaped = "\n\t\a\v\\\"'";
    constexpr std::string_view letters = "ntav\\\"'";
    std::string result = "\"";
    for (const char character : text) {
        const std::size_t found = escaped.find(character);
        result += found == std::string_view::npos ? std::string{character} : std::string{'\\', letters[found]};
    }
    return result + '"';
}

} // namespace quadc::judge::generate
