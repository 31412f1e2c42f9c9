// The parallel move problem: moves that are meant to happen at once are turned into moves that happen one after
// another. It arises for the phis of a block, and where values change registers along an edge.
//
// The solution is a topological sort. A move may be made when no other still reads its destination. When no move may
// be made, only cycles are left, and each is broken by saving one of its values in a spare place.
#pragma once

#include <map>
#include <utility>
#include <vector>

namespace quadc::graph {

template <typename Place>
struct Transfer {
    Place to;
    Place from;
};

/// No two of the moves may have the same destination, and none may mention `spare`. The result has one move for each
/// that changes something, and one more for each cycle: it saves a value in `spare`, which is then read once.
template <typename Place>
std::vector<Transfer<Place>> sequence_moves(std::vector<Transfer<Place>> moves, Place spare) {
    std::erase_if(moves, [](Transfer<Place> move) { return move.to == move.from; });
    std::map<Place, int> readers; // both count only the moves that are not made yet
    std::map<Place, Transfer<Place>*> writer;
    for (Transfer<Place>& move : moves) {
        ++readers[move.from];
        writer[move.to] = &move;
    }

    std::vector<Transfer<Place>> sequence;
    // Each move frees its source, which may allow the move into that place, and so on.
    const auto make_chain = [&](Place place) {
        while (readers[place] == 0 && writer[place] != nullptr) {
            sequence.push_back(*std::exchange(writer[place], nullptr));
            place = sequence.back().from;
            --readers[place];
        }
    };
    for (const Transfer<Place> move : moves) {
        make_chain(move.to);
    }
    for (Transfer<Place>& move : moves) {
        if (writer[move.to] != nullptr) {
            const Place saved = std::exchange(move.from, spare);
            sequence.push_back({spare, saved});
            --readers[saved];
            make_chain(saved);
        }
    }
    return sequence;
}

} // namespace quadc::graph
