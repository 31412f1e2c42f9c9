// Turns moves that are meant to happen at once into moves that can happen one after another.
#pragma once

#include <cstdint>
#include <vector>

namespace quadc::codegen {

/// A move between two numbered places.
struct Transfer {
    std::uint32_t to;
    std::uint32_t from;
};

/// No two of the moves may have the same destination, and none may mention `spare`, a place that is used to break
/// cycles. The result has one move for each that changes something, and one more for each cycle that needs the spare.
std::vector<Transfer> sequence_moves(std::vector<Transfer> moves, std::uint32_t spare);

} // namespace quadc::codegen
