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

    /// The semicolon separates statements, and a sequence cannot be empty.
    void print_sequence(const Block& block, int depth) {
        if (block.empty()) {
            lines_.push_back({depth, "void"});
        }
        for (const Statement& statement : block) {
            print_statement(statement, depth);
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
        case Kind::If:
            add("if " + text_of(statement.expression) + " then");
            print_sequence(statement.body, depth + 1);
            if (!statement.otherwise.empty()) {
                add("else");
                print_sequence(statement.otherwise, depth + 1);
            }
            return add("end");
        case Kind::While:
            add("while " + text_of(statement.expression) + " do");
            print_sequence(statement.body, depth + 1);
            return add("end");
        case Kind::DoWhile:
            add(statement.other_spelling ? "repeat" : "do");
            print_sequence(statement.body, depth + 1);
            return add(statement.other_spelling ? "until " + opposite(*statement.expression)
                                                : "while " + text_of(statement.expression));
        default: return add("void");
        }
    }

    std::string opposite(Expression comparison) const {
        using enum Operator;
        for (const auto& [one, other] : {std::pair{Less, GreaterOrEqual}, {Greater, LessOrEqual}, {Equal, NotEqual}}) {
            if (comparison.op == one || comparison.op == other) {
                comparison.op = comparison.op == one ? other : one;
            }
        }
        return text_of(&comparison);
    }

    const Program& program_;
    std::vector<Line> lines_;
};

} // namespace

std::vector<Line> minic_lines(const Program& program) {
    return MiniCPrinter(program).print();
}

} // namespace quadc::judge::generate
