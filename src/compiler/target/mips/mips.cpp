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
BackEnd make_back_end(ir::Module& module, const CodeOptions& options) {
    ir::give_main_a_result(module);
    demand_whole_program(module);
    const codegen::Description machine = description(tuning);
    const risc::DataLayout layout(module, machine, data_capacity);
    auto printer = std::make_unique<Printer>(module, machine, options.source, options.backpatch);
    printer->print_data(layout);
    return {std::make_unique<Selector>(module, machine, layout, options.level), std::move(printer)};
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
        .make_back_end = make_back_end<tuning>,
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
