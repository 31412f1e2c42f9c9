// A topological sort of the moves, in linear time. A move may be made when no other still reads its destination.
// When no move may be made, only cycles are left, and each is broken by saving one of its values.
#include "graph/parallel_moves.h"

#include <unordered_map>
#include <utility>

namespace quadc::graph {

std::vector<Transfer> sequence_moves(std::vector<Transfer> moves, std::uint32_t spare) {
    struct Place {
        int readers = 0;            ///< among the moves that are not made yet
        Transfer* writer = nullptr; ///< likewise
    };
    std::erase_if(moves, [](Transfer move) { return move.to == move.from; });
    std::unordered_map<std::uint32_t, Place> places;
    for (Transfer& move : moves) {
        ++places[move.from].readers;
        places[move.to].writer = &move;
    }

    std::vector<Transfer> sequence;
    // Each move frees its source, which may allow the move into that place, and so on.
    const auto make_chain = [&](std::uint32_t place) {
        while (places[place].readers == 0 && places[place].writer != nullptr) {
            sequence.push_back(*std::exchange(places[place].writer, nullptr));
            place = sequence.back().from;
            --places[place].readers;
        }
    };
    for (const Transfer move : moves) {
        make_chain(move.to);
    }
    for (Transfer& move : moves) {
        if (places[move.to].writer != nullptr) {
            const std::uint32_t saved = std::exchange(move.from, spare);
            sequence.push_back({spare, saved});
            --places[saved].readers;
            make_chain(saved);
        }
    }
    return sequence;
}

} // namespace quadc::graph
