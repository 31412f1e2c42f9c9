// The smallest target. The interpreter has every operation and every routine, so nothing is selected or linked.
#include "target/quads/quads.h"

#include "ir/printer.h"

namespace quadc::target::quads {

Target describe() {
    Target target{
        .name = name,
        .suffix = ".quads",
        .costs = {},
        .write = [](ir::Module& module, const CodeOptions&) { return Assembly{ir::print(module)}; },
    };
    for (const ir::RoutineInfo& row : ir::routine_table) {
        target.primitives.push_back(row.routine);
    }
    return target;
}

} // namespace quadc::target::quads
