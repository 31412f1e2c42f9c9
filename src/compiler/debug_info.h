// What the debugger must know to find the source's variables in a running program. It is recorded only when
// Options::debug_info asks for it, and it does not change the code. It is valid only if no pass has run.
#pragma once

#include "ast/tree.h"
#include "codegen/storage.h"
#include "lower/lower.h"

namespace quadc::compiler {

struct DebugInfo {
    ast::Tree tree{};              ///< for the names, scopes and types; empty for a file of intermediate code
    lower::Homes homes{};          ///< from the symbols to the quadruples' objects and temporaries
    codegen::StorageMap storage{}; ///< from those to addresses
};

} // namespace quadc::compiler
