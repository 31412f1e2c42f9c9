// Finds recursion as strongly connected components, by Kosaraju's two searches.
#include "ir/call_graph.h"

#include "graph/depth_first.h"
#include "ir/walk.h"

#include <algorithm>

namespace quadc::ir {

CallGraph::CallGraph(const Module& module) : is_recursive_(module.functions.size()) {
    std::vector<std::pair<FunctionId, FunctionId>> calls;
    for (const FunctionId caller : module.functions.ids()) {
        for_each_call(module.functions[caller],
                      [&](const Quad& call) { calls.emplace_back(caller, call.arg1.function()); });
    }
    callees_ = {module.functions.size(), calls};
    for (auto& call : calls) {
        std::swap(call.first, call.second);
    }
    callers_ = {module.functions.size(), calls};
    find_postorder(module);
    find_recursion(module);
}

void CallGraph::find_postorder(const Module& module) {
    // The search takes each list from its end, and functions are to be visited in the order of the source.
    std::vector<FunctionId> roots;
    for (std::size_t index = module.functions.size(); index-- > 0;) {
        roots.emplace_back(index);
    }
    const auto last_call_first = [&](FunctionId id) { return std::vector(callees(id).rbegin(), callees(id).rend()); };
    bottom_up_ = graph::search_depth_first(roots.size(), roots, last_call_first).postorder;
    std::erase_if(bottom_up_, [&](FunctionId id) { return module.functions[id].is_external(); });
}

/// Each tree of a search along the reversed edges, in reverse postorder, is one component.
void CallGraph::find_recursion(const Module& module) {
    const auto trees =
        graph::search_depth_first(module.functions.size(), bottom_up_, [&](FunctionId id) { return callers(id); });
    components_.resize(module.functions.size());
    for (const FunctionId id : trees.preorder) {
        components_[id] = trees.parent[id] ? components_[trees.parent[id]] : id;
    }
    for (const FunctionId id : bottom_up_) {
        is_recursive_[id] =
            std::ranges::any_of(callers(id), [&](FunctionId caller) { return components_[caller] == components_[id]; });
    }
}

} // namespace quadc::ir
