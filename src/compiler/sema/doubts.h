// For `run --check`: finds what a program does that its language's definition leaves open, as far as the tree shows it.
#pragma once

#include "ast/tree.h"
#include "lang/dialect.h"
#include "support/diagnostics.h"

namespace quadc::sema {

/// Reports each use of one of the dialect's `doubts` as an error. The tree has been analysed without an error.
void report_doubts(const ast::Tree& tree, const lang::Dialect& dialect, Diagnostics& diagnostics);

} // namespace quadc::sema
