// Unique names for a module's parts. Two variables of the source may share a name; the second becomes "name.1".
#pragma once

#include "ir/module.h"

namespace quadc::ir {

/// Globals and defined functions share one name space. Exported and external functions keep their own names, so an
/// external function may share its name with a defined one: printers and targets must keep those two apart.
struct ModuleNames {
    explicit ModuleNames(const Module& module);

    IdVector<GlobalId, std::string> globals;
    IdVector<FunctionId, std::string> functions;
};

/// Temporaries that stand for no variable are t1, t2, ... in order of appearance; those that never appear get no name.
struct FunctionNames {
    explicit FunctionNames(const Function& function);

    IdVector<TempId, std::string> temps;
    IdVector<LocalId, std::string> locals;
};

/// Whether a name has the form of those that FunctionNames makes up.
bool is_numbered_temp(std::string_view name);

} // namespace quadc::ir
