// Lengauer and Tarjan's algorithm, in its simple form with path compression. The better-known iterative algorithm
// takes quadratic time on a long chain of `else if`s, where one block has every arm as a predecessor.
#include "ir/dominators.h"

#include "ir/flow_graph.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace quadc::ir {
namespace {

/// Works on vertices: the reachable blocks, numbered in the order in which a depth-first search meets them.
class LengauerTarjan {
public:
    explicit LengauerTarjan(const Function& function) : vertex_of_(function.blocks.size(), none) {
        search(function);
        const std::size_t count = block_of_.size();
        semi_.resize(count);
        std::iota(semi_.begin(), semi_.end(), 0);
        best_ = semi_;
        ancestor_.assign(count, none);
        dominator_.assign(count, 0);
        solve();
    }

    BlockId immediate_dominator(BlockId block) const { return block_of_[dominator_[vertex_of_[block]]]; }

private:
    using Vertex = std::uint32_t;
    static constexpr Vertex none = UINT32_MAX;

    /// The edges into one vertex form a linked list.
    struct Edge {
        Vertex from;
        std::uint32_t next;
    };

    void search(const Function& function) {
        std::vector<std::pair<BlockId, Vertex>> pending{{entry_block, none}};
        while (!pending.empty()) {
            const auto [block, from] = pending.back();
            pending.pop_back();
            if (vertex_of_[block] == none) {
                vertex_of_[block] = static_cast<Vertex>(block_of_.size());
                block_of_.push_back(block);
                parent_.push_back(from);
                first_edge_.push_back(none);
                for (const BlockId successor : function.blocks[block].successors()) {
                    pending.emplace_back(successor, vertex_of_[block]);
                }
            }
            if (from != none) {
                edges_.push_back({from, first_edge_[vertex_of_[block]]});
                first_edge_[vertex_of_[block]] = static_cast<std::uint32_t>(edges_.size() - 1);
            }
        }
    }

    void solve() {
        const auto count = static_cast<Vertex>(block_of_.size());
        std::vector<Vertex> bucket(count, none); // the vertices that have this semidominator, as linked lists
        std::vector<Vertex> next_in_bucket(count, none);
        for (Vertex vertex = count - 1; vertex > 0; --vertex) {
            for (std::uint32_t edge = first_edge_[vertex]; edge != none; edge = edges_[edge].next) {
                semi_[vertex] = std::min(semi_[vertex], semi_[evaluate(edges_[edge].from)]);
            }
            next_in_bucket[vertex] = std::exchange(bucket[semi_[vertex]], vertex);
            const Vertex parent = ancestor_[vertex] = parent_[vertex];
            for (Vertex member = std::exchange(bucket[parent], none); member != none; member = next_in_bucket[member]) {
                const Vertex least = evaluate(member);
                dominator_[member] = semi_[least] < semi_[member] ? least : parent;
            }
        }
        for (Vertex vertex = 1; vertex < count; ++vertex) {
            if (dominator_[vertex] != semi_[vertex]) {
                dominator_[vertex] = dominator_[dominator_[vertex]];
            }
        }
    }

    /// The vertex of least semidominator on the path up to, but without, the root of its tree in the forest.
    Vertex evaluate(Vertex vertex) {
        for (Vertex step = vertex; ancestor_[step] != none && ancestor_[ancestor_[step]] != none;
             step = ancestor_[step]) {
            path_.push_back(step);
        }
        for (; !path_.empty(); path_.pop_back()) {
            const Vertex step = path_.back();
            if (semi_[best_[ancestor_[step]]] < semi_[best_[step]]) {
                best_[step] = best_[ancestor_[step]];
            }
            ancestor_[step] = ancestor_[ancestor_[step]];
        }
        return best_[vertex];
    }

    IdVector<BlockId, Vertex> vertex_of_;
    std::vector<BlockId> block_of_;
    std::vector<Vertex> parent_;
    std::vector<std::uint32_t> first_edge_;
    std::vector<Edge> edges_;
    std::vector<Vertex> semi_;
    std::vector<Vertex> ancestor_;
    std::vector<Vertex> best_;
    std::vector<Vertex> dominator_;
    std::vector<Vertex> path_;
};

} // namespace

Dominators::Dominators(const Function& function) : nodes_(function.blocks.size()) {
    const LengauerTarjan solution(function);
    const std::vector<BlockId> order = reverse_postorder(function); // a block comes after its dominators

    for (auto block = order.rbegin(); block != order.rend(); ++block) {
        Node& node = nodes_[*block];
        ++node.size;
        if (*block != entry_block) {
            node.parent = solution.immediate_dominator(*block);
            nodes_[node.parent].size += node.size;
        }
    }

    preorder_.resize(order.size());
    IdVector<BlockId, std::uint32_t> next_child_number(function.blocks.size());
    for (const BlockId block : order) {
        Node& node = nodes_[block];
        if (node.parent) {
            node.depth = nodes_[node.parent].depth + 1;
            node.number = next_child_number[node.parent];
            next_child_number[node.parent] += node.size;
        }
        next_child_number[block] = node.number + 1;
        preorder_[node.number] = block;
    }
}

} // namespace quadc::ir
