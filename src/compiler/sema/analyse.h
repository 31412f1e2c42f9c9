// Semantic analysis: name resolution and type checking (Dragon book, sections 2.7 and 6.5).
#pragma once

#include "ast/tree.h"
#include "lang/dialect.h"
#include "support/diagnostics.h"

namespace quadc::sema {

/// Gives every expression its type, every name its symbol and every conversion its node, and works out the values of
/// constants, globals and statics. Each independent mistake gives one error. Only a tree without errors may be lowered.
///
/// `prelude` is the analysed tree of grammar/prelude.sy, which is needed if the tree calls helpers.
void analyse(ast::Tree& tree, const lang::Dialect& dialect, Diagnostics& diagnostics,
             const ast::Tree* prelude = nullptr);

} // namespace quadc::sema
