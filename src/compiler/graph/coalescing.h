// Coalescing: two variables that are joined by a copy become one, if their live ranges do not overlap.
#pragma once

#include "graph/liveness.h"
#include "support/disjoint_sets.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace quadc::graph {

template <typename Variable>
class Coalescer {
public:
    /// Each live range is asked for once, when it is first needed. One that is unknown overlaps every other.
    Coalescer(std::size_t variable_count, std::function<std::optional<Segments>(Variable)> find_live_range)
        : find_live_range_(std::move(find_live_range)), names_(variable_count), ranges_(variable_count) {}

    /// The variable that stands for this one and for all that were merged with it.
    Variable name_of(Variable variable) { return names_.find(variable); }
    bool is_live_at(Variable variable, Point point) { return overlaps(range_of(variable), point, point + 1); }

    /// Only the smaller range is searched and moved, so a long series of merges takes nearly linear time.
    void try_to_merge(Variable kept, Variable absorbed) {
        const std::pair names(name_of(kept), name_of(absorbed));
        if (names.first == names.second || interfering_.contains(names)) {
            return;
        }
        Range& range = range_of(kept);
        Range& other = range_of(absorbed);
        if (overlaps(range, other)) {
            interfering_.insert(names);
            return;
        }
        if (range.size() < other.size()) {
            range.swap(other);
        }
        range.merge(other);
        names_.unite(kept, absorbed);
    }

private:
    using Range = std::map<Point, Point>; ///< the end of each segment, by its start

    static bool overlaps(const Range& range, Point from, Point to) {
        const auto later = range.lower_bound(to);
        return later != range.begin() && std::prev(later)->second > from;
    }

    static bool overlaps(const Range& large, const Range& small) {
        if (large.size() < small.size()) {
            return overlaps(small, large);
        }
        return std::ranges::any_of(small, [&](auto segment) { return overlaps(large, segment.first, segment.second); });
    }

    Range& range_of(Variable variable) {
        Range& range = ranges_[name_of(variable)];
        if (range.empty()) {
            for (const Segment segment : find_live_range_(variable).value_or(Segments{{0, UINT32_MAX}})) {
                range.emplace(segment.from, segment.to);
            }
        }
        return range;
    }

    std::function<std::optional<Segments>(Variable)> find_live_range_;
    DisjointSets<Variable> names_;
    IdVector<Variable, Range> ranges_;
    std::set<std::pair<Variable, Variable>> interfering_;
};

} // namespace quadc::graph
