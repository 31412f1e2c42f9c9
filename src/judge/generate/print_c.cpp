// Declarations and statements as SysY, MiniDecaf and C-- spell them.
#include "judge/generate/print.h"

#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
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

/// Division as in C, from quotients that are not negative. Those are the same on both of the course's machines.
constexpr auto cmm_division = std::to_array<std::string_view>({
    "int quotient(int dividend, int divisor) {",
    "    int sign = 1;",
    "    if (dividend < 0) { dividend = -dividend; sign = -sign; }",
    "    if (divisor < 0) { divisor = -divisor; sign = -sign; }",
    "    return sign * (dividend / divisor);",
    "}",
    "int modulo(int number, int modulus) { return number - quotient(number, modulus) * modulus; }",
});

class CPrinter {
public:
    explicit CPrinter(const Program& program) : program_(program) {}

    std::vector<Line> print() {
        if (program_.is(Family::MiniDecaf)) {
            print_prototypes();
        }
        if (program_.is(Family::Cmm)) {
            print_cmm_definitions();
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

    std::string text_of(const Expression* expression, Type wanted = Type::Void) const {
        return expression != nullptr ? spelled(*expression, program_, wanted) : "";
    }

    void print_cmm_definitions() {
        for (const Record& record : program_.records) {
            add("struct " + record.tag + " {");
            for (const Field& field : record.fields) {
                const std::string type = field.record != nullptr ? "struct " + field.record->tag : "int";
                const std::string length = field.length > 0 ? fmt::format("[{}]", field.length) : "";
                lines_.push_back({1, fmt::format("{} {}{};", type, field.name, length)});
            }
            add("};");
        }
        if (!program_.has_library) {
            add("int input() { return 7; }");
            add("int output(int shown) { return 0; }");
        }
        for (const std::string_view line : cmm_division) {
            lines_.push_back({line.starts_with(' ') ? 1 : 0, std::string(trimmed(line))});
        }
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
        std::vector<std::string> parameters;
        for (const Variable* parameter : function.parameters) {
            const Variable& declared = parameter->whole != nullptr ? *parameter->whole : *parameter;
            if (declared.members.empty() || parameter == declared.members.front()) {
                parameters.push_back(specifier(declared) + ' ' + declarator(declared));
            }
        }
        return fmt::format("{} {}({})", type_name(function.result), function.name, fmt::join(parameters, ", "));
    }

    static std::string specifier(const Variable& variable) {
        return variable.record != nullptr ? "struct " + variable.record->tag : std::string(type_name(variable.type));
    }

    std::string declarator(const Variable& variable) const {
        if (variable.indirection > 0 && program_.edition->features.has(Feature::Pointers)) {
            return std::string(variable.indirection, '*') + variable.name;
        }
        std::string text = variable.name;
        for (std::size_t level = 0; level < variable.extents.size(); ++level) {
            std::string size = std::to_string(variable.extents[level]);
            if (level == 0 && variable.size_constant != nullptr) {
                size = variable.size_constant->name;
            } else if (level == 0 && variable.indirection > 0 && !program_.is(Family::Cmm)) {
                size.clear();
            }
            text += '[' + size + ']';
        }
        return text;
    }

    std::string text_of(const Initialiser& initialiser, Type type) const {
        if (initialiser.string) {
            return spelled_string(*initialiser.string);
        }
        if (initialiser.value != nullptr) {
            return text_of(initialiser.value, type);
        }
        return '{' + joined(initialiser.items, ", ", [&](const Initialiser& item) { return text_of(item, type); }) +
               '}';
    }

    std::string declaration(const std::vector<Variable*>& variables) const {
        const std::string definitions = joined(variables, ", ", [&](const Variable* variable) {
            return declarator(*variable) +
                   (variable->initialiser ? " = " + text_of(*variable->initialiser, variable->type) : "");
        });
        const Variable& first = *variables.front();
        const std::string_view qualifier = first.is_const                     ? "const "
                                           : first.storage == Storage::Static ? "static "
                                                                              : "";
        return fmt::format("{}{} {}", qualifier, specifier(first), definitions);
    }

    /// A statement that holds no others, without its semicolon.
    std::optional<std::string> simple(const Statement& statement) const {
        switch (statement.kind) {
        case Kind::Empty:
        case Kind::Evaluate: return text_of(statement.expression);
        case Kind::Declare: return declaration(statement.variables);
        case Kind::Break: return "break";
        case Kind::Continue: return "continue";
        case Kind::Return:
            return statement.expression ? "return " + text_of(statement.expression, function_->result) : "return";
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
        } else if (statement.kind == Kind::Switch) {
            print_switch(statement);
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

    /// The braces of a `switch` are no scope, so declarations under a label get a block of their own.
    void print_switch(const Statement& choice) {
        add("switch (" + text_of(choice.expression) + ") {", Kind::Switch);
        const bool was_in_loop = std::exchange(in_loop_, true);
        for (const Statement& arm : choice.body) {
            const bool needs_block = std::ranges::count(arm.body, Kind::Declare, &Statement::kind) > 0;
            add((arm.expression != nullptr ? "case " + text_of(arm.expression) : "default") +
                (needs_block ? ": {" : ":"));
            print_inner(arm.body);
            if (needs_block) {
                add("}");
            } else if (arm.body.empty() && &arm == &choice.body.back()) {
                lines_.back().text += " ;"; // C wants a statement after a label
            }
        }
        in_loop_ = was_in_loop;
        add("}");
    }

    /// Whether it is an `if` with an `else`, which is to be spelled without braces.
    bool is_bare_choice(const Statement& statement) const {
        return statement.kind == Kind::If && statement.other_spelling && needs_no_braces(statement.body) &&
               needs_no_braces(statement.otherwise);
    }

    /// No line but the first starts a statement in a block, so nothing may be planted before the others.
    void print_bare_choice(const Statement& choice, std::optional<Kind> starts) {
        add("if (" + text_of(choice.expression) + ") " + *simple(choice.body[0]) + ';', starts);
        add("else " + *simple(choice.otherwise[0]) + ';');
    }

    void print_if(const Statement& first) {
        if (is_bare_choice(first)) {
            print_bare_choice(first, Kind::If);
            return;
        }
        if (first.other_spelling && first.otherwise.empty() && first.body.size() == 1 &&
            is_bare_choice(first.body[0])) {
            add("if (" + text_of(first.expression) + ')', Kind::If);
            ++depth_;
            print_bare_choice(first.body[0], std::nullopt);
            --depth_;
            return;
        }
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
