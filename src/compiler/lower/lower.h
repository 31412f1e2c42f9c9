// Intermediate-code generation (Dragon book, chapter 6): from the typed tree to three-address code, as quadruples.
#pragma once

#include "ast/tree.h"
#include "ir/module.h"
#include "lang/dialect.h"
#include "support/trace.h"

namespace quadc::lower {

/// Where the quadruples keep a variable or a constant.
struct Home {
    ir::FunctionId function{}; ///< whose temporaries and locals these are

    /// For each element type: a number, a global, a local, or a temporary. The temporary holds the value of a scalar,
    /// or the address of an aggregate or of a reference parameter's argument.
    lang::PerElement<ir::Operand> bases{};
    lang::CellCounts offsets{}; ///< from the start of a local that several variables share
};

using Homes = IdVector<lang::SymbolId, Home>;

struct Options {
    const ir::Module* prelude = nullptr; ///< the quadruples of grammar/prelude.sy, if the tree calls helpers
    Trace trace{};           ///< is told of each quadruple, and of each list as it is made, merged and filled
    bool is_checked = false; ///< add the quadruples of checks.h, and keep every variable in memory for them to watch
    Homes* homes = nullptr;  ///< if given, learns where each symbol is kept, for the debugger
};

/// Translates a tree in which analysis found no error. Operands and arguments are evaluated from left to right.
///
/// A local scalar becomes a named temporary, and so does each variable of MiniC. Arrays, records, globals and whatever
/// has its address taken or is used by a nested function become objects in memory. Only `main` is exported.
ir::Module lower(const ast::Tree& tree, const Source& source, const lang::Dialect& dialect,
                 const Options& options = {});

} // namespace quadc::lower
