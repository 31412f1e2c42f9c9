// At level 0 each function goes straight through. When optimising, callees are allocated before their callers, so
// that a caller knows which registers each call really clobbers.
#include "codegen/generate.h"

#include "codegen/allocation/allocation.h"
#include "codegen/improve/improve.h"
#include "codegen/layout.h"
#include "support/failure.h"

#include <fmt/core.h>

#include <algorithm>

namespace quadc::codegen {
namespace {

using ir::FunctionId;

std::vector<FunctionId> callees_of(const ir::Function& function) {
    std::vector<FunctionId> callees;
    for (const ir::Block& block : function.blocks) {
        for (const ir::Quad& quad : block.quads) {
            if (quad.op == ir::Op::Call) {
                callees.push_back(quad.arg1.function());
            }
        }
    }
    return callees;
}

/// The given functions in postorder of the call graph.
std::vector<FunctionId> callees_first(const ir::Module& module, const std::vector<FunctionId>& defined) {
    std::vector<FunctionId> order;
    IdVector<FunctionId, bool> is_seen(module.functions.size());
    std::vector<std::pair<FunctionId, std::vector<FunctionId>>> path{{FunctionId(), defined}};
    while (path.size() > 1 || !path.back().second.empty()) {
        auto& [caller, callees] = path.back();
        if (callees.empty()) {
            order.push_back(caller);
            path.pop_back();
            continue;
        }
        const FunctionId callee = callees.back();
        callees.pop_back();
        if (!is_seen[callee] && !module.functions[callee].is_external()) {
            is_seen[callee] = true;
            path.emplace_back(callee, callees_of(module.functions[callee]));
        }
    }
    return order;
}

class Generator {
public:
    Generator(Selector& selector, bool verify)
        : selector_(selector), module_(selector.module()), machine_(selector.machine()), verify_(verify),
          main_(module_.find_defined("main")), clobbers_(module_.functions.size(), machine_.caller_saved()) {
        const auto calls_main = [&](const ir::Function& function) {
            return std::ranges::count(callees_of(function), main_) > 0;
        };
        main_exits_ = machine_.main_exits && std::ranges::none_of(module_.functions, calls_main);
    }

    void run(Printer& printer) {
        std::vector<FunctionId> defined;
        for (const FunctionId id : module_.functions.ids()) {
            if (!module_.functions[id].is_external()) {
                defined.insert(id == main_ ? defined.begin() : defined.end(), id);
            }
        }
        if (!selector_.optimising()) {
            for (const FunctionId id : defined) {
                printer.print_function(translate_plainly(id));
            }
            return;
        }
        IdVector<FunctionId, std::optional<Function>> finished(module_.functions.size());
        for (const FunctionId id : callees_first(module_, defined)) {
            finished[id] = translate_well(id);
        }
        for (const FunctionId id : defined) {
            printer.print_function(*finished[id]);
        }
    }

private:
    Function select(FunctionId id) { return selector_.run(id, id != main_ || !main_exits_); }

    Function translate_plainly(FunctionId id) {
        Function function = select(id);
        allocate_and_check(function, [&] { allocate_locally(function, machine_); });
        insert_frame_code(function, machine_, false);
        return function;
    }

    Function translate_well(FunctionId id) {
        Function function = select(id);
        order_reachable_blocks(function);
        split_critical_edges(function);
        simplify_exits(function, machine_);
        order_reachable_blocks(function);
        narrow_clobbers(function);

        const Flow flow(function);
        remove_unused_results(function);
        hoist_and_share(function, flow);
        sink_to_moves(function, flow);
        allocate_and_check(function, [&] { allocate_globally(function, flow, machine_); });
        optimise_peepholes(function, flow);
        spill_to_float_registers(function, machine_);

        clobbers_[id] = insert_frame_code(function, machine_, true);
        lay_out_blocks(function);
        return function;
    }

    void narrow_clobbers(Function& function) const {
        for (const BlockId block : function.order) {
            for (const Instruction& instruction : function.blocks[block].code) {
                if (instruction.kind == Kind::Call || instruction.kind == Kind::TailCall) {
                    function.fixed[instruction.fixed].clobbers = clobbers_[instruction.symbol.function()];
                }
            }
        }
    }

    void allocate_and_check(Function& function, const std::function<void()>& allocate) const {
        const std::optional<Function> before = verify_ ? std::optional(function) : std::nullopt;
        allocate();
        if (const auto flaw = before ? find_allocation_flaw(*before, function) : std::nullopt) {
            throw InternalError(
                fmt::format("wrong register allocation for '{}': {}", module_.functions[function.id].name, *flaw));
        }
    }

    Selector& selector_;
    const ir::Module& module_;
    const Description& machine_;
    const bool verify_;
    const FunctionId main_;
    bool main_exits_ = false;
    IdVector<FunctionId, RegisterSet> clobbers_;
};

} // namespace

void generate(Selector& selector, Printer& printer, bool verify) {
    Generator(selector, verify).run(printer);
}

} // namespace quadc::codegen
