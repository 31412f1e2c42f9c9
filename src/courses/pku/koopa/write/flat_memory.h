// Koopa cannot compare or subtract pointers, and it has no cast between a pointer to an integer and a pointer to a
// pointer. SysY needs none of these. For a program in another language that does, all memory becomes one array of
// integers, and each pointer becomes an index into that array.
#pragma once

#include "ir/module.h"

namespace quadc::courses::pku::koopa {

/// Whether the module compares or subtracts pointers, or has a pointer to a pointer.
bool needs_flat_memory(const ir::Module& module);

/// Afterwards only the library's routines are given pointers. The module must have no phis.
/// Throws InputError if the array would be too large, or if a function of another file returns a pointer.
void flatten_memory(ir::Module& module);

} // namespace quadc::courses::pku::koopa
