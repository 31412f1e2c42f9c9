// Where nodes live: in large blocks, behind 32-bit ids. A node never moves, and freeing a tree does not walk it.
#pragma once

#include "support/id.h"

#include <vector>

namespace quadc::ast {

/// Nodes linked through their `next` members. Appending takes one step, and allocates nothing.
template <typename Key>
struct List {
    Key first{};
    Key last{};

    bool empty() const { return !first; }
};

template <typename Key, typename Node>
class Arena {
public:
    Key add(Node node) {
        if (size_ % block_size == 0) {
            blocks_.emplace_back().reserve(block_size);
        }
        blocks_.back().push_back(std::move(node));
        return Key(size_++);
    }

    Node& operator[](Key key) { return blocks_[key.index() / block_size][key.index() % block_size]; }
    const Node& operator[](Key key) const { return blocks_[key.index() / block_size][key.index() % block_size]; }
    std::size_t size() const { return size_; }

    /// A node can be in one list only.
    List<Key> append(List<Key> list, Key key) {
        (list.empty() ? list.first : (*this)[list.last].next) = key;
        return {list.first, key};
    }

    /// The nodes of a list, for a range-based loop.
    auto in(List<Key> list) { return Walk<Arena>{*this, list.first}; }
    auto in(List<Key> list) const { return Walk<const Arena>{*this, list.first}; }

    std::size_t length(List<Key> list) const {
        std::size_t count = 0;
        for (Key key = list.first; key; key = (*this)[key].next) {
            ++count;
        }
        return count;
    }

private:
    template <typename MaybeConstArena>
    struct Walk {
        MaybeConstArena& arena;
        Key key;

        Walk begin() const { return *this; }
        Key end() const { return {}; }
        auto& operator*() const { return arena[key]; }
        void operator++() { key = arena[key].next; }
        bool operator!=(Key other) const { return key != other; }
    };

    static constexpr std::size_t block_size = 1024;

    std::vector<std::vector<Node>> blocks_;
    std::size_t size_ = 0;
};

} // namespace quadc::ast
