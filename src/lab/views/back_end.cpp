// Takes the same steps as compiler::generate, and keeps what the views need from each.
#include "lab/views/back_end.h"

#include "compiler/back_end.h"
#include "support/failure.h"
#include "target/code_generator.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::views {

Generated generate_and_watch(ir::Module module, const Source& source, const compiler::Options& options,
                             const codegen::AllocationObserver& observer) {
    const target::Target& target = compiler::target_of(options);
    if (!target.has_registers()) {
        throw UsageError(fmt::format(
            "the target {} has no registers and no stack; choose a machine, as in --target mips", options.target));
    }
    const std::size_t own_functions = module.functions.size(); // linking adds the library's after them
    Generated generated{compiler::link(std::move(module), options)};
    target::CodeOptions watching = compiler::code_options(source, options);
    watching.storage = &generated.storage;
    watching.observer = observer;

    target::CodeGenerator generator(target, generated.quads, std::move(watching));
    generated.machine = generator.machine();
    for (const ir::FunctionId id : generator.functions()) {
        codegen::Function code = generator.allocate(generator.select(id));
        if (id.index() < own_functions) {
            generated.functions.push_back(code);
        }
        generator.emit(std::move(code));
    }
    generator.finish();
    std::ranges::sort(generated.functions, {}, &codegen::Function::id);
    return generated;
}

} // namespace quadc::lab::views
