// Writes a block that is not a vectorised loop.
#pragma once

#include "ir/module.h"
#include "target/llvm/scalar_writer.h"
#include "target/llvm/vector_stores.h"

#include <span>

namespace quadc::target::llvm {

/// The block's label is written already. Each of the groups becomes one store of a vector.
void write_block(ScalarWriter& scalars, const ir::Block& block, std::span<const VectorStore> groups);

} // namespace quadc::target::llvm
