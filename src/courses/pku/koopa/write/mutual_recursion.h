// A Koopa function can call only itself and the functions above it, so two functions cannot call each other. Nor can
// two SysY functions, but the optimiser's copies of one function can, and so can the functions of other languages. Each
// group of such functions is merged into one, whose first parameter says which member it is to act as.
#pragma once

#include "ir/module.h"

namespace quadc::courses::pku::koopa {

/// Whether a member of such a group returns a pointer. A merged function returns an integer, so it cannot do that.
bool has_mutual_pointer_result(const ir::Module& module);

/// Afterwards the only cycles of the call graph are functions that call themselves. The module must have no phis.
void merge_mutual_recursion(ir::Module& module);

} // namespace quadc::courses::pku::koopa
