// Records each function's own loads, stores and calls, then propagates the facts along the call graph until they reach
// a fixed point: effects go up to callers, and the targets of pointers go down to callees.
#include "opt/analysis/effects.h"

#include <deque>
#include <numeric>

namespace quadc::opt {
namespace {

/// A pointer's root, with a parameter given as its index so that it means something outside the function.
struct Origin {
    Operand root;
    int parameter = -1;
};

struct CallSite {
    FunctionId caller;
    FunctionId callee;
    std::vector<std::pair<std::size_t, Origin>> pointers{}; ///< by the index of the argument
};

void touch(Footprint& footprint, const Origin& origin, const Module& module) {
    if (origin.root.is_global()) {
        footprint.globals[bit_of(origin.root.global())] =
            footprint.globals[bit_of(origin.root.global())] || !module.globals[origin.root.global()].is_constant;
    } else if (origin.parameter >= 0) {
        footprint.parameters |= parameter_bit(origin.parameter);
    } else if (!origin.root.is_local()) {
        footprint.is_everything = true;
    }
}

Summary summarise_external(const Function& function) {
    Summary summary{.does_io = true};
    if (const auto routine = function.routine()) {
        const ir::MemoryUse use = ir::info(*routine).memory;
        summary.uses_timers = routine == ir::Routine::StartTime || routine == ir::Routine::StopTime;
        summary.reads.parameters = use == ir::MemoryUse::Reads ? UINT64_MAX : 0;
        summary.writes.parameters = use == ir::MemoryUse::Writes ? UINT64_MAX : 0;
    } else {
        summary.reads.is_everything = true;
        summary.writes.is_everything = true;
        summary.uses_timers = true;
        summary.may_not_return = true;
        summary.may_divide_by_zero = true;
        summary.compares_addresses = true;
    }
    return summary;
}

/// Every cycle has an edge that does not lead to a later block.
bool has_backward_edge(const Function& function) {
    for (const BlockId block : function.blocks.ids()) {
        if (std::ranges::any_of(function.blocks[block].successors(), [&](BlockId next) { return next <= block; })) {
            return true;
        }
    }
    return false;
}

bool compares_addresses(const Quad& quad, const Function& function) {
    if (quad.op == Op::Compare || quad.op == Op::Branch) {
        return quad.type == Type::Ptr;
    }
    return quad.op == Op::Distance || (quad.op == Op::Cast && function.type_of(quad.arg1) == Type::Ptr);
}

class EffectAnalysis {
public:
    EffectAnalysis(const Module& module, const CallGraph& graph)
        : module_(module), summaries_(module.functions.size()), sites_of_(module.functions.size()) {
        for (const FunctionId id : module.functions.ids()) {
            start(id);
        }
        for (const FunctionId id : graph.bottom_up()) {
            scan(id);
            summaries_[id].may_not_return = graph.is_recursive(id) || has_backward_edge(module.functions[id]);
        }
    }

    IdVector<FunctionId, Summary> solve() {
        std::deque<std::size_t> pending(sites_.size());
        std::iota(pending.begin(), pending.end(), 0);
        std::vector<bool> is_pending(sites_.size(), true);
        const auto revisit = [&](FunctionId function) {
            for (const std::size_t site : sites_of_[function]) {
                if (!is_pending[site]) {
                    is_pending[site] = true;
                    pending.push_back(site);
                }
            }
        };
        for (; !pending.empty(); pending.pop_front()) {
            const CallSite& site = sites_[pending.front()];
            is_pending[pending.front()] = false;
            if (pass_effects_up(site)) {
                revisit(site.caller);
            }
            if (pass_targets_down(site)) {
                revisit(site.callee);
            }
        }
        return std::move(summaries_);
    }

private:
    void start(FunctionId id) {
        const Function& function = module_.functions[id];
        const auto is_pointer = [&](TempId temp) { return function.temps[temp].type == Type::Ptr; };
        if (function.is_external()) {
            summaries_[id] = summarise_external(function);
        } else if (std::ranges::any_of(function.parameters, is_pointer)) {
            summaries_[id].targets.assign(function.parameters.size(),
                                          function.is_exported ? ~ObjectSet() : ObjectSet());
        }
    }

    void scan(FunctionId id) {
        const Function& function = module_.functions[id];
        const Definitions definitions = Definitions::of_pointers(function);
        const auto origin_of = [&](Operand pointer) {
            const Operand root = root_of(pointer, function, definitions);
            return Origin{root, definitions.parameter_index(root)};
        };
        for_each_quad(function, [&](const Quad& quad) {
            summaries_[id].may_divide_by_zero |= ir::is_pure(quad.op) && !is_speculable(quad);
            summaries_[id].compares_addresses |= compares_addresses(quad, function);
            if (is_access(quad)) {
                touch(quad.op == Op::Load ? summaries_[id].reads : summaries_[id].writes, origin_of(quad.arg1),
                      module_);
            } else if (quad.op == Op::Call) {
                CallSite site{id, quad.arg1.function()};
                const Function& callee = module_.functions[site.callee];
                for (std::size_t index = 0; index < callee.parameters.size(); ++index) {
                    if (callee.temps[callee.parameters[index]].type == Type::Ptr) {
                        site.pointers.emplace_back(index, origin_of(function.arguments(quad)[index]));
                    }
                }
                sites_of_[site.caller].push_back(sites_.size());
                sites_of_[site.callee].push_back(sites_.size());
                sites_.push_back(std::move(site));
            }
        });
    }

    bool merge(Footprint& outer, Footprint inner, const CallSite& site) const {
        const Footprint before = outer;
        outer.globals |= inner.globals;
        outer.is_everything |= inner.is_everything;
        for (const auto& [index, origin] : site.pointers) {
            if ((inner.parameters & parameter_bit(index)) != 0) {
                touch(outer, origin, module_);
            }
        }
        return outer != before;
    }

    bool pass_effects_up(const CallSite& site) {
        Summary& caller = summaries_[site.caller];
        const Summary& callee = summaries_[site.callee];
        bool has_grown = false;
        for (const auto flag : {&Summary::does_io, &Summary::uses_timers, &Summary::may_not_return,
                                &Summary::may_divide_by_zero, &Summary::compares_addresses}) {
            has_grown |= callee.*flag && !(caller.*flag);
            caller.*flag |= callee.*flag;
        }
        has_grown |= merge(caller.reads, callee.reads, site);
        has_grown |= merge(caller.writes, callee.writes, site);
        return has_grown;
    }

    ObjectSet targets_of(const Origin& origin, FunctionId function) const {
        if (origin.root.is_global()) {
            return ObjectSet().set(bit_of(origin.root.global()));
        }
        if (origin.root.is_local()) {
            const std::size_t hash = function.index() * 7 + origin.root.local().index();
            return ObjectSet().set(bits_for_globals + hash % (ObjectSet().size() - bits_for_globals));
        }
        return origin.parameter >= 0 ? summaries_[function].targets[origin.parameter] : ~ObjectSet();
    }

    bool pass_targets_down(const CallSite& site) {
        std::vector<ObjectSet>& targets = summaries_[site.callee].targets;
        bool has_grown = false;
        for (const auto& [index, origin] : site.pointers) {
            if (!targets.empty()) {
                const ObjectSet grown = targets[index] | targets_of(origin, site.caller);
                has_grown |= grown != targets[index];
                targets[index] = grown;
            }
        }
        return has_grown;
    }

    const Module& module_;
    IdVector<FunctionId, Summary> summaries_;
    std::vector<CallSite> sites_;
    IdVector<FunctionId, std::vector<std::size_t>> sites_of_; ///< the calls that a function makes or receives
};

} // namespace

Operand root_of(Operand pointer, const Function& function, const Definitions& definitions) {
    if (pointer.is_global() || pointer.is_local()) {
        return pointer;
    }
    std::array<Operand, 48> seen{pointer}; // a pointer with a longer history than this is not followed
    std::size_t count = 1;
    bool is_lost = false;
    const auto follow = [&](Operand source) {
        if (std::find(seen.data(), seen.data() + count, source) == seen.data() + count) {
            is_lost |= count == seen.size();
            seen[is_lost ? 0 : count++] = source;
        }
    };
    Operand root;
    for (std::size_t next = 0; next < count && !is_lost; ++next) {
        const Operand value = seen[next];
        const Quad quad = definitions.of(value);
        if (quad.op == Op::Address || quad.op == Op::Copy) {
            follow(quad.arg1);
        } else if (quad.op == Op::Phi) {
            ir::for_each_use(function, quad, follow);
        } else {
            is_lost =
                !root.is_none() || !(value.is_global() || value.is_local() || definitions.parameter_index(value) >= 0);
            root = value;
        }
    }
    return is_lost ? Operand() : root;
}

IdVector<FunctionId, Summary> summarise_effects(const Module& module, const CallGraph& graph) {
    return EffectAnalysis(module, graph).solve();
}

} // namespace quadc::opt
