// Superword-level parallelism (Larsen and Amarasinghe, 2000). An unrolled loop often stores to neighbouring elements,
// and computes each value in the same way from neighbouring elements of other arrays. One vector operation can then do
// the work of four quadruples.
//
// The rewrite is legal when the four stores, and the loads that they need, can all wait until the last of the stores.
// So no call may come between, no operand may be assigned again, and nothing that they pass may touch their elements,
// unless both only read. Each lane of a vector computes exactly what its quadruple did, so no result changes.
#pragma once

#include "ir/module.h"

#include <array>
#include <cstddef>
#include <vector>

namespace quadc::target::llvm {

constexpr std::size_t lane_count = 4;

/// Whether the quadruple is arithmetic that cannot trap, and that vectors can do.
bool has_vector_form(const ir::Quad& quad);

/// The operands that a quadruple other than a call reads. The value of a store is the last.
std::vector<ir::Operand> inputs_of(const ir::Function& function, const ir::Quad& quad);

/// One operation on vectors. It is the first lane's quadruple, or else, with no inputs, a Copy into every lane.
struct VectorOperation {
    ir::Quad quad;
    std::vector<std::size_t> inputs{}; ///< earlier operations of the same store
};

struct VectorStore {
    std::array<std::size_t, lane_count> stores; ///< their places in the block, by rising address
    std::vector<VectorOperation> operations{};  ///< the last gives the value
};

class VectorStoreFinder {
public:
    explicit VectorStoreFinder(const ir::Function& function);

    /// No two of them share a store.
    std::vector<VectorStore> find_in(const ir::Block& block) const;

private:
    const ir::Function& function_;
    IdVector<ir::TempId, ir::Operand> objects_; ///< the global or local that each pointer is in, if that is known
};

} // namespace quadc::target::llvm
