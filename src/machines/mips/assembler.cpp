// Chooses for each instruction the first form that its operands suit, and says what is wrong if there is none.
#include "machines/mips/assembler.h"

#include "machines/mips/messages.h"
#include "support/text.h"

#include <algorithm>

namespace quadc::machines::mips {
namespace {

std::optional<Program> assemble_as(const Source& source, Dialect dialect, Diagnostics& diagnostics) {
    Assembler assembler(dialect, diagnostics);
    parse(source, assembler);
    Program program = assembler.finish();
    return diagnostics.has_errors() ? std::nullopt : std::optional(std::move(program));
}

} // namespace

Assembler::Assembler(Dialect dialect, Diagnostics& diagnostics)
    : dialect_(dialect), diagnostics_(diagnostics), forms_(forms_of(dialect.syntax)), code_(dialect, diagnostics),
      open_list_(dialect.is_spim() ? nullptr : find_directive(".word")) {
    if (dialect.system == MipsSystem::Spim) {
        add_start_up_code();
    }
}

/// SPIM calls main(argc, argv, envp) from the start of the text segment, and exits when it returns.
void Assembler::add_start_up_code() {
    constexpr Word exit_service = 10;
    code_.define_in_code({.text = "__start"});
    code_.emit({Op::Lw, reg::a0, reg::sp});
    code_.emit({Op::Addiu, reg::a1, reg::sp, 0, 4});
    code_.emit({Op::Addiu, reg::a2, reg::a1, 0, 4});
    code_.emit({Op::Sll, reg::v0, reg::a0, 0, 2});
    code_.emit({Op::Addu, reg::a2, reg::a2, reg::v0});
    code_.emit({Op::Jal}, Part::Target, {.text = "main"});
    code_.emit({Op::Nop});
    code_.emit({Op::Ori, reg::v0, reg::zero, 0, exit_service});
    code_.emit({Op::Syscall});
}

/// MARS ignores the case of an instruction's name, and SPIM does not.
const std::vector<Form>* Assembler::find_forms(std::string_view name) const {
    const auto found = dialect_.is_spim() ? forms_.find(name) : forms_.find(lower_case(name));
    return found != forms_.end() ? &found->second : nullptr;
}

void Assembler::label(const Operand& name) {
    follows_label_ = true;
    if (is_in_data_) {
        code_.define_in_data(name);
    } else {
        code_.define_in_code(name, is_instruction(name.text));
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
    if (const std::vector<Form>* forms = find_forms(name.text)) {
        instruction(name, *forms);
    } else if (name.text.starts_with('.')) {
        directive(name);
    } else if (is_in_data_ && open_list_ != nullptr) {
        operands_.insert(operands_.begin(), name);
        more_values();
    } else {
        report_unknown_instruction(name);
    }
    follows_label_ = false;
    if (dialect_.is_spim()) {
        code_.pin_labels();
    }
}

void Assembler::instruction(const Operand& name, const std::vector<Form>& forms) {
    if (is_in_data_) {
        diagnostics_.error(name.range, messages::code_in_data);
        is_in_data_ = false; // so that the error is reported only once
        return;
    }
    const auto form = std::ranges::find_if(forms, [&](const Form& each) { return suits(operands_, each.operands); });
    if (forms.empty()) {
        const Message& reason = needs_kernel_mode(lower_case(name.text)) ? messages::no_kernel : messages::only_common;
        diagnostics_.error(name.range, messages::unsupported, name.text, reason.pattern);
    } else if (form == forms.end()) {
        report_bad_operands(name, forms);
    } else if (dialect_.is_spim() && !suits_spim(operands_, *form)) {
        diagnostics_.error(name.range, messages::spim_number, name.text);
    } else if (!code_.begin_instruction(name.range)) {
        return;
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
    const Syntax other = dialect_.is_spim() ? Syntax::Mars : Syntax::Spim;
    if (dialect_.is_strict() && forms_of(other).contains(word) && !forms_.contains(word)) {
        diagnostics_.error(name.range, messages::other_instruction, name_of(dialect_.system), name.text);
    } else if (const auto found = forms_of(other).find(word); found != forms_of(other).end() && found->second.empty()) {
        diagnostics_.error(name.range, messages::unsupported, name.text, messages::only_common.pattern);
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

std::optional<Program> assemble(const Source& source, MipsSystem system, Diagnostics& diagnostics) {
    const auto wide = std::ranges::find_if(source.text(), [](unsigned char byte) { return byte > INT8_MAX; });
    if (system == MipsSystem::Spim && wide != source.text().end()) {
        diagnostics.error(point_at(static_cast<Offset>(wide - source.text().begin())), messages::beyond_ascii);
        return std::nullopt;
    }
    std::optional<Program> program =
        assemble_as(source, {system, system == MipsSystem::Spim ? Syntax::Spim : Syntax::Mars}, diagnostics);
    if (!program && system == MipsSystem::Either) {
        Diagnostics as_spim;
        program = assemble_as(source, {system, Syntax::Spim}, as_spim);
        if (program) {
            diagnostics = std::move(as_spim);
        }
    }
    return program;
}

} // namespace quadc::machines::mips
