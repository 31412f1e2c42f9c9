// Joins the description, the selector and the printer into the two targets.
#include "target/riscv/riscv.h"

#include "codegen/generate.h"
#include "target/riscv/printer.h"
#include "target/riscv/selector.h"

namespace quadc::target::riscv {
namespace {

/// Code reaches what lies within 2 GiB of it, and the libraries need a little of that.
constexpr std::int64_t data_capacity = std::int64_t{2032} << 20;

template <Width width>
Assembly emit_module(const ir::Module& module, const EmitOptions& options) {
    const codegen::Description machine = description_of(width);
    const risc::DataLayout layout(module, machine, data_capacity);
    Selector selector(module, machine, width, layout, options.level);
    Printer printer(module, machine, width, options.source, options.backpatch);
    printer.print_data(layout);
    codegen::generate(selector, printer, options.verify);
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
        .emit = emit_module<Width::Bits64>,
    };
}

Target describe_32() {
    return {
        .name = "riscv32",
        .suffix = ".s",
        .costs = description_of(Width::Bits32).costs,
        .why_no_float = "RV32IM has no floating-point instructions",
        .primitives = library_routines(),
        .emit = emit_module<Width::Bits32>,
    };
}

} // namespace quadc::target::riscv
