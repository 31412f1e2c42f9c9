// An arena allocator for the nodes of the syntax tree. Nodes are named by 32-bit ids and stored in blocks of one size.
// A node never moves, and freeing a tree does not walk it.
#pragma once

#include "ast/handles.h"

#include <vector>

namespace quadc::ast {

template <typename Key, typename Node, std::uint32_t first_id = 0>
class Arena {
public:
    Arena() = default;
    Arena(Arena&&) noexcept = default;
    Arena& operator=(Arena&&) noexcept = default;

    /// Adds a blank node. Filling it in where it stands is much quicker than making one and copying it there.
    Key add() {
        if (size_ % block_size == 0) {
            add_block();
        }
        slabs_.back().emplace_back();
        return Key(first_id + size_++);
    }

    Key add(Node node) {
        const Key key = add();
        (*this)[key] = std::move(node);
        return key;
    }

    Node& operator[](Key key) { return at(key.index() - first_id); }
    const Node& operator[](Key key) const { return at(key.index() - first_id); }
    bool contains(Key key) const { return key.index() - first_id < size_; }
    std::size_t size() const { return size_; }

    /// Those of all the nodes, in the order in which they were added.
    std::vector<Key> ids() const {
        std::vector<Key> keys;
        for (std::size_t index = 0; index < size_; ++index) {
            keys.emplace_back(first_id + index);
        }
        return keys;
    }

    /// Calls `visit` on every node, in the same order.
    template <typename Visitor>
    void for_each(Visitor visit) const {
        for (const std::vector<Node>& slab : slabs_) {
            for (const Node& node : slab) {
                visit(node);
            }
        }
    }

    /// A node can be in one list only.
    List<Key> append(List<Key> list, Key key) {
        (list.empty() ? list.first : (*this)[list.last].next) = key;
        return {list.first, key};
    }

    List<Key> concatenate(List<Key> front, List<Key> back) {
        return back.empty() ? front : List<Key>{append(front, back.first).first, back.last};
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

    static constexpr std::size_t block_size = 256;

    Node& at(std::size_t index) const { return blocks_[index / block_size][index % block_size]; }

    void add_block() {
        if (slabs_.empty() || slabs_.back().size() + block_size > slabs_.back().capacity()) {
            const std::size_t nodes = block_size << slabs_.size();
            slabs_.emplace_back().reserve(nodes);
        }
        blocks_.push_back(slabs_.back().data() + slabs_.back().size());
    }

    std::vector<std::vector<Node>> slabs_;
    std::vector<Node*> blocks_;
    std::size_t size_ = 0;
};

} // namespace quadc::ast
