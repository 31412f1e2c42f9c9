// Declarations and statements as SysY and MiniDecaf spell them.
#include "judge/generate/print.h"

#include "support/text.h"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace quadc::judge::generate {
namespace {

std::string_view type_name(Type type) {
    constexpr std::array<std::string_view, 4> names{"void", "int", "char", "float"};
    return names[static_cast<std::size_t>(type)];
}

std::string_view library_prototype(ir::Routine routine) {
    switch (routine) {
    case ir::Routine::GetInt: return "int getint();";
    case ir::Routine::GetChar: return "int getch();";
    case ir::Routine::GetArray: return "int getarray(int a[]);";
    case ir::Routine::PutInt: return "int putint(int a);";
    case ir::Routine::PutChar: return "int putch(int a);";
    default: return "int putarray(int n, int a[]);";
    }
}

class CPrinter {
public:
    explicit CPrinter(const Program& program) : program_(program) {}

    std::vector<Line> print() {
        if (program_.is(Family::MiniDecaf)) {
            print_prototypes();
        }
        print_items(program_.globals);
        for (const Function& function : program_.functions) {
            add("");
            function_ = &function;
            add(signature(function) + " {");
            print_inner(function.body);
            add("}");
        }
        return std::move(lines_);
    }

private:
    void add(std::string text, std::optional<Kind> starts = {}) {
        lines_.push_back({depth_, std::move(text), starts, function_, in_loop_});
    }

    std::string text_of(const Expression* expression) const {
        return expression != nullptr ? spelled(*expression, program_) : "";
    }

    void print_prototypes() {
        std::set<ir::Routine> used;
        for (const Expression& expression : program_.expressions) {
            if (expression.op == Operator::Library) {
                used.insert(expression.routine);
            }
        }
        for (const ir::Routine routine : used) {
            add(std::string(library_prototype(routine)));
        }
        for (const Function& function : program_.functions) {
            if (function.has_prototype) {
                add(signature(function) + ';');
            }
        }
    }

    std::string signature(const Function& function) const {
        const std::string parameters = joined(function.parameters, ", ", [&](const Variable* parameter) {
            return fmt::format("{} {}", type_name(parameter->type), declarator(*parameter));
        });
        return fmt::format("{} {}({})", type_name(function.result), function.name, parameters);
    }

    std::string declarator(const Variable& variable) const {
        if (variable.indirection > 0 && program_.edition->features.has(Feature::Pointers)) {
            return std::string(variable.indirection, '*') + variable.name;
        }
        std::string text = variable.name;
        for (std::size_t level = 0; level < variable.extents.size(); ++level) {
            const bool is_unnumbered = level == 0 && (variable.indirection > 0 || !variable.size_name.empty());
            text += '[' + (is_unnumbered ? variable.size_name : std::to_string(variable.extents[level])) + ']';
        }
        return text;
    }

    std::string text_of(const Initialiser& initialiser) const {
        if (initialiser.string) {
            return c_quoted(*initialiser.string);
        }
        if (initialiser.value != nullptr) {
            return text_of(initialiser.value);
        }
        return '{' + joined(initialiser.items, ", ", [&](const Initialiser& item) { return text_of(item); }) + '}';
    }

    std::string declaration(const std::vector<Variable*>& variables) const {
        const std::string definitions = joined(variables, ", ", [&](const Variable* variable) {
            return declarator(*variable) + (variable->initialiser ? " = " + text_of(*variable->initialiser) : "");
        });
        const Variable& first = *variables.front();
        const std::string_view qualifier = first.is_const                     ? "const "
                                           : first.storage == Storage::Static ? "static "
                                                                              : "";
        return fmt::format("{}{} {}", qualifier, type_name(first.type), definitions);
    }

    /// A statement that holds no others, without its semicolon.
    std::optional<std::string> simple(const Statement& statement) const {
        switch (statement.kind) {
        case Kind::Empty:
        case Kind::Evaluate: return text_of(statement.expression);
        case Kind::Declare: return declaration(statement.variables);
        case Kind::Break: return "break";
        case Kind::Continue: return "continue";
        case Kind::Return: return statement.expression ? "return " + text_of(statement.expression) : "return";
        default: return std::nullopt;
        }
    }

    std::string comma_list(const Block& statements) const {
        return joined(statements, ", ", [&](const Statement& statement) { return *simple(statement); });
    }

    void print_items(const Block& block) {
        for (const Statement& statement : block) {
            print_statement(statement);
        }
    }

    void print_inner(const Block& block) {
        ++depth_;
        print_items(block);
        --depth_;
    }

    void print_statement(const Statement& statement) {
        if (const std::optional<std::string> text = simple(statement)) {
            add(*text + ';', statement.kind);
        } else if (statement.kind == Kind::If) {
            print_if(statement);
        } else if (statement.kind == Kind::Compound) {
            add("{", statement.kind);
            print_inner(statement.body);
            add("}");
        } else {
            print_loop(statement);
        }
    }

    bool needs_no_braces(const Block& body) const {
        return body.size() == 1 && body[0].kind != Kind::Declare && simple(body[0]);
    }

    void print_if(const Statement& first) {
        const std::string head = "if (" + text_of(first.expression) + ") ";
        if (first.other_spelling && needs_no_braces(first.body) && first.otherwise.empty()) {
            add(head + *simple(first.body[0]) + ';', Kind::If);
            return;
        }
        add(head + '{', Kind::If);
        const Statement* arm = &first;
        print_inner(arm->body);
        while (arm->otherwise.size() == 1 && arm->otherwise[0].kind == Kind::If) {
            arm = arm->otherwise.data();
            add("} else if (" + text_of(arm->expression) + ") {");
            print_inner(arm->body);
        }
        if (!arm->otherwise.empty()) {
            add("} else {");
            print_inner(arm->otherwise);
        }
        add("}");
    }

    void print_loop(const Statement& loop) {
        const std::string condition = text_of(loop.expression);
        std::string head = loop.kind == Kind::DoWhile ? "do " : "while (" + condition + ") ";
        if (loop.kind == Kind::For) {
            head = fmt::format("for ({}; {}; {}) ", comma_list(loop.start), condition, comma_list(loop.steps));
        }
        if (loop.kind != Kind::DoWhile && loop.other_spelling && needs_no_braces(loop.body)) {
            add(head + *simple(loop.body[0]) + ';', loop.kind);
            return;
        }
        add(head + '{', loop.kind);
        const bool was_in_loop = std::exchange(in_loop_, true);
        print_inner(loop.body);
        in_loop_ = was_in_loop;
        add(loop.kind == Kind::DoWhile ? "} while (" + condition + ");" : "}");
    }

    const Program& program_;
    std::vector<Line> lines_;
    const Function* function_ = nullptr;
    int depth_ = 0;
    bool in_loop_ = false;
};

} // namespace

std::vector<Line> c_lines(const Program& program) {
    return CPrinter(program).print();
}

} // namespace quadc::judge::generate
