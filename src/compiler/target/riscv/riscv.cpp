// Joins the description, the selector and the printer into the two targets.
#include "target/riscv/riscv.h"

#include "ir/link.h"
#include "target/riscv/printer.h"
#include "target/riscv/selector.h"

namespace quadc::target::riscv {
namespace {

/// Code reaches what lies within 2 GiB of it, and the libraries need a little of that.
constexpr std::int64_t data_capacity = std::int64_t{2032} << 20;

template <Width width>
MachineProgram select_program(ir::Module module, int level) {
    ir::give_main_a_result(module);
    MachineProgram program{std::move(module), level, description_of(width)};
    const risc::DataLayout layout(program.quads, program.machine, data_capacity);
    program.functions = Selector(program.quads, program.machine, width, layout, level).select_functions();
    return program;
}

template <Width width>
Assembly emit_program(const MachineProgram& program, const EmitOptions& options) {
    Printer printer(program.quads, program.machine, width, options.source, options.backpatch);
    printer.print_data(risc::DataLayout(program.quads, program.machine, data_capacity));
    printer.print_functions(program.functions, options.storage);
    return printer.finish();
}

/// What every SysY library has.
std::vector<ir::Routine> library_routines() {
    using enum ir::Routine;
    return {GetInt,  GetChar,  GetFloat, GetArray,      GetFloatArray, PutInt,
            PutChar, PutFloat, PutArray, PutFloatArray, StartTime,     StopTime};
}

} // namespace

Target describe_64() {
    return {
        .name = "riscv64",
        .suffix = ".s",
        .costs = description_of(Width::Bits64).costs,
        .why_no_address_casts = "its addresses have 64 bits",
        .primitives = library_routines(),
        .select = select_program<Width::Bits64>,
        .emit = emit_program<Width::Bits64>,
    };
}

Target describe_32() {
    return {
        .name = "riscv32",
        .suffix = ".s",
        .costs = description_of(Width::Bits32).costs,
        .why_no_float = "RV32IM has no floating-point instructions",
        .primitives = library_routines(),
        .select = select_program<Width::Bits32>,
        .emit = emit_program<Width::Bits32>,
    };
}

} // namespace quadc::target::riscv
