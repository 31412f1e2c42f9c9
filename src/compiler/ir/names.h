// Unique names for a module's parts. Two variables of the source may share a name; the second becomes "name.1".
#pragma once

#include "ir/module.h"
#include "support/text_buffer.h"

#include <set>

namespace quadc::ir {

/// Globals and defined functions share one name space. Exported and external functions keep their own names, so an
/// external function may share its name with a defined one: printers and targets must keep those two apart.
struct ModuleNames {
    explicit ModuleNames(const Module& module);

    IdVector<GlobalId, std::string> globals;
    IdVector<FunctionId, std::string> functions;
};

/// The names that a linker sees: those of the exported and the external functions.
std::set<std::string> linker_names(const Module& module);

/// Temporaries that stand for no variable are t1, t2, ... in order of appearance; those that never appear get no name.
class FunctionNames {
public:
    using VariableId = Id<struct VariableTag>;

    explicit FunctionNames(const Function& function);

    void append_name(TextBuffer& out, TempId temp) const;
    std::string name_of(TempId temp) const;

    IdVector<VariableId, std::string> variables; ///< one for each temporary that stands for a variable
    IdVector<LocalId, std::string> locals;

private:
    /// Most temporaries need no string: theirs is spelt from the number when it is wanted.
    struct TempName {
        VariableId variable{};
        std::uint32_t number = 0;
    };

    IdVector<TempId, TempName> temps_;
};

/// Whether a name has the form of those that FunctionNames makes up.
bool is_numbered_temp(std::string_view name);

} // namespace quadc::ir
