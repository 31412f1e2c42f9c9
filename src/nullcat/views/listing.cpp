// A disassembler for the bytecode that NullCat writes.
#include "nullcat/library/bytes.h"
#include "nullcat/views/views.h"
#include "support/text.h"

namespace quadc::nullcat {
namespace {

/// `is_wide` is for an instruction after `wide`, whose operands have twice their usual size.
std::string read_operands(ByteReader& in, Operands form, int address, bool is_wide, const ConstantPool& pool) {
    switch (form) {
    case Operands::None: return "";
    case Operands::Byte: return std::to_string(static_cast<std::int8_t>(in.u1()));
    case Operands::Short: return std::to_string(static_cast<std::int16_t>(in.u2()));
    case Operands::Slot: return std::to_string(is_wide ? in.u2() : in.u1());
    case Operands::SlotAndStep: {
        const std::string slot = read_operands(in, Operands::Slot, address, is_wide, pool);
        return slot + ", " + read_operands(in, is_wide ? Operands::Short : Operands::Byte, address, false, pool);
    }
    case Operands::NearEntry: return pool.describe(in.u1());
    case Operands::Entry: return pool.describe(in.u2());
    case Operands::EntryAndCount: return pool.describe(in.u4() >> 16);
    case Operands::ArrayCode: return std::string(std::ranges::find(primitives, in.u1(), &Primitive::array_code)->name);
    case Operands::Branch: return std::to_string(address + static_cast<std::int16_t>(in.u2()));
    case Operands::FarBranch: return std::to_string(address + static_cast<std::int32_t>(in.u4()));
    }
    return "";
}

std::string list_code(const Code& code, const ConstantPool& pool, const Source& source) {
    constexpr std::size_t longest_line_shown = 120;
    std::string text;
    auto next_line = code.lines.begin();
    bool is_wide = false;
    for (ByteReader in(code.bytes); !in.at_end();) {
        const std::size_t address = code.bytes.size() - in.remaining();
        if (next_line != code.lines.end() && next_line->address == address) {
            const int line = (next_line++)->line;
            text += fmt::format("    // {}: {}\n", line,
                                printable(trimmed(source.line_text(line)).substr(0, longest_line_shown)));
        }
        const auto opcode = static_cast<Opcode>(in.u1());
        const auto [mnemonic, form] = facts_of(opcode);
        const std::string operands = read_operands(in, form, static_cast<int>(address), is_wide, pool);
        text += operands.empty() ? fmt::format("{:>7}: {}\n", address, mnemonic)
                                 : fmt::format("{:>7}: {:<15} {}\n", address, mnemonic, printable(operands));
        is_wide = opcode == Opcode::Wide;
    }
    return text;
}

std::string_view static_prefix(Flags flags) {
    return flags.has(Flags::Static) ? "static " : "";
}

} // namespace

std::string list_bytecode(TypeTable& types, const ClassFile& file) {
    const ClassDefinition& definition = *file.definition;
    std::string text =
        fmt::format("{} {}\n", definition.info->is_interface() ? "annotation" : "class", describe(*definition.info));
    for (const FieldDefinition& each : definition.fields) {
        const Field& field = *each.field;
        text += fmt::format("  {}{} {}: {}\n", static_prefix(field.flags),
                            field.flags.has(Flags::Final) ? "val" : "var", field.name, to_string(field.type));
    }
    for (std::size_t index = 0; index < file.code.size(); ++index) {
        const Method& method = *definition.methods[index].method;
        const Code& code = file.code[index];
        text += fmt::format("\n  {}{}{}", static_prefix(method.flags), method.flags.has(Flags::Bridge) ? "bridge " : "",
                            describe(types, {&method, {}}));
        text += code.bytes.empty() ? "\n" : fmt::format("  // stack {}, locals {}\n", code.max_stack, code.max_locals);
        text += list_code(code, file.pool, definition.file->source());
    }
    return text;
}

} // namespace quadc::nullcat
