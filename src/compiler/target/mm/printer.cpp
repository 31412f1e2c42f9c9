// Spells instructions with their locations and remarks, and writes the prelude, the calls and the returns.
#include "target/mm/printer.h"

#include "support/failure.h"

#include <fmt/format.h>

#include <utility>

namespace quadc::target::mm {
namespace {

using codegen::Slot;
using codegen::SlotId;

constexpr codegen::Syntax louden_syntax{
    .comment = "*", .indent = "", .label_prefix = "L", .registers = {"0", "1", "2", "3", "4", "5", "6", "7"}};

/// In the order of ir::Relation.
constexpr std::array<std::string_view, 6> conditional_jumps{"JEQ", "JNE", "JLT", "JGE", "JGT", "JLE"};

/// Words left above the stack on a large machine, since some of the courses' programs read a little past an array.
constexpr std::int32_t room_above_stack = 1024;

} // namespace

Printer::Printer(const ir::Module& module, const codegen::Description& machine, MemoryMap memory,
                 const CodeOptions& options)
    : codegen::Printer(module, machine, louden_syntax, options.source, options.backpatch), memory_(std::move(memory)),
      is_textbook_(options.level == 0), data_words_(memory_.globals_end) {
    for (const std::string& name : names().functions) {
        entries_.add(buffer().add_label(name));
    }
}

void Printer::print_code(std::string_view pattern, const Instruction& instruction) {
    constexpr std::size_t opcode_width = 5;
    while (!pattern.empty()) {
        const std::string_view line = pattern.substr(0, pattern.find('\n'));
        pattern.remove_prefix(std::min(line.size() + 1, pattern.size()));
        const std::size_t space = line.find(' ');
        const std::size_t tab = line.find('\t');
        const std::string_view opcode =
            line.starts_with("%j") ? conditional_jumps[static_cast<int>(instruction.relation)] : line.substr(0, space);
        print(fmt::format("{:3}:  {:>{}} {} {}", buffer().address(), opcode, opcode_width,
                          line.substr(space, tab - space), line.substr(tab)),
              instruction);
    }
}

void Printer::expand(TextBuffer& line, char escape, const Instruction& instruction) {
    if (escape == 'n') {
        line.append_number(buffer().address() + 1);
    } else if (escape != 'a') {
        line.append(name_of(escape == 's' ? stack_pointer : return_address));
    } else if (is_textbook_) {
        line.append(fmt::format("{}({})", instruction.immediate, global_pointer.index()));
    } else {
        // The program counter's value is known, so it serves as a base, and no register need hold 0.
        const auto displacement = static_cast<std::int32_t>(instruction.immediate - (buffer().address() + 1));
        line.append(fmt::format("{}({})", displacement, program_counter.index()));
    }
}

void Printer::print_prelude() {
    print_line("* Compiled by quadc for the MiniMachine");
    if (is_textbook_ || memory_.has_stack) {
        print_line("* Standard prelude:");
        print_code("LD %s,0(0)\tload maxaddress from location 0\n"
                   "ST 0,0(0)\tclear location 0");
        if (memory_.has_stack && !memory_.may_be_classic) {
            print_code("LDA %s,%i(%s)\tleave room above the stack", {.immediate = -room_above_stack});
        }
        print_line("* End of standard prelude.");
    }
    print_initial_values();
    if (memory_.calls_main) {
        print_call(Kind::Call, module().find_defined("main"));
        print_code("HALT %1,1,0\texit with the result of main", {.sources = {machine().integers.result}});
    }
}

/// A file holds only instructions, so data gets its first values from code.
void Printer::print_initial_values() {
    constexpr Register accumulator(0);
    std::int32_t accumulated = 0;
    for (const ir::GlobalId id : module().globals.ids()) {
        const ir::Global& global = module().globals[id];
        if (!global.initial.empty()) {
            print_line("* initial value of " + names().globals[id].substr(0, 80));
        }
        for (const auto& [index, operand] : global.initial) {
            const std::int32_t value = operand.int_value() & (global.element == ir::Type::I8 ? UINT8_MAX : -1);
            if (std::exchange(accumulated, value) != value) {
                print_code(op::constant.pattern, {.result = accumulator, .immediate = value});
            }
            const auto address = static_cast<std::int32_t>(memory_.addresses[id] + index);
            print_code(op::store_fixed.pattern, {.sources = {Register(), accumulator}, .immediate = address});
        }
    }
}

void Printer::begin_function() {
    print_line("* function " + names().functions[function().id].substr(0, 80));
    buffer().define(entries_[function().id], buffer().address());
    if (memory_.has_stack) {
        measure_stacked_frame();
    } else {
        place_fixed_frame();
    }
    demand_room_for_data(data_words_);
}

/// Slots are made as values first appear, so MiniC's variables get the addresses that its symbol table lists.
void Printer::place_fixed_frame() {
    for (const Slot& slot : function().slots) {
        slot_addresses_.add(data_words_);
        data_words_ += slot.size;
    }
    has_empty_frame_ = true;
}

/// A hole must be filled with exactly one instruction, so an empty frame must be known before one is left for its size.
void Printer::measure_stacked_frame() {
    codegen::FrameLayout frame(function(), machine());
    for (const ir::BlockId block : function().order) {
        for (const Instruction& instruction : function().blocks[block].code) {
            if (instruction.slot && function().slots[instruction.slot].role != Slot::Role::Incoming) {
                frame.offset_of(instruction.slot);
            }
        }
    }
    has_empty_frame_ = frame.size() == 0;
    data_words_ += frame.size();
}

codegen::Storage Printer::storage_of(ir::GlobalId global) const {
    return {.offset = memory_.addresses[global]};
}

std::optional<codegen::Storage> Printer::slot_storage(SlotId slot) {
    return memory_.has_stack ? codegen::Printer::slot_storage(slot) : codegen::Storage{.offset = slot_addresses_[slot]};
}

void Printer::print_with_frame(Instruction instruction) {
    if (!instruction.slot && has_empty_frame_) {
        return;
    }
    if (memory_.has_stack) {
        codegen::Printer::print_with_frame(instruction);
        return;
    }
    instruction.immediate = static_cast<std::int32_t>(instruction.immediate + slot_addresses_[instruction.slot]);
    print_instruction(instruction);
}

void Printer::print_instruction(const Instruction& instruction) {
    if (instruction.kind != Kind::Return && serves_plain_halt(instruction)) {
        return;
    }
    switch (instruction.kind) {
    case Kind::Move: return print_code("LDA %d,0(%1)\tcopy", instruction);
    case Kind::Reload:
        return print_code(memory_.has_stack ? op::load_stacked.pattern : op::load_fixed.pattern, instruction);
    case Kind::Spill:
        return print_code(memory_.has_stack ? op::store_stacked.pattern : op::store_fixed.pattern,
                          {.sources = {Register(), instruction.sources[0]}, .immediate = instruction.immediate});
    case Kind::Call:
    case Kind::TailCall: return print_call(instruction.kind, instruction.symbol.function());
    case Kind::Return: return print_return(instruction);
    default: return print_code(instruction.opcode->pattern, instruction);
    }
}

/// Whether the instruction comes from a `return 0` that ends the program, for which a HALT alone is enough.
bool Printer::serves_plain_halt(const Instruction& instruction) const {
    if (function().returns || !instruction.origin.block) {
        return false;
    }
    const ir::Block& block = module().functions[function().id].blocks[instruction.origin.block];
    const ir::Quad& quad = block.quads[instruction.origin.index];
    return quad.op == ir::Op::Return && (quad.arg1.is_none() || quad.arg1.is_int(0)) &&
           (instruction.kind == Kind::Return || instruction.kind == Kind::Constant);
}

void Printer::print_return(const Instruction& instruction) {
    if (function().returns) {
        print_code("LDA 7,0(%r)\treturn");
        return;
    }
    print_line("* End of execution.");
    print_code(serves_plain_halt(instruction) ? "HALT 0,0,0\tstop" : "HALT %1,1,0\texit with status", instruction);
}

void Printer::print_call(Kind kind, ir::FunctionId callee) {
    if (kind == Kind::Call) {
        print_code("LDA %r,1(7)\tcall: return address");
    }
    buffer().refer({{.kind = kind}, entries_[callee]});
}

void Printer::print_jump(const codegen::Hole& hole, std::int64_t target) {
    Instruction jump = hole.instruction;
    jump.immediate = static_cast<std::int32_t>(target - (hole.address + 1));
    const std::string_view pattern = jump.kind == Kind::Branch ? "%j %1,%i(7)\tbr to "
                                     : jump.kind == Kind::Jump ? "LDA 7,%i(7)\tjmp to "
                                                               : "LDA 7,%i(7)\tcall: jmp to ";
    print_code(std::string(pattern) + buffer().name_of(hole.label).substr(0, 60), jump);
}

void Printer::print_stack_change(std::int32_t change) {
    print_code(change < 0 ? "LDA %s,%i(%s)\tpush frame" : "LDA %s,%i(%s)\tpop frame", {.immediate = change});
}

void Printer::print_label(std::string_view name) {
    print_line(fmt::format("* {}:", name));
}

Assembly Printer::finish() {
    const std::int64_t code_words = std::max(buffer().address(), classic_words);
    if (code_words > most_code_words) {
        throw InputError(
            fmt::format("the program needs {} instructions, and the MiniMachine has {}", code_words, most_code_words));
    }
    Assembly lines = codegen::Printer::finish();
    if (!memory_.may_be_classic || memory_.is_recursive || code_words > classic_words || data_words_ >= classic_words) {
        lines.text.insert(0, fmt::format("* memory {} {}\n", code_words, most_data_words));
        lines.positions.insert(lines.positions.begin(), no_offset);
    }
    return lines;
}

} // namespace quadc::target::mm
