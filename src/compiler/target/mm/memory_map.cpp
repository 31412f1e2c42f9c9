// Gives the globals their addresses, and reads the call graph to learn what stack the program needs.
#include "target/mm/memory_map.h"

#include "ir/link.h"
#include "support/failure.h"

#include <fmt/core.h>

#include <algorithm>

namespace quadc::target::mm {
namespace {

using CallGraph = IdVector<ir::FunctionId, std::vector<ir::FunctionId>>;

/// The calls between defined functions.
CallGraph find_calls(const ir::Module& module) {
    CallGraph callees(module.functions.size());
    for (const ir::FunctionId caller : module.functions.ids()) {
        for (const ir::Block& block : module.functions[caller].blocks) {
            for (const ir::Quad& quad : block.quads) {
                if (quad.op == ir::Op::Call && !module.functions[quad.arg1.function()].is_external()) {
                    callees[caller].push_back(quad.arg1.function());
                }
            }
        }
    }
    return callees;
}

IdVector<ir::FunctionId, int> count_callers(const CallGraph& callees) {
    IdVector<ir::FunctionId, int> callers(callees.size());
    for (const std::vector<ir::FunctionId>& calls : callees) {
        for (const ir::FunctionId callee : calls) {
            ++callers[callee];
        }
    }
    return callers;
}

/// Kahn's topological sort: what is left when every function without callers has been removed is on a cycle, or below.
bool has_cycle(const CallGraph& callees) {
    IdVector<ir::FunctionId, int> callers = count_callers(callees);
    std::vector<ir::FunctionId> removed;
    for (const ir::FunctionId id : callees.ids()) {
        if (callers[id] == 0) {
            removed.push_back(id);
        }
    }
    for (std::size_t next = 0; next < removed.size(); ++next) {
        for (const ir::FunctionId callee : callees[removed[next]]) {
            if (--callers[callee] == 0) {
                removed.push_back(callee);
            }
        }
    }
    return removed.size() < callees.size();
}

} // namespace

void demand_room_for_data(std::int64_t words) {
    if (words > most_data_words) {
        throw InputError(
            fmt::format("the program needs {} words of data, and the MiniMachine has {}", words, most_data_words));
    }
}

MemoryMap::MemoryMap(const ir::Module& module) {
    const ir::FunctionId main = module.find_defined("main");
    if (!main) {
        throw InputError("the MiniMachine has no linker, so the program must define 'main'");
    }
    for (const ir::FunctionId id : ir::called_externals(module)) {
        const std::optional<ir::Routine> routine = module.functions[id].routine();
        if (!routine) {
            throw InputError(fmt::format("the MiniMachine has no linker, so the program must define '{}'",
                                         module.functions[id].name));
        }
        may_be_classic &= routine == ir::Routine::Read || routine == ir::Routine::Write;
    }

    const CallGraph callees = find_calls(module);
    calls_main = count_callers(callees)[main] > 0;
    has_stack = calls_main || !module.functions[main].parameters.empty() ||
                std::ranges::count(module.functions, false, &ir::Function::is_external) > 1;
    may_be_classic &= !has_cycle(callees);

    globals_end = module.globals.empty() && module.functions[main].locals.empty() ? 0 : 1;
    for (const ir::Global& global : module.globals) {
        addresses.add(static_cast<std::int32_t>(globals_end));
        globals_end += global.count;
        demand_room_for_data(globals_end);
    }
}

} // namespace quadc::target::mm
