// Checks an initialiser, and lays its values out over the cells of its variable.
#pragma once

#include "sema/expressions.h"

namespace quadc::sema {

/// The declarator has a symbol and an initialiser. A permanent symbol gets its `values`; the declarator of a local
/// array, its `cells`.
void check_initialiser(Context& context, ExpressionChecker& expressions, ast::Declarator& declarator);

} // namespace quadc::sema
