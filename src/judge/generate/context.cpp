// Makes names and variables, and decides which variables the current function may read or write.
#include "judge/generate/context.h"
#include "support/lists.h"

#include <algorithm>

namespace quadc::judge::generate {

std::string Context::fresh_name(char initial) {
    const int number = ++names_made;
    if (!program.is(Family::MiniC)) {
        return initial + std::to_string(number);
    }
    // The first MiniC compilers allow only letters in a name, and no keyword has a capital.
    std::string name(1, initial);
    for (int rest = number; rest > 0; rest /= 26) {
        name += static_cast<char>('A' + rest % 26);
    }
    return name;
}

Variable* Context::new_variable(Variable variable) {
    if (variable.name.empty()) {
        const char scalar_initial = variable.storage == Storage::Global ? 'g' : 'v';
        variable.name = fresh_name(variable.is_const ? 'C' : variable.is_scalar() ? scalar_initial : 'a');
    }
    variable.index = program.variables.size();
    variable.owner = variable.storage == Storage::Global ? nullptr : function;
    Variable* added = &program.variables.emplace_back(std::move(variable));
    if (added->storage == Storage::Local) {
        function->variables.push_back(added);
    }
    return added;
}

Type Context::any_type() {
    if (tries(Feature::Float, 30)) {
        return Type::Float;
    }
    return tries(Feature::Char, 15) ? Type::Char : Type::Int;
}

Variable* Context::pick(const VariableTest& test) {
    const std::vector<Variable*> fitting = filtered(visible, [&](const Variable* variable) { return test(*variable); });
    if (fitting.empty()) {
        return nullptr;
    }
    return fitting[std::max({random.below(fitting.size()), random.below(fitting.size())})];
}

bool Context::can_read(const Variable& variable, Access access) const {
    if (variable.is_const) {
        return true;
    }
    if (function->access == Access::Private) {
        return variable.storage == Storage::Local;
    }
    const bool is_private = variable.storage == Storage::Local && variable.is_scalar() && !variable.is_shared;
    return is_private || access != Access::Private;
}

bool Context::can_write(const Variable& variable) const {
    const bool is_own = variable.storage == Storage::Local && variable.indirection == 0;
    return !variable.is_const && !variable.is_pinned && (is_own || function->access == Access::Effects);
}

bool Context::can_afford(const Function& callee) const {
    constexpr int most_statements_in_a_call = 600;
    return callee.cost <= most_statements_in_a_call / repeats;
}

} // namespace quadc::judge::generate
