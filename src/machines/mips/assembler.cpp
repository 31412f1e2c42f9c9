// Chooses for each instruction the first form that its operands suit, and says what is wrong if there is none.
#include "machines/mips/assembler.h"

#include "machines/mips/messages.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::machines::mips {
namespace {

/// Keeps the code below the data segment, and the simulator's own memory in bounds.
constexpr std::size_t most_instructions = 1 << 24;

bool is_double_precision(std::string_view name) {
    return name.ends_with(".d") || name.starts_with("cvt.d.") || name == "ldc1" || name == "sdc1";
}

} // namespace

Assembler::Assembler(Diagnostics& diagnostics) : diagnostics_(diagnostics), code_(diagnostics) {
    for (const OpInfo& basic : op_table) {
        for (const std::string_view form : split(basic.operands, '|')) {
            forms_[basic.spelling].push_back({form, &basic, nullptr});
        }
    }
    for (const Pseudo& pseudo : pseudo_table()) {
        for (const std::string_view form : split(pseudo.operands, '|')) {
            forms_[pseudo.spelling].push_back({form, nullptr, &pseudo});
        }
    }
}

void Assembler::label(const Operand& name) {
    if (is_in_data_) {
        code_.define_in_data(name);
    } else {
        code_.define_in_code(name);
    }
}

void Assembler::base(const Operand& base_register) {
    const bool follows_offset = !operands_.empty() && (operands_.back().kind == Operand::Kind::Integer ||
                                                       operands_.back().kind == Operand::Kind::Label);
    if (!follows_offset) {
        operands_.push_back({.kind = Operand::Kind::BaseAlone, .range = base_register.range});
    }
    operands_.back().base = base_register.value;
}

void Assembler::statement(const Operand& name) {
    const auto found = forms_.find(lower_case(name.text));
    if (found != forms_.end()) {
        instruction(name, found->second);
    } else if (name.text.starts_with('.')) {
        directive(name);
    } else if (open_list_ != nullptr) {
        operands_.insert(operands_.begin(), name);
        more_values();
    } else {
        report_unknown_instruction(name);
    }
}

void Assembler::instruction(const Operand& name, const std::vector<Form>& forms) {
    if (is_in_data_) {
        diagnostics_.error(name.range, messages::code_in_data);
        operands_.clear();
        enter_text(); // so that it is said only once
        return;
    }
    const auto form = std::ranges::find_if(forms, [&](const Form& each) { return suits(operands_, each.operands); });
    code_.set_place(name.range);
    if (form == forms.end()) {
        report_bad_operands(name, forms);
    } else if (code_.instruction_count() >= most_instructions) {
        diagnostics_.error(name.range, messages::too_much_code, most_instructions);
    } else if (form->basic != nullptr) {
        emit_basic(form->basic->op, form->operands);
    } else {
        expand(*form->pseudo, operands_, code_);
    }
}

void Assembler::emit_basic(Op op, std::string_view form) {
    Instruction instruction{op};
    for (std::size_t index = 0; index < form.size(); ++index) {
        const Operand& operand = operands_[index];
        switch (form[index]) {
        case 'a':
        case 'A': instruction.a = operand.value; break;
        case 'b':
        case 'B': instruction.b = operand.value; break;
        case 'c':
        case 'C':
        case 'k': instruction.c = operand.value; break;
        case 'l': return code_.emit(instruction, Part::Target, operand);
        case 'm': instruction.b = *operand.base; [[fallthrough]];
        default: instruction.value = operand.value;
        }
    }
    code_.emit(instruction);
}

void Assembler::report_unknown_instruction(const Operand& name) {
    const std::string word = lower_case(name.text);
    if (is_double_precision(word)) {
        diagnostics_.error(name.range, messages::unsupported, word, messages::no_doubles.pattern);
    } else if (word == "mfc0" || word == "mtc0" || word == "eret") {
        diagnostics_.error(name.range, messages::unsupported, word, messages::no_kernel.pattern);
    } else {
        std::vector<std::string_view> known = keys_of(forms_);
        std::ranges::sort(known);
        diagnostics_.error(name.range, messages::unknown_instruction, name.text, did_you_mean(word, known));
    }
}

void Assembler::report_unknown_register(const Operand& name) {
    diagnostics_.error(name.range,
                       name.text.starts_with('%') ? messages::unknown_parameter : messages::unknown_register, name.text,
                       did_you_mean(name.text, register_names));
}

void Assembler::report_bad_operands(const Operand& name, const std::vector<Form>& forms) {
    for (const Operand& operand : operands_) {
        // A label may begin with a dollar, but in an instruction that does not fit it is more likely a mistake.
        const bool lacks_dollar = find_register("$" + std::string(operand.text)).has_value();
        if (operand.kind == Operand::Kind::Label &&
            (operand.text.starts_with('$') || operand.text.starts_with('%') || lacks_dollar)) {
            report_unknown_register(operand);
            return;
        }
    }
    const std::string choices = joined(forms, " or ", [](const Form& form) { return describe_form(form.operands); });
    diagnostics_.error(name.range, messages::bad_operands, name.text, choices);
}

std::optional<Program> assemble(const Source& source, Diagnostics& diagnostics) {
    Assembler assembler(diagnostics);
    parse(source, assembler);
    Program program = assembler.finish();
    return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(program));
}

} // namespace quadc::machines::mips
