// Writes the batches of a vectorised loop, and the tests that lead to them.
#pragma once

#include "target/llvm/vector_loops.h"
#include "target/llvm/vector_writer.h"

#include <string>

namespace quadc::target::llvm {

struct LoopLabels {
    std::string entry;  ///< of the block that is open
    std::string single; ///< of a copy of the body that goes back to the entry; needed only with `fixed_pairs`
    std::string rest;   ///< of the original loop
    std::string exit;
};

/// `tested_type` is the type that the loop's branch compares.
void write_vector_loop(ScalarWriter& out, const VectorLoop& loop, ir::Type tested_type, const LoopLabels& labels);

} // namespace quadc::target::llvm
