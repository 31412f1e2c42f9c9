// Joins the description, the selector and the printer into the target.
#include "target/mips/mips.h"

#include "ir/link.h"
#include "support/failure.h"
#include "target/mips/printer.h"
#include "target/mips/selector.h"

#include <fmt/format.h>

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

template <Tuning tuning>
MachineProgram select_program(ir::Module module, int level) {
    ir::give_main_a_result(module);
    demand_whole_program(module);
    MachineProgram program{std::move(module), level, description(tuning)};
    const risc::DataLayout layout(program.quads, program.machine, data_capacity);
    program.functions = Selector(program.quads, program.machine, layout, level).select_functions();
    return program;
}

Assembly emit_program(const MachineProgram& program, const EmitOptions& options) {
    Printer printer(program.quads, program.machine, options.source, options.backpatch);
    printer.print_data(risc::DataLayout(program.quads, program.machine, data_capacity));
    printer.print_functions(program.functions, options.storage);
    return printer.finish();
}

const Target& tuned_for(int year);

template <Tuning tuning>
Target describe_tuned() {
    using enum ir::Routine;
    return {
        .name = "mips",
        .suffix = ".s",
        .costs = description(tuning).costs,
        .primitives = {GetIntLine, GetChar, GetLine, PutInt, PutChar, PutString},
        .select = select_program<tuning>,
        .emit = emit_program,
        .tuned_for = tuned_for,
    };
}

const Target& tuned_for(int year) {
    static const Target until_2025 = describe_tuned<Tuning::For2025>();
    static const Target since_2026 = describe_tuned<Tuning::For2026>();
    return year >= 2026 ? since_2026 : until_2025;
}

} // namespace

Target describe() {
    return describe_tuned<Tuning::For2025>();
}

} // namespace quadc::target::mips
