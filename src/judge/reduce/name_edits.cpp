// Edits that must change a declaration and all its uses at once. Uses are found by name alone: where an inner
// declaration hides the name the guess is wrong, and is simply not taken.
#include "judge/reduce/edits.h"

#include <algorithm>

namespace quadc::judge::reduce {
namespace {

using namespace ast;

bool is_variable(const Expr& expression, NameId name) {
    return expression.as<Variable>() != nullptr && expression.as<Variable>()->name == name;
}

/// Whether it is the variable, or an element or a row of it.
bool is_rooted_in(const Parsed& program, const Expr& expression, NameId name) {
    const auto* index = expression.as<Index>();
    return index != nullptr ? is_rooted_in(program, program.tree[index->array], name) : is_variable(expression, name);
}

/// Puts `text` for each use of a variable in the scope, with any indices. Assignments to it keep only their
/// right sides.
void replace_uses(const Parsed& program, NameId name, Range scope, const std::string& text, Edit& edit) {
    for (const Expr* expression : program.expressions) {
        if (expression->range.begin < scope.begin || expression->range.end > scope.end) {
            continue;
        }
        const auto* assign = expression->as<Assign>();
        if (assign != nullptr && is_rooted_in(program, program.tree[assign->target], name)) {
            edit.push_back(
                {{program.tree[assign->target].range.begin, program.extent(program.tree[assign->value]).begin}});
        } else if (is_rooted_in(program, *expression, name)) {
            edit.push_back({program.extent(*expression), text});
        }
    }
}

std::string as_operand(const Parsed& program, const Expr& expression) {
    const std::string text = program.text(program.extent(expression));
    const bool binds_tightly = expression.as<Chain>() == nullptr && expression.as<Conditional>() == nullptr;
    return binds_tightly ? text : '(' + text + ')';
}

std::vector<const Expr*> calls_of(const Parsed& program, NameId name) {
    std::vector<const Expr*> calls;
    std::ranges::copy_if(program.expressions, std::back_inserter(calls), [&](const Expr* expression) {
        return expression->as<Call>() != nullptr && program.tree[expression->as<Call>()->callee].name == name;
    });
    return calls;
}

/// Definitions and prototypes, of every function if no name is given.
std::vector<const Stmt*> functions_named(const Parsed& program, NameId name = {}) {
    std::vector<const Stmt*> functions;
    for (const Stmt& definition : program.tree.statements.in(program.tree.program)) {
        const auto* function = definition.as<Function>();
        if (function != nullptr && (!name || program.tree[function->heading].name == name)) {
            functions.push_back(&definition);
        }
    }
    return functions;
}

Edit without_parameter(const Parsed& program, NameId function, std::size_t position) {
    Edit edit;
    const auto drop = [&](const std::vector<Range>& items) {
        if (position < items.size()) {
            edit.push_back(without_items(items, position, position + 1));
        }
    };
    for (const Stmt* declared : functions_named(program, function)) {
        drop(program.extents(declared->as<Function>()->parameters));
    }
    for (const Expr* call : calls_of(program, function)) {
        drop(program.extents(call->as<Call>()->arguments));
    }
    return edit;
}

/// The parameters as declarations that take a call's arguments, followed by the body without its final `return`.
std::string body_for_call(const Parsed& program, const Function& function, const Call& call) {
    const std::vector<Range> parameters = program.extents(function.parameters);
    const std::vector<Range> arguments = program.extents(call.arguments);
    std::string text = "{\n";
    for (std::size_t index = 0; index < std::min(parameters.size(), arguments.size()); ++index) {
        text += program.text(parameters[index]) + " = " + program.text(arguments[index]) + ";\n";
    }
    for (const Stmt* item : program.parts(program.tree[function.body])) {
        const auto* result = item->as<Return>();
        if (result == nullptr) {
            text += program.text(program.extent(*item)) + '\n';
        } else if (result->value) {
            text += program.text(program.extent(program.tree[result->value])) + ";\n";
        }
    }
    return text + '}';
}

void inline_function(const Parsed& program, const Function& function, const Edit& removal, Edits& edits) {
    const NameId name = program.tree[function.heading].name;
    const std::vector<const Stmt*> body = program.parts(program.tree[function.body]);
    const auto* result = body.empty() ? nullptr : body.back()->as<Return>();
    if (result != nullptr && result->value) {
        Edit& edit = edits.emplace_back(removal);
        for (const Expr* call : calls_of(program, name)) {
            edit.push_back({program.extent(*call), as_operand(program, program.tree[result->value])});
        }
    }
    Edit& edit = edits.emplace_back(removal);
    for (const Stmt* statement : program.statements) {
        const auto* evaluate = statement->as<Evaluate>();
        const Call* call = evaluate != nullptr ? program.tree[evaluate->expression].as<Call>() : nullptr;
        if (call != nullptr && program.tree[call->callee].name == name) {
            edit.push_back({statement->range, body_for_call(program, function, *call)});
        }
    }
}

/// The block, the loop or else the program in which a declaration stands, from that declaration on.
Range scope_of(const Parsed& program, const Stmt& declaration) {
    Range scope{declaration.range.begin, static_cast<Offset>(program.source.text().size())};
    for (const Stmt* outer : program.statements) {
        if (outer != &declaration && outer->range.begin <= scope.begin && declaration.range.end <= outer->range.end) {
            scope.end = std::min(scope.end, outer->range.end);
        }
    }
    return scope;
}

/// What might stand for a variable: its first value, a number, or the variable declared just before it.
std::vector<std::string> replacements(const Parsed& program, const Declarator& variable) {
    std::vector<std::string> texts{"0", "1"};
    if (variable.initialiser && program.tree[variable.initialiser].as<Braces>() == nullptr) {
        texts.push_back(as_operand(program, program.tree[variable.initialiser]));
    }
    const auto place = std::ranges::find(program.variables, &variable);
    if (place != program.variables.begin()) {
        texts.push_back(program.text(place[-1]->range));
    }
    return texts;
}

} // namespace

Edits remove_variables(const Parsed& program) {
    Edits edits;
    for (const Stmt* statement : program.statements) {
        const auto* declaration = statement->as<Declaration>();
        if (declaration == nullptr) {
            continue;
        }
        const std::vector<Range> items = program.extents(declaration->declarators);
        const Range scope = scope_of(program, *statement);
        std::size_t position = 0;
        for (const Declarator& variable : program.tree.declarators.in(declaration->declarators)) {
            const Change removal =
                items.size() > 1 ? without_items(items, position, position + 1) : Change{statement->range};
            for (const std::string& text : replacements(program, variable)) {
                replace_uses(program, variable.name, {items[position].end, scope.end}, text,
                             edits.emplace_back(Edit{removal}));
            }
            ++position;
        }
    }
    return edits;
}

Edits remove_dimensions(const Parsed& program) {
    Edits edits;
    for (const Declarator* array : program.variables) {
        if (array->sizes.empty()) {
            continue;
        }
        const std::string name = program.text(array->range);
        for (const char* value : {" = 0", " = 1", " = -1"}) {
            Edit& edit = edits.emplace_back(Edit{{program.extent(*array), name + value}});
            for (const Expr* expression : program.expressions) {
                if (is_rooted_in(program, *expression, array->name)) {
                    edit.push_back({program.extent(*expression), name});
                }
            }
        }
    }
    return edits;
}

Edits remove_parameters(const Parsed& program) {
    Edits edits;
    for (const Stmt* definition : functions_named(program)) {
        const Function& function = *definition->as<Function>();
        const NameId name = program.tree[function.heading].name;
        const std::vector<const Expr*> calls = calls_of(program, name);
        const std::vector<const Expr*> arguments = calls.empty() ? calls : program.operands(*calls.front());
        std::size_t position = 0;
        for (const Declarator& parameter : program.tree.declarators.in(function.parameters)) {
            const Edit removal = without_parameter(program, name, position);
            edits.push_back(removal);
            if (position < arguments.size()) {
                // Just the name is replaced, so that an array keeps its indices.
                Edit& edit = edits.emplace_back(removal);
                for (const Expr* use : program.expressions) {
                    if (is_variable(*use, parameter.name) && use->range.begin > definition->range.begin &&
                        use->range.end < definition->range.end) {
                        edit.push_back({use->range, as_operand(program, *arguments[position])});
                    }
                }
            }
            ++position;
        }
    }
    return edits;
}

Edits remove_functions(const Parsed& program) {
    Edits edits;
    const std::vector<const Stmt*> functions = functions_named(program);
    for (auto definition = functions.rbegin(); definition != functions.rend(); ++definition) {
        const Function& function = *(*definition)->as<Function>();
        const Declarator& heading = program.tree[function.heading];
        if (!function.body || definition == functions.rbegin()) { // the last is taken to be `main`
            continue;
        }
        Edit removal;
        for (const Stmt* declared : functions_named(program, heading.name)) {
            removal.push_back({declared->range});
        }
        for (const char* value : {"0", "1"}) {
            Edit& edit = edits.emplace_back(removal);
            for (const Expr* call : calls_of(program, heading.name)) {
                edit.push_back({program.extent(*call), value});
            }
        }
        inline_function(program, function, removal, edits);
        if (function.parameters.empty()) {
            edits.push_back({{{(*definition)->range.begin, heading.range.end}, "int main"},
                             {{(*definition)->range.end, functions.back()->range.end}}});
        }
    }
    return edits;
}

} // namespace quadc::judge::reduce
