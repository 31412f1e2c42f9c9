// The generator's position in the program that it is writing: which names are in scope, and how often the code runs.
#pragma once

#include "judge/generate/program.h"
#include "judge/generate/random.h"

#include <functional>

namespace quadc::judge::generate {

using VariableTest = std::function<bool(const Variable&)>;

struct Context {
    Program& program;
    Random& random;
    Function* function = nullptr;      ///< the one being written
    std::vector<Function*> callable{}; ///< those that are finished
    std::vector<Variable*> visible{};  ///< in order of declaration, without those that are hidden
    int repeats = 1;                   ///< how often this place may run in one call of the function
    int names_made = 0;

    /// Whether the program may use a feature, and by chance does so here.
    bool tries(Feature feature, int percent) { return program.has(feature) && random.chance(percent); }

    std::string fresh_name(char initial);

    /// Adds a variable to the program, and names it if it has no name. It is not yet visible.
    Variable* new_variable(Variable variable);

    /// One of the scalar types that the program may use.
    Type any_type();

    /// A visible variable that passes the test, recent ones being likelier. Null if there is none.
    Variable* pick(const VariableTest& test);

    bool can_read(const Variable& variable, Access access) const;
    bool can_write(const Variable& variable) const;

    /// Whether the program would still end quickly if it called the function here.
    bool can_afford(const Function& callee) const;
};

} // namespace quadc::judge::generate
