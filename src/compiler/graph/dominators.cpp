// Lengauer and Tarjan's algorithm, in its simple form with path compression (Appel, "Modern Compiler Implementation",
// section 19.2). The iterative algorithm of the Dragon book takes quadratic time on a long chain of `else if`s, where
// one block has every arm as a predecessor.
#include "graph/dominators.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace quadc::graph {
namespace {

/// Works on vertices: the reachable blocks, numbered in the preorder of a depth-first search.
class LengauerTarjan {
public:
    explicit LengauerTarjan(const FlowGraph& graph)
        : graph_(graph), block_of_(graph.depth_first_tree().preorder), vertex_of_(graph.size(), none),
          semi_(block_of_.size()), ancestor_(block_of_.size(), none), dominator_(block_of_.size()) {
        std::iota(semi_.begin(), semi_.end(), 0);
        best_ = semi_;
        for (Vertex vertex = 0; vertex < block_of_.size(); ++vertex) {
            vertex_of_[block_of_[vertex]] = vertex;
        }
        solve();
    }

    BlockId immediate_dominator(BlockId block) const { return block_of_[dominator_[vertex_of_[block]]]; }

private:
    using Vertex = std::uint32_t;
    static constexpr Vertex none = UINT32_MAX;

    void solve() {
        const auto count = static_cast<Vertex>(block_of_.size());
        std::vector<Vertex> bucket(count, none); // the vertices that have this semidominator, as linked lists
        std::vector<Vertex> next_in_bucket(count, none);
        for (Vertex vertex = count - 1; vertex > 0; --vertex) {
            for (const BlockId predecessor : graph_.predecessors(block_of_[vertex])) {
                if (vertex_of_[predecessor] != none) {
                    semi_[vertex] = std::min(semi_[vertex], semi_[evaluate(vertex_of_[predecessor])]);
                }
            }
            next_in_bucket[vertex] = std::exchange(bucket[semi_[vertex]], vertex);
            const Vertex parent = vertex_of_[graph_.depth_first_tree().parent[block_of_[vertex]]];
            ancestor_[vertex] = parent;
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

    const FlowGraph& graph_;
    const std::vector<BlockId>& block_of_;
    IdVector<BlockId, Vertex> vertex_of_;
    std::vector<Vertex> semi_;     ///< the semidominator
    std::vector<Vertex> ancestor_; ///< in the forest of the vertices that are done
    std::vector<Vertex> best_;     ///< what `evaluate` gives for the part of the path that is compressed
    std::vector<Vertex> dominator_;
    std::vector<Vertex> path_;
};

} // namespace

Dominators::Dominators(const FlowGraph& graph) : nodes_(graph.size()) {
    const LengauerTarjan solution(graph);
    for (const BlockId block : graph.depth_first_tree().postorder) { // a block comes before its dominators
        Node& node = nodes_[block];
        ++node.size;
        if (block != entry_block) {
            node.parent = solution.immediate_dominator(block);
            nodes_[node.parent].size += node.size;
        }
    }

    preorder_.resize(nodes_[entry_block].size);
    IdVector<BlockId, std::uint32_t> next_child_number(graph.size());
    for (const BlockId block : graph.reverse_postorder()) {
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

} // namespace quadc::graph
