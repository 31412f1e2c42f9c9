// The MiniMachine's costs, registers and calling convention. A program is always compiled whole, so the convention is
// free to differ from level to level.
#include "target/mm/mm.h"

#include "ir/link.h"
#include "target/mm/legalise.h"
#include "target/mm/printer.h"
#include "target/mm/selector.h"

namespace quadc::target::mm {
namespace {

using codegen::registers;
using codegen::set_of;

/// Every instruction costs the same.
constexpr ir::Costs instruction_counts{
    .load = 1,
    .store = 1,
    .multiply = 1,
    .multiply_high = 100,
    .divide = 1,
    .branch = 2,
    .ordered_branch = 1,
    .case_test = 2,
    .table_jump = 6,
    .select = 5,
    .call = 6,
    .registers = 6,
    .largest_immediate = INT32_MAX,
    .word_size = 0,
    .has_wide_addresses = false,
    .has_bit_operations = false,
    .is_cramped = true,
};

codegen::Description machine_for(const MemoryMap& memory, int level) {
    codegen::Description machine{
        .main_exits = true, .int_size = 1, .word_size = 1, .stack_alignment = 1, .costs = instruction_counts};
    if (level == 0) {
        machine.integers = {registers({0, 1, 2, 3}), registers({0, 1, 2}), {}, Register(3)};
    } else {
        machine.integers = {registers({0, 1, 2, 3, 5, 4}), {}, registers({0, 1, 2}), Register(0)};
        machine.has_tail_calls = true;
        if (!memory.has_stack) {
            machine.integers.allocatable = registers({0, 1, 2, 3, 4, 5, 6});
        }
    }
    machine.costs.is_cramped = memory.may_be_classic; // any other program asks for the memory that it needs
    machine.call_clobbers = set_of(return_address);
    machine.callee_saved = set_of(return_address);
    return machine;
}

BackEnd make_back_end(ir::Module& module, const CodeOptions& options) {
    ir::give_main_a_result(module);
    const MemoryMap memory(module);
    const codegen::Description machine = machine_for(memory, options.level);
    auto printer = std::make_unique<Printer>(module, machine, memory, options);
    printer->print_prelude();
    return {std::make_unique<Selector>(module, machine, memory, options.level), std::move(printer)};
}

} // namespace

Target describe() {
    using enum ir::Routine;
    return {
        .name = "mm",
        .suffix = ".mm",
        .costs = instruction_counts,
        .why_no_float = "the MiniMachine has integer instructions only",
        .why_no_address_casts = "its addresses count words, not bytes",
        .primitives = {GetChar, PutChar, Read, Write},
        .legalise = legalise,
        .make_back_end = make_back_end,
    };
}

} // namespace quadc::target::mm
