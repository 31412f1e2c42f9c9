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
BackEnd make_back_end(ir::Module& module, const CodeOptions& options) {
    ir::give_main_a_result(module);
    const codegen::Description machine = description_of(width, extensions);
    const risc::DataLayout layout(module, machine, data_capacity);
    auto printer = std::make_unique<Printer>(module, machine, width, options.source, options.backpatch);
    printer->print_architecture(options.architecture);
    printer->print_data(layout);
    return {std::make_unique<Selector>(module, machine, width, extensions, layout, options.level), std::move(printer)};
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
        .make_back_end = make_back_end<width, extensions>,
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
