// Parallel moves, exhaustively for a few places.
#include "catch.h"
#include "graph/parallel_moves.h"

#include <numeric>

namespace quadc::graph {
namespace {

using Move = Transfer<std::uint32_t>;

/// Whether the sequence leaves in each place what `sources` asks for. A source beyond the last place means no move.
bool moves_as_if_at_once(const std::vector<std::uint32_t>& sources) {
    const auto spare = static_cast<std::uint32_t>(sources.size());
    std::vector<Move> moves;
    for (std::uint32_t place = 0; place < spare; ++place) {
        if (sources[place] != spare) {
            moves.push_back({place, sources[place]});
        }
    }
    std::vector<std::uint32_t> contents(spare + 1);
    std::iota(contents.begin(), contents.end(), 0);
    std::vector<std::uint32_t> expected = contents;
    for (const Move move : moves) {
        expected[move.to] = move.from;
    }
    const std::vector<Move> sequence = sequence_moves(moves, spare);
    for (const Move move : sequence) {
        contents[move.to] = contents[move.from];
    }
    contents.back() = spare;
    return contents == expected && 2 * sequence.size() <= 3 * moves.size();
}

TEST_CASE("every parallel move among up to six places is sequenced correctly") {
    std::size_t tried = 0;
    for (std::uint32_t places = 1; places <= 6; ++places) {
        std::vector<std::uint32_t> sources(places);
        for (std::size_t digit = 0; digit < places; ++tried) {
            if (!moves_as_if_at_once(sources)) {
                CAPTURE(sources);
                FAIL("wrong sequence");
            }
            for (digit = 0; digit < places && ++sources[digit] > places; ++digit) {
                sources[digit] = 0;
            }
        }
    }
    CHECK(tried == 2 + 9 + 64 + 625 + 7776 + 117649);
}

TEST_CASE("only a cycle takes an extra move") {
    CHECK(sequence_moves<int>({{0, 1}, {1, 2}, {2, 3}}, 9).size() == 3);
    CHECK(sequence_moves<int>({{0, 1}, {1, 2}, {2, 0}}, 9).size() == 4);
    CHECK(sequence_moves<int>({{0, 1}, {1, 0}, {2, 3}, {3, 2}}, 9).size() == 6);
    CHECK(sequence_moves<int>({{4, 4}}, 9).empty());
}

} // namespace
} // namespace quadc::graph
