// The LLVM target's description, and the layout of a module: declarations, globals, functions.
#include "target/llvm/llvm.h"

#include "ir/link.h"
#include "target/llvm/function_writer.h"

#include <fmt/format.h>

#include <set>

namespace quadc::target::llvm {
namespace {

/// LLVM's instructions are so close to quadruples that they are chosen as they are printed. LLVM allocates registers.
MachineProgram select_program(ir::Module module, int level) {
    return {std::move(module), level};
}

Assembly emit_program(const MachineProgram& program, const EmitOptions& options) {
    const ir::Module& module = program.quads;
    const ModuleSpelling spelling(module);
    Assembly assembly;
    std::set<std::string> declared;
    for (const ir::FunctionId id : ir::called_externals(module)) {
        if (declared.insert(spelling.symbol(id)).second) {
            ir::demand_not_exported(module, linker_name(module.functions[id]));
            assembly.add_line(fmt::format("declare {} {}({})", type_text(module.functions[id].return_type),
                                          spelling.symbol(id), fmt::join(spelling.parameter_types(id), ", ")));
        }
    }
    for (const ir::GlobalId id : module.globals.ids()) {
        assembly.add_line(spelling.definition(id));
    }
    for (const ir::FunctionId id : module.functions.ids()) {
        if (!module.functions[id].is_external()) {
            write_function(assembly, module, spelling, id, options.source);
        }
    }
    return assembly;
}

} // namespace

Target describe() {
    using enum ir::Routine;
    return {
        .name = "llvm",
        .suffix = ".ll",
        .costs = {.has_cheap_strings = true},
        .why_no_address_casts = "its addresses have 64 bits",
        .primitives = {GetIntLine, GetChar, PutInt, PutChar, PutString},
        .select = select_program,
        .emit = emit_program,
    };
}

} // namespace quadc::target::llvm
