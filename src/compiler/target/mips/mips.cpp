// Joins the description, the selector and the printer into the target.
#include "target/mips/mips.h"

#include "codegen/generate.h"
#include "ir/link.h"
#include "support/failure.h"
#include "target/mips/printer.h"
#include "target/mips/selector.h"

#include <fmt/core.h>

namespace quadc::target::mips {
namespace {

/// What quadc's simulator gives. MARS and SPIM have far less, and say so themselves.
constexpr std::int64_t data_capacity = std::int64_t{1} << 30;

/// There is no linker, so the one file must hold everything.
void demand_whole_program(const ir::Module& module) {
    if (!module.find_defined("main")) {
        throw InputError("a MIPS program needs a function 'main'");
    }
    for (const ir::FunctionId id : ir::called_externals(module)) {
        if (!module.functions[id].routine()) {
            throw InputError(fmt::format("'{}' is called but never defined, and MIPS code is not linked with any other",
                                         module.functions[id].name));
        }
    }
}

Assembly emit_module(const ir::Module& module, const EmitOptions& options) {
    demand_whole_program(module);
    const codegen::Description machine = description();
    const risc::DataLayout layout(module, machine, data_capacity);
    Selector selector(module, machine, layout, options.level);
    Printer printer(module, machine, options.source, options.backpatch);
    printer.print_data(layout);
    codegen::generate(selector, printer, options.verify);
    return printer.finish();
}

} // namespace

Target describe() {
    using enum ir::Routine;
    return {
        .name = "mips",
        .suffix = ".s",
        .costs = description().costs,
        .primitives = {GetIntLine, GetChar, PutInt, PutChar, PutString},
        .emit = emit_module,
    };
}

} // namespace quadc::target::mips
