// The parallel move problem: moves that are meant to happen at once are turned into moves that happen one after
// another. It arises for the phis of a block, and where values change registers along an edge.
#pragma once

#include <cstdint>
#include <vector>

namespace quadc::graph {

/// A move between two numbered places.
struct Transfer {
    std::uint32_t to;
    std::uint32_t from;
};

/// No two of the moves may have the same destination, and none may mention `spare`. The result has one move for each
/// that changes something, and one more for each cycle: it saves a value in `spare`, which is then read once.
std::vector<Transfer> sequence_moves(std::vector<Transfer> moves, std::uint32_t spare);

} // namespace quadc::graph
