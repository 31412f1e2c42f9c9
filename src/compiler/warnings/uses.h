// The places at which the source reads its variables.
#pragma once

#include "ast/tree.h"

#include <vector>

namespace quadc::warnings {

/// Every Variable node but those that are the whole target of an assignment.
std::vector<const ast::Expr*> find_reads(const ast::Tree& tree);

} // namespace quadc::warnings
