// What the checks of a whole Koopa program (check.cpp) and of one function (check_function.cpp) share.
#pragma once

#include "courses/pku/koopa/cursor.h"
#include "courses/pku/koopa/program.h"
#include "support/limits.h"

#include <string>
#include <string_view>
#include <unordered_map>

namespace quadc::courses::pku::koopa {

struct Checker {
    Program& program;
    const Source& source;
    Diagnostics& diagnostics;

    /// The first definition of each global symbol, even of one that stands below `current`.
    std::unordered_map<std::string_view, DefinitionId> globals{};
    DefinitionId current{};
    std::vector<Range> dropped_labels{};

    std::string name(Range symbol) const { return shown(source, symbol); }

    DefinitionId find_global(Range symbol) const {
        const auto found = globals.find(source.text(symbol));
        return found == globals.end() ? DefinitionId() : found->second;
    }

    /// The global variable of that name above the current definition, or no id.
    DefinitionId find_variable(Range symbol) const {
        const DefinitionId id = find_global(symbol);
        return id && id < current && program.definitions[id].kind == Definition::Kind::Global ? id : DefinitionId();
    }

    template <typename... Arguments>
    [[noreturn]] void refuse(Range range, const Message& message, const Arguments&... arguments) const {
        diagnostics.error(range, message, arguments...);
        throw Refusal();
    }

    /// Runs one check, and carries on if it is refused. Once no more errors would be shown, it checks nothing.
    template <typename Check>
    void attempt(const Check& check) const {
        try {
            if (diagnostics.error_count() <= limits::errors_shown) {
                check();
            }
        } catch (const Refusal&) { // its error has been reported
        }
    }
};

/// Gives a value that is no symbol the type that its place needs, if it can have that type.
void check_constant(const Checker& checker, Value& value, TypeId needed);

void check_function(Checker& checker, Definition& function);

} // namespace quadc::courses::pku::koopa
