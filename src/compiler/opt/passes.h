// Declares the passes that passes.def lists, and makes the table by which they are found and described.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

#define FUNCTION_PASS(function, name, level, description) Change function(Context& context);
#define PROGRAM_PASS(function, name, level, description) bool function(Program& program);
#include "opt/passes.def"

using FunctionPass = Change (*)(Context&);
using ProgramPass = bool (*)(Program&);

struct Pass {
    std::string_view name;
    int level;
    std::string_view description;
    FunctionPass on_function; ///< one of these two is null
    ProgramPass on_program;

    bool is_required() const { return level == 0; }
};

std::span<const Pass> all_passes();

/// Throws UsageError, with the nearest name, if there is no such pass.
const Pass& pass_named(std::string_view name);

} // namespace quadc::opt
