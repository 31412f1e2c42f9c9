// Which functions call which, and an order in which callees come before their callers.
#pragma once

#include "ir/module.h"
#include "support/groups.h"

namespace quadc::ir {

class CallGraph {
public:
    CallGraph() = default;
    explicit CallGraph(const Module& module);

    /// One entry for each call.
    std::span<const FunctionId> callees(FunctionId caller) const { return callees_[caller]; }
    std::span<const FunctionId> callers(FunctionId callee) const { return callers_[callee]; }

    /// The defined functions, each after those that it calls, as far as recursion allows.
    const std::vector<FunctionId>& bottom_up() const { return bottom_up_; }

    /// Whether a chain of calls within the module leads from the function back to it.
    bool is_recursive(FunctionId function) const { return is_recursive_[function]; }

    /// Two defined functions give the same id exactly when a chain of calls leads from each to the other.
    FunctionId component_of(FunctionId function) const { return components_[function]; }

private:
    void find_postorder(const Module& module);
    void find_recursion(const Module& module);

    Groups<FunctionId, FunctionId> callees_;
    Groups<FunctionId, FunctionId> callers_;
    std::vector<FunctionId> bottom_up_;
    IdVector<FunctionId, FunctionId> components_;
    IdVector<FunctionId, bool> is_recursive_;
};

} // namespace quadc::ir
