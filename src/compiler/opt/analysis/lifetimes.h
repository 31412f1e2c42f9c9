// Where the temporaries that phis mention are live, as stretches of the function's code laid out in a line.
#pragma once

#include "opt/analysis/flow.h"

#include <map>

namespace quadc::opt {

/// A set of points in the code. Each quadruple has two: one where it reads, and the next where it assigns.
class Lifetime {
public:
    /// Adds the points from `start` up to, but without, `end`. They must not be in the set yet.
    void add(std::size_t start, std::size_t end) { stretches_.emplace(start, end); }
    bool meets(std::size_t start, std::size_t end) const;
    bool meets(const Lifetime& other) const;

    /// Moves the other's points here.
    void absorb(Lifetime& other);

private:
    std::map<std::size_t, std::size_t> stretches_;
};

struct Lifetimes {
    IdVector<BlockId, std::size_t> block_starts; ///< where a block's phis assign; one more entry ends the last block
    IdVector<TempId, Lifetime> of;
};

/// If there are too many long lives to trace in linear time, the rest are taken to last for ever.
Lifetimes find_phi_lifetimes(const Function& function, const Flow& flow);

} // namespace quadc::opt
