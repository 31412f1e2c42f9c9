// Loop vectorisation: a loop of one block runs a batch of iterations at a time, each in one lane of a vector. The
// original loop runs the iterations that are left over. The last of them is always left to it if the block assigns
// anything but induction variables and accumulators that another block may read.
//
// The rewrite is legal when all of the following hold:
// - The number of iterations can be computed on entry, and the block has no call and no division that may trap.
// - Only induction variables and accumulators carry values between iterations. An accumulator is an integer sum,
//   minimum or maximum whose partial results have no other use. Those do not depend on the order; a float sum does.
// - Every store, and every load that moves, advances by one element in the same direction.
// - A batch does one access in all its lanes before the next access. So no access may touch what an earlier one in the
//   block touches in a later iteration of the batch, unless both only read. This is tested at run time.
// - No store of a batch touches the element of a load that stays in one place. The batches stop before that store.
//
// An index wraps modulo 2^32, but every access runs in every iteration and stays inside one object, which is smaller
// than that. So an address that advances by one element modulo 2^32 really does advance by one element.
#pragma once

#include "ir/module.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace quadc::target::llvm {

/// A value that the block reads or computes, or one of its stores.
struct LoopValue {
    ir::Quad quad;                     ///< a Copy, for an operand that has its value when the iteration starts
    std::vector<std::size_t> inputs{}; ///< earlier values

    /// What each iteration adds to a linear value, in elements for a pointer.
    std::optional<std::int32_t> step{};

    bool is_on_entry = false;
};

struct LoopAccess {
    std::size_t value;
    bool moves;
};

/// Two accesses that may touch the same object, of which at least one is a store.
struct AccessPair {
    std::size_t first;
    std::size_t second;
};

enum class Reduction : std::uint8_t { Sum, Minimum, Maximum };

struct Accumulator {
    std::size_t entry;    ///< its value when an iteration starts
    std::size_t last = 0; ///< and when it ends
    std::optional<Reduction> reduction{};
};

/// The loop goes on while `tested relation bound`.
struct LoopTest {
    ir::Operand tested;
    ir::Relation relation = ir::Relation::NotEqual;
    ir::Operand bound;
    int step = 1; ///< of the tested value: 1 or -1
};

struct VectorLoop {
    std::vector<LoopValue> values{}; ///< in the order of the block
    std::vector<LoopAccess> accesses{};
    std::vector<Accumulator> accumulators{};
    std::vector<AccessPair> moving_pairs{}; ///< in the order of the block
    std::vector<AccessPair> fixed_pairs{};  ///< a store, and a load that stays in one place
    LoopTest test{};
    int direction = 0; ///< of the accesses that move: 1 or -1
    int lanes = 0;
    bool leaves_last_iteration = false;
};

/// `is_shared` must hold for each temporary that is used outside the block that assigns it.
std::optional<VectorLoop> plan_vector_loop(const ir::Function& function, ir::BlockId block,
                                           const IdVector<ir::TempId, bool>& is_shared);

} // namespace quadc::target::llvm
