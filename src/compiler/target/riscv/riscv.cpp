// Joins the description, the selector and the printer into the two targets.
#include "target/riscv/riscv.h"

#include "ir/link.h"
#include "target/riscv/printer.h"
#include "target/riscv/selector.h"

#include <array>

namespace quadc::target::riscv {
namespace {

/// Code reaches what lies within 2 GiB of it, and the libraries need a little of that.
constexpr std::int64_t data_capacity = std::int64_t{2032} << 20;

template <Width width, Extensions extensions>
MachineProgram select_program(ir::Module module, int level) {
    ir::give_main_a_result(module);
    MachineProgram program{std::move(module), level, description_of(width, extensions)};
    const risc::DataLayout layout(program.quads, program.machine, data_capacity);
    program.functions = Selector(program.quads, program.machine, width, extensions, layout, level).select_functions();
    return program;
}

template <Width width>
Assembly emit_program(const MachineProgram& program, const EmitOptions& options) {
    Printer printer(program.quads, program.machine, width, options.source, options.backpatch);
    printer.print_architecture(options.architecture);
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

template <Width width>
const Target& with_extensions(Extensions extensions);

template <Width width, Extensions extensions>
Target describe_extended() {
    constexpr bool is_wide = width == Width::Bits64;
    return {
        .name = is_wide ? "riscv64" : "riscv32",
        .suffix = ".s",
        .costs = description_of(width, extensions).costs,
        .why_no_float = is_wide ? "" : "RV32IM has no floating-point instructions",
        .why_no_address_casts = is_wide ? "its addresses have 64 bits" : "",
        .primitives = library_routines(),
        .select = select_program<width, extensions>,
        .emit = emit_program<width>,
        .extended_by = with_extensions<width>,
    };
}

template <Width width>
const Target& with_extensions(Extensions extensions) {
    static const std::array<Target, 4> targets{
        describe_extended<width, Extensions{false, false}>(), describe_extended<width, Extensions{true, false}>(),
        describe_extended<width, Extensions{false, true}>(), describe_extended<width, Extensions{true, true}>()};
    return targets[(extensions.zba ? 1 : 0) + (extensions.zbb ? 2 : 0)];
}

} // namespace

Target describe_64() {
    return describe_extended<Width::Bits64, Extensions{false, false}>();
}

Target describe_32() {
    return describe_extended<Width::Bits32, Extensions{false, false}>();
}

} // namespace quadc::target::riscv
