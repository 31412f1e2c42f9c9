// Chooses for each instruction the first form that its operands suit, and expands it to exactly the instructions that
// the GNU assembler would use, because a program's cost counts those.
#include "machines/riscv/assembler.h"

#include "machines/riscv/messages.h"
#include "support/text.h"

#include <algorithm>
#include <bit>
#include <iterator>

namespace quadc::machines::riscv {
namespace {

/// Keeps the code below the data, and the simulator's own memory in bounds.
constexpr std::size_t most_instructions = 1 << 24;

Architecture initial_architecture(Width width, Style style, std::string_view name) {
    if (!name.empty()) {
        return Architecture(name);
    }
    const char* of_rars = width == Width::Bits64 ? "rv64g" : "rv32g";
    return Architecture(style == Style::Rars ? of_rars : usual_architecture(width));
}

} // namespace

// Linux distributions have gcc assemble position-independent code unless a file says otherwise.
Assembler::Assembler(Width width, Style style, std::string_view architecture, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), style_(style), options_{initial_architecture(width, style, architecture),
                                                         style == Style::Gnu, style == Style::Gnu},
      builder_(width, diagnostics) {}

void Assembler::label(const Operand& name) {
    if (name.kind == Operand::Kind::Expression) {
        builder_.define({name.text, ++numbered_labels_[name.text]}, name.range());
    } else {
        builder_.define({name.name(), name.value.added.scope}, name.range());
    }
}

void Assembler::assign(const Operand& name, const Operand& value) {
    if (!value.is_plain() || !value.value.subtracted.text.empty()) {
        diagnostics_.error(value.range(), messages::not_constant);
        return;
    }
    // A constant may be set again. A use before its first definition gets the first value.
    const bool is_new = !value.is_constant() || constants_.insert_or_assign(name.name(), value.value.constant).second;
    if (is_new) {
        builder_.object().symbols.define({name.name()}, name.range(), {.alias = value.value});
    }
}

void Assembler::statement(const Operand& name) {
    place_ = name.range();
    if (name.text.starts_with('.')) {
        directive(name);
    } else if (const std::span<const Form> forms = forms_of(lower_case(name.text)); !forms.empty()) {
        instruction(name, forms);
    } else if (style_ == Style::Rars && builder_.section().kind != Section::Kind::Code) {
        operands_.insert(operands_.begin(), this->name(name));
        more_values();
    } else {
        report_unknown_instruction(name);
    }
}

bool Assembler::is_available(const Form& form) const {
    return options_.architecture.has(form.extension()) && (options_.architecture.is_64() || !form.needs_64_bits());
}

void Assembler::instruction(const Operand& name, std::span<const Form> forms) {
    directive_ = nullptr;
    if (builder_.section().kind != Section::Kind::Code) {
        diagnostics_.error(name.range(), messages::code_in_data);
        builder_.enter(".text", Section::Kind::Code); // so that the error is reported only once
    }
    if (instruction_count_ >= most_instructions) {
        diagnostics_.error(name.range(), messages::too_much_code, most_instructions);
        return;
    }
    for (Operand& operand : operands_) {
        if (width() == Width::Bits32 && operand.value.constant >> 32 == 0) {
            operand.value.constant = static_cast<std::int32_t>(operand.value.constant); // 0xffffffff is -1
        }
    }
    for (const Form& form : forms) {
        if (const std::optional<Instruction> matched =
                is_available(form) ? match(form, operands_, width()) : std::nullopt) {
            expand(form, *matched);
            return;
        }
    }
    report_unsuited(name, forms);
}

void Assembler::expand(const Form& form, Instruction instruction) {
    const auto address = [&] { return operands_[form.operands.find('p')].value; };
    switch (form.expansion) {
    case Expansion::Single: return emit_single(form, instruction);
    case Expansion::Constant: return load_constant(instruction.rd, operands_.back().value.constant);
    case Expansion::Call: return emit_pair(instruction, Relocation::CallHigh, address());
    case Expansion::Address:
        if (options_.is_position_independent) {
            instruction.op = width() == Width::Bits64 ? Op::Ld : Op::Lw;
            return emit_pair(instruction, Relocation::RelativeHigh, builder_.table_entry(address(), word_size()));
        }
        [[fallthrough]];
    case Expansion::Relative: return emit_pair(instruction, Relocation::RelativeHigh, address());
    case Expansion::Extend: {
        const auto shift = static_cast<std::int32_t>(8 * word_size()) - instruction.value;
        emit({.op = Op::Slli, .rd = instruction.rd, .rs1 = instruction.rs1, .value = shift});
        emit({.op = instruction.op, .rd = instruction.rd, .rs1 = instruction.rd, .value = shift});
    }
    }
}

void Assembler::emit(Instruction instruction, Relocation relocation, const Expression& hole) {
    ++instruction_count_;
    builder_.emit({instruction, place_, relocation, 0, options_.may_relax, options_.architecture.has(Extension::C)},
                  hole);
}

void Assembler::emit_single(const Form& form, Instruction instruction) {
    const auto part =
        std::ranges::find_if(operands_, [](const Operand& each) { return each.relocation != Relocation::None; });
    if (form.operands.ends_with('p')) {
        emit(instruction, Relocation::Target, operands_.back().value);
    } else if (part == operands_.end()) {
        emit(instruction);
    } else if (part->relocation == Relocation::TableHigh) {
        emit(instruction, Relocation::RelativeHigh, builder_.table_entry(part->value, word_size()));
    } else {
        emit(instruction, part->relocation, part->value);
    }
}

void Assembler::emit_pair(Instruction instruction, Relocation high, const Expression& address) {
    emit({Op::Auipc, instruction.rs1}, high, address);
    emit(instruction, Relocation::PairLow);
}

/// A constant of more than 32 bits is a shorter one, shifted left, plus its lowest 12 bits.
void Assembler::load_constant(Register to, std::int64_t value) {
    const std::int32_t lower = lower_part(value);
    const std::uint64_t upper = static_cast<std::uint64_t>(value) - lower;
    const bool is_long = !fits_signed(value, 32);
    if (is_long) {
        const int shift = std::countr_zero(upper);
        load_constant(to, static_cast<std::int64_t>(upper) >> shift);
        emit({.op = Op::Slli, .rd = to, .rs1 = to, .value = shift});
    } else if (upper != 0) {
        emit({.op = Op::Lui, .rd = to, .value = upper_part(value)});
    }
    if (lower != 0 || upper == 0) {
        const Op add = is_long || width() == Width::Bits32 ? Op::Addi : Op::Addiw;
        emit({.op = add, .rd = to, .rs1 = upper != 0 ? to : reg::zero, .value = lower});
    }
}

void Assembler::report_unknown_instruction(const Operand& name) {
    const std::string word = lower_case(name.text);
    if (is_listed("mret sret uret wfi sfence.vma", word)) {
        diagnostics_.error(name.range(), messages::unsupported, word, messages::no_kernel.pattern);
    } else if (word.starts_with("vset") || (word.starts_with('v') && word.find(".v") != std::string::npos)) {
        diagnostics_.error(name.range(), messages::unsupported, word, messages::no_vectors.pattern);
    } else {
        diagnostics_.error(name.range(), messages::unknown_instruction, name.text, did_you_mean(word, all_mnemonics()));
    }
}

void Assembler::report_unsuited(const Operand& name, std::span<const Form> forms) {
    std::vector<Form> available;
    std::ranges::copy_if(forms, std::back_inserter(available), [&](const Form& form) { return is_available(form); });
    if (!available.empty()) {
        const std::string choices =
            joined(available, " or ", [&](const Form& form) { return describe(form, width()); });
        diagnostics_.error(name.range(), messages::bad_operands, name.text, choices);
    } else if (forms.front().needs_64_bits() && width() == Width::Bits32) {
        diagnostics_.error(name.range(), messages::needs_64_bits, name.text);
    } else {
        diagnostics_.error(name.range(), messages::needs_extension, name.text, name_of(forms.front().extension()));
    }
}

} // namespace quadc::machines::riscv
