// Statements as MiniC spells them. It has no declarations, so those become assignments.
#include "judge/generate/print.h"
#include "support/text.h"

namespace quadc::judge::generate {
namespace {

class MiniCPrinter {
public:
    explicit MiniCPrinter(const Program& program) : program_(program) {}

    std::vector<Line> print() {
        Block whole = program_.globals;
        const Block& main = program_.functions.back().body;
        whole.insert(whole.end(), main.begin(), main.end() - 1); // without the `return`
        print_sequence(whole, 0);
        return std::move(lines_);
    }

private:
    std::string text_of(const Expression* expression) const { return spelled(*expression, program_); }

    /// TINY has no empty statement.
    std::string nothing() const { return program_.is_tiny() ? "idle := 0" : "void"; }

    /// The semicolon separates statements, and a sequence cannot be empty.
    void print_sequence(const Block& block, int depth) {
        if (block.empty()) {
            lines_.push_back({depth, nothing()});
        }
        for (const Statement& statement : block) {
            const std::size_t first = lines_.size();
            print_statement(statement, depth);
            if (depth == 0) {
                lines_[first].starts = statement.kind;
                lines_[first].function = &program_.functions.back();
            }
            if (&statement != &block.back()) {
                lines_.back().text += ';';
            }
        }
    }

    std::string declaration(const std::vector<Variable*>& variables) const {
        return joined(variables, "; ", [&](const Variable* variable) {
            return variable->name + " := " + (variable->initialiser ? text_of(variable->initialiser->value) : "0");
        });
    }

    std::string action(const Expression& expression) const {
        if (expression.op == Operator::Library) {
            return "write " + text_of(expression.operands[0]);
        }
        const bool reads = expression.operands[1]->op == Operator::Library;
        return reads ? "read " + text_of(expression.operands[0]) : text_of(&expression);
    }

    void print_statement(const Statement& statement, int depth) {
        const auto add = [&](std::string text) { lines_.push_back({depth, std::move(text)}); };
        switch (statement.kind) {
        case Kind::Declare: return add(declaration(statement.variables));
        case Kind::Evaluate: return add(action(*statement.expression));
        case Kind::Break: return add("break");
        case Kind::Continue: return add("continue");
        case Kind::Goto: return add("goto " + statement.label);
        case Kind::Labelled:
            print_sequence(statement.body, depth);
            lines_.back().text += ';';
            return add(statement.label + ": void");
        case Kind::If: return print_if(statement, depth);
        case Kind::While:
            add("while " + text_of(statement.expression) + " do");
            print_sequence(statement.body, depth + 1);
            return add("end");
        case Kind::DoWhile:
            add(statement.other_spelling ? "repeat" : "do");
            print_sequence(statement.body, depth + 1);
            return add(statement.other_spelling ? "until " + test_text(opposite(*statement.expression))
                                                : "while " + text_of(statement.expression));
        default: return add(nothing());
        }
    }

    /// TINY has only `<` and `=`. For `<=`, `>=` and `<>` it tests the opposite, and the arms change places.
    void print_if(const Statement& statement, int depth) {
        const Operator op = statement.expression->op;
        const bool is_inverted =
            program_.is_tiny() && op != Operator::Less && op != Operator::Greater && op != Operator::Equal;
        const Block& otherwise = is_inverted ? statement.body : statement.otherwise;
        lines_.push_back(
            {depth,
             "if " + test_text(is_inverted ? opposite(*statement.expression) : *statement.expression) + " then"});
        print_sequence(is_inverted ? statement.otherwise : statement.body, depth + 1);
        if (!otherwise.empty()) {
            lines_.push_back({depth, "else"});
            print_sequence(otherwise, depth + 1);
        }
        lines_.push_back({depth, "end"});
    }

    std::string test_text(Expression comparison) const {
        if (program_.is_tiny() && comparison.op == Operator::Greater) {
            comparison.op = Operator::Less;
            std::swap(comparison.operands[0], comparison.operands[1]);
        }
        return text_of(&comparison);
    }

    static Expression opposite(Expression comparison) {
        using enum Operator;
        for (const auto& [one, other] : {std::pair{Less, GreaterOrEqual}, {Greater, LessOrEqual}, {Equal, NotEqual}}) {
            if (comparison.op == one || comparison.op == other) {
                comparison.op = comparison.op == one ? other : one;
            }
        }
        return comparison;
    }

    const Program& program_;
    std::vector<Line> lines_;
};

} // namespace

std::vector<Line> minic_lines(const Program& program) {
    return MiniCPrinter(program).print();
}

} // namespace quadc::judge::generate
