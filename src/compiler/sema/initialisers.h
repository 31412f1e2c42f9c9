// Checks an initialiser, and lays its values out over the cells of its variable.
#pragma once

#include "sema/expressions.h"

namespace quadc::sema {

/// The declarator has a symbol and an initialiser. A permanent symbol gets its `values`; the declarator of a local
/// aggregate that is given a list or a string, its `cells`.
void check_initialiser(Context& context, ExpressionChecker& expressions, ast::Declarator& declarator);

/// For a permanent symbol whose initialiser is one expression that has been checked already.
void evaluate_initialiser(Context& context, ExpressionChecker& expressions, const ast::Declarator& declarator);

} // namespace quadc::sema
