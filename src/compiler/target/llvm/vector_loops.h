// Loop vectorisation: a loop of one block runs a batch of iterations at a time, each in one lane of a vector. The
// original loop runs the iterations that are left over.
//
// A value is linear if every iteration adds the same constant to it, which is called its step. An access is a load or a
// store. It moves if its address has a step other than 0, and otherwise it is fixed.
//
// The rewrite is legal when all of the following hold:
// - The loop's test compares a linear value of step 1 or -1 with a value that does not change. The relation is `!=`, or
//   a signed one that the steps will make false. So the number of iterations can be computed on entry.
// - Every quadruple is an access to a 32-bit number, or is linear and cannot trap, or has a vector form. So there is no
//   call, and no division that may trap. Every access runs in every iteration, so a batch touches only elements that
//   the loop would have touched.
// - Only induction variables and accumulators carry values between iterations. An accumulator is an integer sum, or a
//   signed minimum or maximum, whose partial results have no other use in the loop. Their results do not depend on the
//   order of the operations, whereas that of a float sum does.
// - Every store moves, and all the accesses that move advance by one element in the same direction.
// - A batch does one access in all its lanes before the next access. So no access may touch what an earlier one in the
//   block touches in a later iteration of the batch, unless both only read. This is tested at run time.
// - No store of a batch touches any byte of a fixed load. The batches stop before such a store.
// - The batches assign only the induction variables and the accumulators. If another block may read anything else that
//   the loop assigns, the original loop runs the last iteration.
//
// An index wraps modulo 2^32, but every access stays inside one object, which is smaller than that. So an address that
// advances by one element modulo 2^32 really does advance by one element.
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

    bool is_access() const { return quad.op == ir::Op::Load || quad.op == ir::Op::Store; }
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
    std::vector<AccessPair> fixed_pairs{};  ///< a store, and then a fixed load
    LoopTest test{};
    int direction = 0; ///< of the accesses that move: 1 or -1
    int lanes = 0;
    bool leaves_last_iteration = false;
};

/// `is_shared` must hold for each temporary that is used outside the block that assigns it.
std::optional<VectorLoop> plan_vector_loop(const ir::Function& function, ir::BlockId block,
                                           const IdVector<ir::TempId, bool>& is_shared);

} // namespace quadc::target::llvm
