// Gives each stage of the back end what it needs. The work is done in codegen/ and target/.
#include "compiler/back_end.h"

#include "codegen/generate.h"
#include "compiler/debug_info.h"
#include "compiler/runtime.h"
#include "ir/verifier.h"

namespace quadc::compiler {

ir::Module link(ir::Module quads, const Options& options) {
    link_runtime(quads, target::target_named(options.target), options.level);
    if (options.verify) {
        ir::verify(quads, "linking");
    }
    return quads;
}

target::MachineProgram select(ir::Module quads, const Options& options) {
    return target::target_named(options.target).select(std::move(quads), options.level);
}

target::MachineProgram allocate(target::MachineProgram code, const Options& options) {
    return codegen::allocate_registers(std::move(code), options.verify);
}

target::Assembly emit(const target::MachineProgram& code, const Source& source, const Options& options) {
    codegen::StorageMap* storage = options.debug_info != nullptr ? &options.debug_info->storage : nullptr;
    return target::target_named(options.target).emit(code, {&source, options.backpatch_trace, storage});
}

} // namespace quadc::compiler
