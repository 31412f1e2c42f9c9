// The table of mnemonics, and the matching of operands against a form.
#include "machines/riscv/forms.h"

#include "support/text.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace quadc::machines::riscv {
namespace {

struct Pseudo {
    std::string_view spelling;
    std::string_view operands;
    Instruction preset;
    Expansion expansion = Expansion::Single;
};

constexpr Instruction with_value(Op op, std::int32_t value) {
    return {.op = op, .value = value};
}

/// The assembler tries the machine instruction of the same name first, and then these rows in order.
constexpr auto pseudo_table = std::to_array<Pseudo>({
    {"nop", "", {Op::Addi}},
    {"li", "dj", {Op::Addi}},
    {"li", "di", {Op::Addi}, Expansion::Constant},
    {"la", "di", {Op::Addi}, Expansion::Constant},
    {"la", "ep", {Op::Addi}, Expansion::Address},
    {"lla", "di", {Op::Addi}, Expansion::Constant},
    {"lla", "ep", {Op::Addi}, Expansion::Relative},
    {"mv", "ds", {Op::Addi}},
    {"move", "ds", {Op::Addi}},
    {"not", "ds", with_value(Op::Xori, -1)},
    {"neg", "dt", {Op::Sub}},
    {"negw", "dt", {Op::Subw}},
    {"seqz", "ds", with_value(Op::Sltiu, 1)},
    {"snez", "dt", {Op::Sltu}},
    {"sltz", "ds", {Op::Slt}},
    {"sgtz", "dt", {Op::Slt}},
    {"sgt", "dts", {Op::Slt}},
    {"sgtu", "dts", {Op::Sltu}},

    // An extension by two shifts has the number of bits to keep as its value.
    {"sext.b", "ds", with_value(Op::Srai, 8), Expansion::Extend},
    {"sext.h", "ds", with_value(Op::Srai, 16), Expansion::Extend},
    {"sext.w", "ds", {Op::Addiw}},
    {"zext.b", "ds", with_value(Op::Andi, 255)},
    {"zext.h", "ds", with_value(Op::Srli, 16), Expansion::Extend},
    {"zext.w", "ds", {Op::AddUw}},
    {"zext.w", "ds", with_value(Op::Srli, 32), Expansion::Extend},

    // The GNU assembler adds the `i` of an instruction that has an immediate.
    {"add", "dsj", {Op::Addi}},
    {"addw", "dsj", {Op::Addiw}},
    {"and", "dsj", {Op::Andi}},
    {"or", "dsj", {Op::Ori}},
    {"xor", "dsj", {Op::Xori}},
    {"slt", "dsj", {Op::Slti}},
    {"sltu", "dsj", {Op::Sltiu}},
    {"sll", "ds>", {Op::Slli}},
    {"srl", "ds>", {Op::Srli}},
    {"sra", "ds>", {Op::Srai}},
    {"ror", "ds>", {Op::Rori}},
    {"sllw", "ds<", {Op::Slliw}},
    {"srlw", "ds<", {Op::Srliw}},
    {"sraw", "ds<", {Op::Sraiw}},
    {"rorw", "ds<", {Op::Roriw}},

    {"beqz", "sp", {Op::Beq}},
    {"bnez", "sp", {Op::Bne}},
    {"bltz", "sp", {Op::Blt}},
    {"bgez", "sp", {Op::Bge}},
    {"bgtz", "tp", {Op::Blt}},
    {"blez", "tp", {Op::Bge}},
    {"bgt", "tsp", {Op::Blt}},
    {"ble", "tsp", {Op::Bge}},
    {"bgtu", "tsp", {Op::Bltu}},
    {"bleu", "tsp", {Op::Bgeu}},
    {"j", "p", {Op::Jal}},
    {"b", "p", {Op::Jal}},
    {"jal", "p", {Op::Jal, reg::ra}},
    {"jr", "s|m|sj", {Op::Jalr}},
    {"jalr", "s|m|sj", {Op::Jalr, reg::ra}},
    {"ret", "", {Op::Jalr, reg::zero, reg::ra}},
    {"call", "p", {Op::Jalr, reg::ra, reg::ra}, Expansion::Call},
    {"call", "dp", {Op::Jalr, reg::ra, reg::t1}, Expansion::Call},
    {"tail", "p", {Op::Jalr, reg::zero, reg::t1}, Expansion::Call},
    {"jump", "ps", {Op::Jalr}, Expansion::Call},

    {"lb", "ep", {Op::Lb}, Expansion::Relative},
    {"lh", "ep", {Op::Lh}, Expansion::Relative},
    {"lw", "ep", {Op::Lw}, Expansion::Relative},
    {"ld", "ep", {Op::Ld}, Expansion::Relative},
    {"lbu", "ep", {Op::Lbu}, Expansion::Relative},
    {"lhu", "ep", {Op::Lhu}, Expansion::Relative},
    {"lwu", "ep", {Op::Lwu}, Expansion::Relative},
    {"sb", "tps", {Op::Sb}, Expansion::Relative},
    {"sh", "tps", {Op::Sh}, Expansion::Relative},
    {"sw", "tps", {Op::Sw}, Expansion::Relative},
    {"sd", "tps", {Op::Sd}, Expansion::Relative},
    {"flw", "Dps", {Op::Flw}, Expansion::Relative},
    {"fld", "Dps", {Op::Fld}, Expansion::Relative},
    {"fsw", "Tps", {Op::Fsw}, Expansion::Relative},
    {"fsd", "Tps", {Op::Fsd}, Expansion::Relative},

    {"fmv.?", "DU", {Op::Fsgnj}},
    {"fneg.?", "DU", {Op::Fsgnjn}},
    {"fabs.?", "DU", {Op::Fsgnjx}},
    {"fgt.?", "dTS", {Op::Flt}},
    {"fge.?", "dTS", {Op::Fle}},
    {"fmv.x.s", "dS", {Op::FmvToInteger}},
    {"fmv.s.x", "Ds", {Op::FmvFromInteger}},

    {"fence.i", "", {Op::Fence}},
    {"fence.tso", "", {Op::Fence}},
    {"scall", "", {Op::Ecall}},
    {"sbreak", "", {Op::Ebreak}},
    {"csrr", "dc", {Op::Csrrs}},
    {"csrw", "cs", {Op::Csrrw}},
    {"csrs", "cs", {Op::Csrrs}},
    {"csrc", "cs", {Op::Csrrc}},
    {"csrwi", "cz", {Op::Csrrwi}},
    {"csrsi", "cz", {Op::Csrrsi}},
    {"csrci", "cz", {Op::Csrrci}},
    {"frcsr", "d", with_value(Op::Csrrs, csr::fcsr)},
    {"frrm", "d", with_value(Op::Csrrs, csr::frm)},
    {"frflags", "d", with_value(Op::Csrrs, csr::fflags)},
    {"fscsr", "s|ds", with_value(Op::Csrrw, csr::fcsr)},
    {"fsrm", "s|ds", with_value(Op::Csrrw, csr::frm)},
    {"fsflags", "s|ds", with_value(Op::Csrrw, csr::fflags)},
    {"fsrmi", "z|dz", with_value(Op::Csrrwi, csr::frm)},
    {"fsflagsi", "z|dz", with_value(Op::Csrrwi, csr::fflags)},
    {"rdcycle", "d", with_value(Op::Csrrs, csr::cycle)},
    {"rdtime", "d", with_value(Op::Csrrs, csr::time)},
    {"rdinstret", "d", with_value(Op::Csrrs, csr::instret)},

    // A compressed instruction means the same as a full one. Its narrower operands are not checked.
    {"c.nop", "", {Op::Addi}},
    {"c.li", "dj", {Op::Addi}},
    {"c.lui", "du", {Op::Lui}},
    {"c.mv", "dt", {Op::Add}},
    {"c.addi", "ej", {Op::Addi}},
    {"c.addiw", "ej", {Op::Addiw}},
    {"c.addi16sp", "ej", {Op::Addi}},
    {"c.addi4spn", "dsj", {Op::Addi}},
    {"c.andi", "ej", {Op::Andi}},
    {"c.slli", "e>", {Op::Slli}},
    {"c.srli", "e>", {Op::Srli}},
    {"c.srai", "e>", {Op::Srai}},
    {"c.add", "et", {Op::Add}},
    {"c.addw", "et", {Op::Addw}},
    {"c.sub", "et", {Op::Sub}},
    {"c.subw", "et", {Op::Subw}},
    {"c.and", "et", {Op::And}},
    {"c.or", "et", {Op::Or}},
    {"c.xor", "et", {Op::Xor}},
    {"c.lw", "dm", {Op::Lw}},
    {"c.lwsp", "dm", {Op::Lw}},
    {"c.ld", "dm", {Op::Ld}},
    {"c.ldsp", "dm", {Op::Ld}},
    {"c.fld", "Dm", {Op::Fld}},
    {"c.fldsp", "Dm", {Op::Fld}},
    {"c.sw", "tm", {Op::Sw}},
    {"c.swsp", "tm", {Op::Sw}},
    {"c.sd", "tm", {Op::Sd}},
    {"c.sdsp", "tm", {Op::Sd}},
    {"c.fsd", "Tm", {Op::Fsd}},
    {"c.fsdsp", "Tm", {Op::Fsd}},
    {"c.beqz", "sp", {Op::Beq}},
    {"c.bnez", "sp", {Op::Bne}},
    {"c.j", "p", {Op::Jal}},
    {"c.jr", "s", {Op::Jalr}},
    {"c.jalr", "s", {Op::Jalr, reg::ra}},
    {"c.ebreak", "", {Op::Ebreak}},
});

using FormTable = std::unordered_map<std::string, std::vector<Form>>;

void add_forms(FormTable& table, Pseudo row) {
    const bool has_two_sizes = row.spelling.find_first_of("?!") != std::string_view::npos;
    // With one thread, the memory ordering of an atomic instruction makes no difference.
    const std::string_view orderings = info(row.preset.op).extension == Extension::A ? "|.aq|.rl|.aqrl" : "";
    for (int size = 0; size < (has_two_sizes ? 2 : 1); ++size) {
        row.preset.is_double = size == 1;
        for (const std::string_view ordering : split(orderings, '|')) {
            for (const std::string_view operands : split(row.operands, '|')) {
                table[spelled(row.spelling, size == 1).append(ordering)].push_back(
                    {operands, row.preset, row.expansion});
            }
        }
    }
}

const FormTable& form_table() {
    static const FormTable table = [] {
        FormTable forms;
        for (const OpInfo& row : std::span(op_table).first(static_cast<std::size_t>(Op::Data))) {
            add_forms(forms, {row.spelling, row.operands, {row.op}});
        }
        for (const Pseudo& row : pseudo_table) {
            add_forms(forms, row);
        }
        return forms;
    }();
    return table;
}

template <typename Field>
bool assign(Field& field, std::optional<Field> value) {
    field = value.value_or(field);
    return value.has_value();
}

std::optional<std::int32_t> constant_within(const Operand& operand, std::int32_t least, std::int32_t most) {
    return operand.is_within(least, most) ? std::optional<std::int32_t>(operand.value.constant) : std::nullopt;
}

bool match_lower_part(const Operand& operand, Instruction& instruction) {
    const bool is_hole = operand.relocation == Relocation::Low || operand.relocation == Relocation::RelativeLow;
    return (is_hole && operand.base.empty()) || assign(instruction.value, constant_within(operand, -2048, 2047));
}

bool match_upper_part(const Operand& operand, Instruction& instruction) {
    const bool is_hole = operand.relocation == Relocation::High || operand.relocation == Relocation::RelativeHigh ||
                         operand.relocation == Relocation::TableHigh;
    return (is_hole && operand.base.empty()) || assign(instruction.value, constant_within(operand, 0, 0xfffff));
}

bool match_address(Operand operand, Instruction& instruction) {
    if (operand.is_parenthesised && operand.base.empty()) {
        return operand.kind == Operand::Kind::Word && assign(instruction.rs1, find_register(operand.text));
    }
    return assign(instruction.rs1, find_register(std::exchange(operand.base, {}))) &&
           match_lower_part(operand, instruction);
}

bool match_letter(char letter, const Operand& operand, Instruction& instruction, Width width) {
    const std::string_view word = operand.name();
    const auto both = [](Register& first, Register& second, std::optional<Register> number) {
        return assign(first, number) && assign(second, number);
    };
    switch (letter) {
    case 'd': return assign(instruction.rd, find_register(word));
    case 's': return assign(instruction.rs1, find_register(word));
    case 't': return assign(instruction.rs2, find_register(word));
    case 'e': return both(instruction.rd, instruction.rs1, find_register(word));
    case 'D': return assign(instruction.rd, find_float_register(word));
    case 'S': return assign(instruction.rs1, find_float_register(word));
    case 'T': return assign(instruction.rs2, find_float_register(word));
    case 'R': return assign(instruction.rs3, find_float_register(word));
    case 'U': return both(instruction.rs1, instruction.rs2, find_float_register(word));
    case 'm': return match_address(operand, instruction);
    case 'a': return match_address(operand, instruction) && instruction.value == 0;
    case 'j': return match_lower_part(operand, instruction);
    case 'u': return match_upper_part(operand, instruction);
    case 'i': return width == Width::Bits64 ? operand.is_constant() : operand.is_within(INT32_MIN, INT32_MAX);
    case '>': return assign(instruction.value, constant_within(operand, 0, width == Width::Bits64 ? 63 : 31));
    case '<': return assign(instruction.value, constant_within(operand, 0, 31));
    case 'z': return assign<Register>(instruction.rs1, constant_within(operand, 0, 31));
    case 'c':
        return assign(instruction.value, operand.is_constant() ? constant_within(operand, 0, 0xfff) : find_csr(word));
    case 'r': return assign(instruction.rounding, find_rounding(word));
    case 'p': return operand.is_plain() && operand.value.subtracted.text.empty();
    default: return !word.empty();
    }
}

std::string_view describe_letter(char letter, Width width) {
    switch (letter) {
    case 'D':
    case 'S':
    case 'T':
    case 'R':
    case 'U': return "float register";
    case 'm': return "-2048..2047(register)";
    case 'a': return "(register)";
    case 'j': return "-2048..2047";
    case 'u': return "0..1048575";
    case 'i': return width == Width::Bits64 ? "integer" : "32-bit integer";
    case '>': return width == Width::Bits64 ? "0..63" : "0..31";
    case '<':
    case 'z': return "0..31";
    case 'c': return "CSR of user mode";
    case 'r': return "rounding mode";
    case 'p': return "label";
    case 'w': return "word";
    default: return "register";
    }
}

} // namespace

Extension Form::extension() const {
    const Extension of_single = info(preset.op).extension;
    return of_single == Extension::F && preset.is_double ? Extension::D : of_single;
}

bool Form::needs_64_bits() const {
    const bool moves_64_bits = preset.is_double && info(preset.op).spelling.find('!') != std::string_view::npos;
    return info(preset.op).widths == Widths::Only64 || moves_64_bits ||
           (expansion == Expansion::Extend && preset.value == 32);
}

std::span<const Form> forms_of(const std::string& mnemonic) {
    const auto found = form_table().find(mnemonic);
    return found != form_table().end() ? found->second : std::span<const Form>();
}

std::vector<std::string_view> all_mnemonics() {
    std::vector<std::string_view> mnemonics = keys_of(form_table());
    std::ranges::sort(mnemonics);
    return mnemonics;
}

std::optional<Instruction> match(const Form& form, std::span<const Operand> operands, Width width) {
    Instruction instruction = form.preset;
    const bool suits = std::ranges::equal(form.operands, operands, [&](char letter, const Operand& operand) {
        return !operand.repeats && match_letter(letter, operand, instruction, width);
    });
    return suits ? std::optional(instruction) : std::nullopt;
}

std::string describe(const Form& form, Width width) {
    const std::string list = joined(form.operands, ", ", [&](char letter) { return describe_letter(letter, width); });
    return list.empty() ? "no operands" : "(" + list + ")";
}

} // namespace quadc::machines::riscv
