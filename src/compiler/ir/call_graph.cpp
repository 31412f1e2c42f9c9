// Finds recursion as strongly connected components, by Kosaraju's two searches.
#include "ir/call_graph.h"

namespace quadc::ir {

CallGraph::CallGraph(const Module& module) : is_recursive_(module.functions.size()) {
    std::vector<std::pair<FunctionId, FunctionId>> calls;
    for (const FunctionId caller : module.functions.ids()) {
        for (const Block& block : module.functions[caller].blocks) {
            for (const Quad& quad : block.quads) {
                if (quad.op == Op::Call) {
                    calls.emplace_back(caller, quad.arg1.function());
                }
            }
        }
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
    struct Frame {
        FunctionId function;
        std::size_t next_call = 0;
    };
    IdVector<FunctionId, bool> seen(module.functions.size());
    std::vector<Frame> path;
    const auto visit = [&](FunctionId function) {
        if (!seen[function] && !module.functions[function].is_external()) {
            seen[function] = true;
            path.push_back({function});
        }
    };
    for (const FunctionId root : module.functions.ids()) {
        visit(root);
        while (!path.empty()) {
            Frame& top = path.back();
            if (top.next_call < callees_[top.function].size()) {
                visit(callees_[top.function][top.next_call++]);
            } else {
                bottom_up_.push_back(top.function);
                path.pop_back();
            }
        }
    }
}

void CallGraph::find_recursion(const Module& module) {
    IdVector<FunctionId, FunctionId> component(module.functions.size());
    std::vector<FunctionId> pending;
    for (auto root = bottom_up_.rbegin(); root != bottom_up_.rend(); ++root) {
        if (!component[*root]) {
            component[*root] = *root;
            pending.push_back(*root);
        }
        while (!pending.empty()) {
            const FunctionId callee = pending.back();
            pending.pop_back();
            for (const FunctionId caller : callers_[callee]) {
                if (!component[caller]) {
                    component[caller] = *root;
                    pending.push_back(caller);
                }
                if (component[caller] == *root) {
                    is_recursive_[callee] = true;
                }
            }
        }
    }
}

} // namespace quadc::ir
