// Depth-first search (Dragon book, algorithm 9.41), of a flow graph or a call graph.
// It keeps its own stack, because a path may be as long as the program.
#pragma once

#include "support/id.h"

#include <vector>

namespace quadc::graph {

/// The nodes that a search reaches.
template <typename Node>
struct DepthFirstTree {
    std::vector<Node> preorder{};  ///< in the order in which the search enters them
    std::vector<Node> postorder{}; ///< in the order in which it leaves them
    IdVector<Node, Node> parent{}; ///< no id for a root
};

/// `successors_of` gives the list of a node's successors. Those lists and the roots are searched from last to first,
/// so that they keep their order in reverse postorder.
template <typename Node, typename Successors>
DepthFirstTree<Node> search_depth_first(std::size_t node_count, const std::vector<Node>& roots,
                                        Successors successors_of) {
    struct Step {
        Node node;
        Node from{};
        bool is_entered = false;
    };
    DepthFirstTree<Node> tree{.parent = IdVector<Node, Node>(node_count)};
    tree.preorder.reserve(node_count);
    tree.postorder.reserve(node_count);
    IdVector<Node, bool> is_visited(node_count);
    std::vector<Step> stack;
    stack.reserve(node_count);
    for (const Node root : roots) {
        stack.push_back({root});
    }
    while (!stack.empty()) {
        Step& step = stack.back();
        const Node node = step.node;
        if (step.is_entered) {
            tree.postorder.push_back(node);
        }
        if (is_visited[node]) {
            stack.pop_back();
            continue;
        }
        is_visited[node] = true;
        step.is_entered = true;
        tree.preorder.push_back(node);
        tree.parent[node] = step.from;
        for (const Node successor : successors_of(node)) {
            if (!is_visited[successor]) {
                stack.push_back({successor, node});
            }
        }
    }
    return tree;
}

} // namespace quadc::graph
