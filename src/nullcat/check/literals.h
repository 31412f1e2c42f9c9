// Turns the spelling of a literal into its value.
#pragma once

#include "nullcat/check/factory.h"
#include "nullcat/check/file_scope.h"

namespace quadc::nullcat {

/// A whole number may be negated here, since the least Int and the least Long have no positive counterparts.
const Expr* check_literal(FileScope& file, Factory& make, NodeId node, bool is_negated = false);

} // namespace quadc::nullcat
