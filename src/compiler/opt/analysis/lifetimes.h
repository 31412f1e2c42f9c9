// The live ranges of the temporaries that phis mention, in a form that is cheap to merge.
#pragma once

#include "graph/liveness.h"
#include "opt/analysis/flow.h"

#include <map>

namespace quadc::opt {

/// A set of points, numbered as graph/liveness.h describes.
class Lifetime {
public:
    /// None of the segment's points may be in the set yet.
    void add(graph::Segment segment) { segments_.emplace(segment.from, segment.to); }
    bool overlaps(graph::Segment segment) const;
    bool overlaps(const Lifetime& other) const;

    /// Moves the other's points here.
    void absorb(Lifetime& other);

private:
    std::map<graph::Point, graph::Point> segments_;
};

/// A phi writes at the label of its block, and reads each input at the terminator of the predecessor.
struct Lifetimes {
    graph::Numbering numbering;
    IdVector<TempId, Lifetime> of;

    /// Whether the temporary is live on entry to the block, or is the result of one of its phis.
    bool is_live_after_phis(TempId temp, BlockId block) const {
        return of[temp].overlaps({numbering.extent(block).from + 1, numbering.extent(block).from + 2});
    }
};

/// A temporary whose live range would take too long to find is taken to be live everywhere.
Lifetimes find_phi_lifetimes(const Function& function, const Flow& flow);

} // namespace quadc::opt
