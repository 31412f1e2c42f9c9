// A move may go once nothing still needs its destination. When none may, only cycles are left.
// The search is quadratic, and the moves are at most as many as a machine's registers.
#include "codegen/parallel_moves.h"

#include <algorithm>

namespace quadc::codegen {

std::vector<Transfer> sequence_moves(std::vector<Transfer> moves, std::uint32_t spare) {
    std::erase_if(moves, [](Transfer move) { return move.to == move.from; });
    std::vector<Transfer> sequence;
    while (!moves.empty()) {
        const auto ready = std::ranges::find_if(moves, [&](Transfer move) {
            return std::ranges::none_of(moves, [&](Transfer other) { return other.from == move.to; });
        });
        if (ready == moves.end()) {
            sequence.push_back({spare, moves.front().from});
            moves.front().from = spare;
            continue;
        }
        const Transfer move = *ready;
        moves.erase(ready);
        sequence.push_back(move);
        // The copy serves the remaining readers of the source, which frees the source and may open a cycle.
        for (Transfer& other : moves) {
            other.from = other.from == move.from ? move.to : other.from;
        }
    }
    return sequence;
}

} // namespace quadc::codegen
