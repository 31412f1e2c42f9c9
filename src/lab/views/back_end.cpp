// Takes the same steps as compiler::generate, and keeps what the views need from each.
#include "lab/views/back_end.h"

#include "codegen/generate.h"
#include "compiler/back_end.h"
#include "compiler/debug_info.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::views {

Generated generate_and_watch(ir::Module module, const Source& source, compiler::Options options,
                             const codegen::AllocationObserver& observer) {
    const std::size_t own_functions = module.functions.size(); // linking adds the library's after them
    codegen::MachineProgram program = compiler::select(compiler::link(std::move(module), options), options);
    if (program.machine.integers.allocatable.empty()) {
        throw UsageError(fmt::format(
            "the target {} has no registers and no stack; choose a machine, as in --target mips", options.target));
    }
    program = codegen::allocate_registers(std::move(program), options.verify, observer);
    compiler::DebugInfo recorded;
    options.debug_info = &recorded;
    compiler::emit(program, source, options);

    std::erase_if(program.functions, [&](const codegen::Function& each) { return each.id.index() >= own_functions; });
    std::ranges::sort(program.functions, {}, &codegen::Function::id);
    return {std::move(program), std::move(recorded.storage)};
}

} // namespace quadc::lab::views
