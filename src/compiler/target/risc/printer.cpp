// Turns the instructions of the shared stages into the machine's own, and writes data that every assembler reads alike.
#include "target/risc/printer.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::target::risc {

using codegen::Instruction;
using codegen::Kind;

namespace {

constexpr std::size_t values_per_line = 12;

/// Assemblers disagree about the backslash and about most escapes, and to the C preprocessor "??" begins a trigraph.
bool is_plain_text(const ir::Global& global, std::string_view text) {
    const auto is_plain = [](char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~' && byte != '\\'); };
    return !text.empty() && global.initial.back().index <= text.size() && std::cmp_less(text.size(), global.count) &&
           std::ranges::all_of(text, is_plain) && text.find("??") == std::string_view::npos;
}

std::string string_literal(std::string_view text) {
    std::string result = "\"";
    for (const char byte : text) {
        result += byte == '\n' ? "\\n" : byte == '"' ? "\\\"" : std::string(1, byte);
    }
    return result + '"';
}

} // namespace

void Printer::print_instruction(const Instruction& instruction) {
    if (instruction.opcode != nullptr) {
        print_own(instruction);
    } else if (instruction.kind == Kind::Spill || instruction.kind == Kind::Reload) {
        print_spill_or_reload(instruction);
    } else if (instruction.kind != Kind::Move) {
        print_transfer(instruction);
    } else if (is_float(instruction.result)) {
        print(is_float(instruction.sources[0]) ? set_.float_move : set_.bits_to_float, instruction);
    } else if (instruction.result != instruction.sources[0]) {
        print(is_float(instruction.sources[0]) ? set_.bits_from_float : set_.move, instruction);
    }
}

void Printer::print_own(const Instruction& instruction) {
    const bool is_sum_of_registers = instruction.kind == Kind::Pure && instruction.sources[1];
    const bool has_offset = instruction.slot && !is_sum_of_registers;
    const bool is_direct = instruction.symbol.is_global() && instruction.kind != Kind::Constant;
    if (is_direct || (has_offset && !set_.signed_immediates.hold(instruction.immediate))) {
        print_distant(instruction);
    } else {
        print(*instruction.opcode, instruction);
    }
}

void Printer::print_spill_or_reload(const Instruction& instruction) {
    const bool is_load = instruction.kind == Kind::Reload;
    const bool in_floats = is_float(is_load ? instruction.result : instruction.sources[0]);
    const bool is_whole = instruction.type == ir::Type::Void || instruction.type == ir::Type::Ptr;
    const MemoryAccess& access =
        in_floats ? (is_whole ? set_.whole_floats : set_.floats) : (is_whole ? set_.pointers : set_.integers);
    print_own({.kind = instruction.kind,
               .opcode = is_load ? &access.load : &access.store,
               .result = instruction.result,
               .sources = {set_.stack_pointer, instruction.sources[0]},
               .immediate = instruction.immediate,
               .slot = instruction.slot});
}

void Printer::expand(TextBuffer& line, char escape, const Instruction& instruction) {
    if (escape == 'm' && instruction.sources[0]) {
        line.append_number(instruction.immediate);
        line.append('(');
        line.append(name_of(instruction.sources[0]));
        line.append(')');
    } else if (escape == 'k') {
        line.append(fmt::format("{}_skip_{}", syntax().label_prefix, buffer().address()));
    } else if (escape == 'w') {
        line.append_number(std::bit_width(static_cast<std::uint32_t>(instruction.immediate)));
    } else if (escape == 'u') {
        const auto upper = static_cast<std::uint32_t>(instruction.immediate);
        line.append(fmt::format("{:#x}", upper / (2 * (set_.signed_immediates.greatest + 1))));
    } else {
        line.append(label_of(instruction.symbol));
        // Without the spaces, MARS would read the end of `table+8` as a number with an exponent.
        if (const std::int64_t offset = instruction.immediate; offset != 0) {
            line.append(fmt::format(" {} {}", offset < 0 ? '-' : '+', std::abs(offset)));
        }
    }
}

void Printer::print_contents(const ir::Global& global) {
    const std::string text = global.element == ir::Type::I8 ? ir::string_of(global) : "";
    if (!is_plain_text(global, text)) {
        print_elements(global);
        return;
    }
    print_line(fmt::format("    .ascii {}", string_literal(text)));
    print_line(fmt::format("    .space {}", global.count - static_cast<std::int64_t>(text.size())));
}

void Printer::print_elements(const ir::Global& global) {
    const int size = machine().size_of(global.element);
    const std::string_view directive = size == 1 ? ".byte" : size == 4 ? ".word" : ".dword";
    std::int64_t next = 0;
    const auto skip_to = [&](std::int64_t index) {
        if (index > next) {
            print_line(fmt::format("    .space {}", (index - next) * size));
        }
        next = index;
    };
    for (auto element = global.initial.begin(); element != global.initial.end();) {
        skip_to(element->index);
        std::string line = fmt::format("    {} ", directive);
        for (std::size_t count = 0;
             count < values_per_line && element != global.initial.end() && element->index == next;
             ++count, ++element, ++next) {
            const std::int32_t bits = element->value.int_value();
            line += fmt::format("{}{}", count > 0 ? ", " : "", size == 1 ? static_cast<std::int8_t>(bits) : bits);
        }
        print_line(line);
    }
    skip_to(global.count);
}

} // namespace quadc::target::risc
