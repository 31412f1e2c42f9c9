// Gives the globals their addresses, and reads the call graph to learn what stack the program needs.
#include "target/mm/memory_map.h"

#include "ir/call_graph.h"
#include "ir/link.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::target::mm {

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

    const ir::CallGraph calls(module);
    calls_main = !calls.callers(main).empty();
    has_stack = calls_main || !module.functions[main].parameters.empty() ||
                std::ranges::count(module.functions, false, &ir::Function::is_external) > 1;
    is_recursive = std::ranges::any_of(calls.bottom_up(), [&](ir::FunctionId id) { return calls.is_recursive(id); });

    globals_end = module.globals.empty() && module.functions[main].locals.empty() ? 0 : 1;
    for (const ir::Global& global : module.globals) {
        addresses.add(static_cast<std::int32_t>(globals_end));
        globals_end += global.count;
        demand_room_for_data(globals_end);
    }
}

} // namespace quadc::target::mm
