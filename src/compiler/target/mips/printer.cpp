// The data segment, the program's entry and exit, and branches of any length.
#include "target/mips/printer.h"

#include <fmt/format.h>

namespace quadc::target::mips {

using codegen::Instruction;
using codegen::Kind;

namespace {

/// In instructions. SPIM's branches reach only a quarter as far as the architecture's.
constexpr std::int64_t branch_reach = 8000;

/// In the order of ir::Relation. The ordered ones compare with zero.
constexpr std::array<std::string_view, 6> branch_patterns{"beq %1, %2, %l", "bne %1, %2, %l", "bltz %1, %l",
                                                          "bgez %1, %l",    "bgtz %1, %l",    "blez %1, %l"};

constexpr std::string_view exit_with_status = "li $v0, 17\nsyscall";
constexpr std::string_view exit_with_zero = "li $v0, 10\nsyscall";

} // namespace

Printer::Printer(const ir::Module& module, const codegen::Description& machine, const Source* source, Trace trace)
    : risc::Printer(module, machine, mips::syntax(), instructions(), source, std::move(trace)), labels_(names()) {
    // SPIM refuses a label that is spelt like an instruction.
    for (std::string& label : labels_.functions) {
        label.insert(0, "f_");
    }
    for (std::string& label : labels_.globals) {
        label.insert(0, "g_");
    }
}

void Printer::print_data(const risc::DataLayout& layout) {
    if (!layout.order.empty()) {
        print_line(fmt::format("    .data {:#x}", data_start));
    }
    std::int64_t used = 0;
    for (const ir::GlobalId id : layout.order) {
        if (layout.offsets[id] != used) {
            print_line("    .align 2");
        }
        used = layout.offsets[id] + layout.sizes[id];
        const std::int64_t address = data_start + layout.offsets[id];
        print_line(instructions().signed_immediates.hold(address - gp_value)
                       ? fmt::format("{}: # {}($gp)", label_of(id), address - gp_value)
                       : fmt::format("{}: # {:#x}", label_of(id), address));
        print_contents(module().globals[id]);
    }
    print_line("    .text");
    print_line("    .globl main");
}

/// MARS starts at the first instruction and SPIM at `main`, so that comes first. Neither lets it return.
void Printer::begin_function() {
    print_line("");
    if (names().functions[function().id] == "main") {
        print_label("main");
        if (!function().returns) {
            return;
        }
        print("jal %s\nmove $a0, $v0", {.symbol = function().id}, 2);
        print(exit_with_status, {}, 2);
    }
    print_label(label_of(function().id));
}

void Printer::print_branch(const Instruction& branch, codegen::LabelId label) {
    print(branch_patterns[static_cast<std::size_t>(branch.relation)], branch, 1, label);
}

void Printer::print_jump(const codegen::Hole& hole, std::int64_t target) {
    if (hole.instruction.kind == Kind::Jump) {
        print("j %l", hole.instruction, 1, hole.label);
    } else if (std::abs(target - hole.address) <= branch_reach) {
        print_branch(hole.instruction, hole.label);
    } else {
        const codegen::LabelId beyond = buffer().add_label(fmt::format("L_beyond_{}", hole.address));
        Instruction opposite = hole.instruction;
        opposite.relation = ir::negated(opposite.relation);
        print_branch(opposite, beyond);
        print("j %l", hole.instruction, 1, hole.label);
        print_label(buffer().name_of(beyond));
    }
}

void Printer::print_stack_change(std::int32_t change) {
    const bool is_short = set().signed_immediates.hold(change);
    print(is_short ? "addiu $sp, $sp, %i" : "addu $sp, $sp, %i", {.immediate = change}, is_short ? 1 : 3);
}

void Printer::print_transfer(const Instruction& instruction) {
    if (instruction.kind != Kind::Return) {
        print(instruction.kind == Kind::Call ? "jal %s" : "j %s", instruction);
    } else if (function().returns) {
        print("jr $ra", instruction);
    } else {
        print(instruction.sources[0] ? exit_with_status : exit_with_zero, instruction, 2);
    }
}

/// The assembler builds the address in $at. But SPIM takes an offset from 32768 to 65535 for a negative one, so for
/// those the base is moved nearer, and back again.
void Printer::print_distant(const Instruction& instruction) {
    if (instruction.kind == Kind::Constant || instruction.kind == Kind::Pure) {
        print(instruction.sources[0] ? "addu %d, %1, %i" : "addu %d, $sp, %i", instruction, 3);
    } else if (!instruction.slot || !set().logical_immediates.hold(instruction.immediate)) {
        print(instruction.opcode->pattern, instruction, instruction.slot ? 3 : 2);
    } else {
        const std::int32_t step = set().signed_immediates.greatest;
        Instruction nearer = instruction;
        nearer.immediate -= step;
        print("addiu %1, %1, %i", {.sources = instruction.sources, .immediate = step});
        print_instruction(nearer);
        if (instruction.result != instruction.sources[0]) {
            print("addiu %1, %1, %i", {.sources = instruction.sources, .immediate = -step});
        }
    }
}

const std::string& Printer::label_of(ir::Operand symbol) const {
    return symbol.is_global() ? labels_.globals[symbol.global()] : labels_.functions[symbol.function()];
}

} // namespace quadc::target::mips
