// Superword-level parallelism (Larsen and Amarasinghe, 2000). An unrolled loop often stores to neighbouring elements,
// and computes each value in the same way from neighbouring elements of other arrays. One vector operation can then do
// the work of four quadruples.
//
// The vector code stands in place of the last of the four stores. The rewrite is legal when all of the following hold:
// - The four stores go to consecutive elements through one pointer. So does each set of four loads that they need.
// - Each other set of four quadruples has one operation with a vector form. So each lane computes exactly what its
//   quadruple did.
// - The pointers, and the operands that all four lanes share, are not assigned again before the last store.
// - Each store and each load can wait until the last store. It passes no call, and no access that may touch its element
//   unless both only read. A load may pass the group's own stores, because the vector store comes after it again.
//
// Accesses only move down, and never past the original place of one that conflicts with them. So the groups of a block
// can be planned separately.
#pragma once

#include "ir/module.h"
#include "target/llvm/vector_memory.h"

#include <array>
#include <cstddef>
#include <vector>

namespace quadc::target::llvm {

/// One operation on vectors. It is the first lane's quadruple, or else, with no inputs, a Copy into every lane.
struct VectorOperation {
    ir::Quad quad;
    std::vector<std::size_t> inputs{}; ///< earlier operations of the same store
};

struct VectorStore {
    std::array<std::size_t, lane_count> stores; ///< their places in the block, by rising address
    std::vector<VectorOperation> operations{};  ///< the last gives the value
};

/// No two of the groups share a store.
std::vector<VectorStore> plan_vector_stores(const ir::Function& function, const ir::Block& block);

} // namespace quadc::target::llvm
