// The smallest target. The interpreter has every operation and every routine, so nothing is selected or linked.
#include "target/quads/quads.h"

#include "ir/printer.h"

namespace quadc::target::quads {

Target describe() {
    Target target{
        .name = name,
        .suffix = ".quads",
        .costs = {},
        .select =
            [](ir::Module module, int level) {
                return MachineProgram{std::move(module), level};
            },
        .emit = [](const MachineProgram& program, const EmitOptions&) { return Assembly{ir::print(program.quads)}; },
    };
    for (const ir::RoutineInfo& row : ir::routine_table) {
        target.primitives.push_back(row.routine);
    }
    return target;
}

} // namespace quadc::target::quads
