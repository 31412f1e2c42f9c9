// Lets a new loop run the first iterations of a counted loop, and the old loop the rest:
//
//     unless the guards hold, go to the old loop
//     do { the new loop } while (tested relation end)
//     if the old test passes, go to the old loop
#pragma once

#include "opt/loops/analysis/trip_count.h"
#include "opt/loops/edit/copies.h"

namespace quadc::opt {

/// A plan, which is made while the analyses are valid and carried out afterwards.
struct Prefix {
    enum class Rest : std::uint8_t { Unknown, None, Some };

    Loop loop;
    Operand tested;
    Relation relation = Relation::NotEqual;
    Operand end{}; ///< the tested value when the new loop is done
    std::vector<Quad> guards{};
    Rest rest = Rest::Unknown;
};

/// As many whole batches of `size` iterations as the loop will surely run, so nothing is assumed about overflow.
/// Adds to the preheader the quadruples that count them.
Prefix whole_batches(const TripCount& count, int size);

/// The new loop's header is a copy of the old one, and its latch sees the same temporaries as the old latch.
/// Returns the block that enters the new loop once the guards have held.
BlockId connect_prefix(Function& function, const Prefix& prefix, Edge back);

/// A loop that may have been made since the analyses were.
struct LoopEnds {
    BlockId preheader;
    Edge back;
};

/// The same, with another copy of the loop in the place of the old one. That copy must not end before the new loop
/// does.
BlockId connect_prefix(Function& function, const Prefix& prefix, Edge back, LoopEnds rest);

} // namespace quadc::opt
