// Disjoint sets of ids (union-find), with path compression.
#pragma once

#include "support/id.h"

namespace quadc {

/// Each id starts in a set of its own. A set is known by one of its members, its representative.
template <typename Key>
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) {}

    Key find(Key member) {
        Key root = member;
        while (parents_[root]) {
            root = parents_[root];
        }
        while (member != root) {
            member = std::exchange(parents_[member], root);
        }
        return root;
    }

    /// The representative of `kept` becomes that of the union.
    void unite(Key kept, Key absorbed) {
        if (find(kept) != find(absorbed)) {
            const Key root = find(absorbed);
            parents_[root] = find(kept);
        }
    }

private:
    IdVector<Key, Key> parents_;
};

} // namespace quadc
