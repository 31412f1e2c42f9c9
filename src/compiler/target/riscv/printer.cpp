// Sections and symbols, and the longer sequences for whatever is out of one instruction's reach.
#include "target/riscv/printer.h"

#include "ir/link.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace quadc::target::riscv {

using codegen::Instruction;
using codegen::Kind;

namespace {

/// In instructions of four bytes.
constexpr std::int64_t branch_reach = 1020;
constexpr std::int64_t jump_reach = 260'000;

/// In the order of ir::Relation.
constexpr std::array<std::string_view, 10> condition_names{"eq", "ne",  "lt",  "ge",  "gt",
                                                           "le", "ltu", "geu", "gtu", "leu"};

/// The linker's relaxation takes time quadratic in the number of addresses: minutes, for 100,000 of them.
constexpr std::size_t most_relaxed_quads = 20'000;

/// Whether the C preprocessor, which reads a file named .S, may replace a part of the name. gcc and clang define
/// `unix` and `linux`, and otherwise only names that C reserves.
bool may_hold_macro(std::string_view name) {
    return std::ranges::any_of(split(name, '.'), [](std::string_view word) {
        const bool is_reserved = word.size() > 1 && word[0] == '_' && (word[1] == '_' || std::isupper(word[1]) != 0);
        return is_reserved || word == "unix" || word == "linux";
    });
}

} // namespace

Printer::Printer(const ir::Module& module, const codegen::Description& machine, Width width, const Source* source,
                 Trace trace)
    : risc::Printer(module, machine, riscv::syntax(), instructions_of(width), source, std::move(trace)) {
    for (const ir::FunctionId id : ir::called_externals(module)) {
        if (module.functions[id].routine()) {
            ir::demand_not_exported(module, module.functions[id].name);
        }
    }
    print_line("    .section .note.GNU-stack, \"\", @progbits");
    const std::set<std::string> linker_names = ir::linker_names(module);
    for (const ir::FunctionId id : module.functions.ids()) {
        const std::string& name = names().functions[id];
        const bool is_private = !module.functions[id].is_external() && !module.functions[id].is_exported;
        functions_.add(declare_symbol(name, is_private && linker_names.contains(name)));
    }
    for (const std::string& name : names().globals) {
        globals_.add(declare_symbol(name, linker_names.contains(name)));
    }
}

/// The program's own `putint` must not capture the calls that are meant for the library's, so a private name that is
/// taken gets a suffix. Quotes hide a name from the preprocessor, but clang allows none in an instruction.
Printer::Symbol Printer::declare_symbol(const std::string& name, bool is_taken) {
    const std::string unique = is_taken ? name + "$own" : name;
    if (!may_hold_macro(name)) {
        return {unique, unique};
    }
    Symbol symbol{'"' + unique + '"', fmt::format(".L_symbol_{}", functions_.size() + globals_.size())};
    print_line(fmt::format("    .set {}, {}", symbol.in_instructions, symbol.in_directives));
    return symbol;
}

void Printer::print_architecture(std::string_view name) {
    if (!name.empty()) {
        print_line(fmt::format("    .attribute arch, \"{}\"", name));
    }
}

void Printer::print_data(const risc::DataLayout& layout) {
    if (module().quad_count() > most_relaxed_quads) {
        print_line("    .option norelax");
    }
    std::string_view section;
    for (const ir::GlobalId id : layout.order) {
        const ir::Global& global = module().globals[id];
        const std::string_view wanted = is_small_data(layout, id) ? ".sdata"
                                        : global.initial.empty()  ? ".bss"
                                                                  : ".data";
        const bool is_first = std::exchange(section, wanted) != wanted;
        if (is_first) {
            print_line(fmt::format("    .section {}, \"aw\"", section));
        }
        if (is_first && is_small_data(layout, id)) {
            print_line("    .space 16"); // the linker does not trust gp to reach the very start
        }
        // An array that starts at a cache line has rows that do too, if their length is a multiple of it.
        const int line = machine().costs.memory.line_size;
        const int alignment = is_first ? machine().word_size : machine().size_of(global.element);
        const bool is_long = !is_small_data(layout, id) && layout.sizes[id] >= 16 * line;
        print_line(fmt::format("    .balign {}", is_long ? std::max(line, alignment) : alignment));
        print_label(globals_[id].in_directives);
        print_contents(global);
    }
    print_line("    .text");
}

void Printer::begin_function() {
    const std::string& label = functions_[function().id].in_directives;
    print_line("");
    if (module().functions[function().id].is_exported) {
        print_line("    .globl " + label);
    }
    print_line("    .type " + label + ", @function");
    print_label(label);
}

void Printer::end_function() {
    const std::string& label = functions_[function().id].in_directives;
    print_line("    .size " + label + ", .-" + label);
}

void Printer::print_jump(const codegen::Hole& hole, std::int64_t target) {
    const std::int64_t distance = std::abs(target - hole.address);
    const bool is_branch = hole.instruction.kind == Kind::Branch;
    if (is_branch && distance <= branch_reach) {
        print("b%r %1, %2, %l", hole.instruction, 1, hole.label);
        return;
    }
    if (is_branch) {
        Instruction opposite = hole.instruction;
        opposite.relation = ir::negated(opposite.relation);
        print("b%r %1, %2, 1f", opposite);
    }
    const bool is_near = distance <= jump_reach;
    print(is_near ? "j %l" : "jump %l, t6", hole.instruction, is_near ? 1 : 2, hole.label);
    if (is_branch) {
        print_label("1");
    }
}

void Printer::print_table(std::string_view name, std::span<const codegen::LabelId> entries) {
    // In a position-independent program, the loader fills in this section and then makes it read-only.
    print_line("    .section .data.rel.ro, \"aw\"");
    print_line(fmt::format("    .balign {}", machine().word_size));
    print_label(name);
    for (const codegen::LabelId entry : entries) {
        print_line(fmt::format("    {} {}", machine().word_size == 8 ? ".dword" : ".word", buffer().name_of(entry)));
    }
    print_line("    .text");
}

void Printer::print_stack_change(std::int32_t change) {
    const bool is_short = set().signed_immediates.hold(change);
    print(is_short ? "addi sp, sp, %i" : "li t6, %i\nadd sp, sp, t6", {.immediate = change}, is_short ? 1 : 3);
}

void Printer::print_transfer(const Instruction& instruction) {
    if (instruction.kind == Kind::Return) {
        print("ret", instruction);
    } else if (instruction.kind == Kind::Call) {
        print("call %s", instruction, 2);
    } else {
        // `tail` overwrites t1, which callers expect only of an external function.
        const bool is_external = module().functions[instruction.symbol.function()].is_external();
        print(is_external ? "tail %s" : "jump %s, t6", instruction, 2);
    }
}

void Printer::print_distant(const Instruction& instruction) {
    if (instruction.symbol.is_global()) {
        print(instruction.opcode->pattern, instruction, 2);
    } else if (instruction.kind == Kind::Pure) {
        print("li t6, %i\nadd %d, %1, t6", instruction, 3);
    } else if (instruction.kind == Kind::Constant) {
        print("li %d, %i\nadd %d, %d, sp", instruction, 3);
    } else {
        Instruction access = instruction;
        access.immediate = set().signed_immediates.low_part(instruction.immediate);
        access.sources[0] = scratch;
        const auto upper = static_cast<std::int32_t>(std::int64_t{instruction.immediate} - access.immediate);
        print("lui t6, %u\nadd t6, t6, %1", {.sources = instruction.sources, .immediate = upper}, 2);
        print(*access.opcode, access);
    }
}

void Printer::expand(TextBuffer& line, char escape, const Instruction& instruction) {
    if (escape == 'r') {
        line.append(condition_names[static_cast<std::size_t>(instruction.relation)]);
        return;
    }
    risc::Printer::expand(line, escape, instruction);
    // Only an integer load can build a symbol's address in its own result.
    if (escape == 'm' && !instruction.sources[0] && (!instruction.result || is_float(instruction.result))) {
        line.append(", t6");
    }
}

const std::string& Printer::label_of(ir::Operand symbol) const {
    return (symbol.is_global() ? globals_[symbol.global()] : functions_[symbol.function()]).in_instructions;
}

} // namespace quadc::target::riscv
