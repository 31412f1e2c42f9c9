// Writes a vectorised loop: the tests on entry, the batches, and the original loop.
#pragma once

#include "ir/module.h"
#include "target/llvm/scalar_writer.h"
#include "target/llvm/vector_loops.h"

namespace quadc::target::llvm {

/// `block` is the loop's one block, and its label is written already.
void write_vector_loop(ScalarWriter& scalars, const VectorLoop& loop, const ir::Block& block, ir::BlockId id);

} // namespace quadc::target::llvm
