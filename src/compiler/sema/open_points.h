// The part of `run --check` that needs no run: it finds text whose meaning the language's definition leaves open.
#pragma once

#include "ast/tree.h"
#include "lang/dialect.h"
#include "support/diagnostics.h"

namespace quadc::sema {

/// Reports an error for each place that relies on one of the dialect's open points. The tree must have been analysed
/// without an error. The points that depend on the program's values are left to lower/checks.h.
void refuse_open_points(ast::Tree& tree, const Source& source, const lang::Dialect& dialect, Diagnostics& diagnostics);

} // namespace quadc::sema
