// Evaluates constant expressions at compile time, with the arithmetic that the compiled program would use.
#pragma once

#include "sema/context.h"

#include <optional>

namespace quadc::sema {

/// The Int or Float that a typed expression gives. If it gives none, there has been one error, from here or before.
/// `purpose` names the value in that error: "an array's size". `unfinished` is the symbol being defined, if any.
std::optional<ir::Operand> constant_value(Context& context, const Expr& expr, std::string_view purpose,
                                          SymbolId unfinished = {});

} // namespace quadc::sema
