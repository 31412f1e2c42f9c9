// The ways in which each instruction may be written, in MARS's syntax and in SPIM's.
#pragma once

#include "machines/mips/dialect.h"
#include "machines/mips/pseudo.h"

#include <unordered_map>
#include <vector>

namespace quadc::machines::mips {

/// One way to write an instruction: either `basic` or `pseudo` is set.
struct Form {
    std::string_view operands;
    const OpInfo* basic;
    const Pseudo* pseudo;
};

/// By name. The first form that suits the operands is the one to use. An instruction that is known but not supported
/// has no forms.
using Forms = std::unordered_map<std::string_view, std::vector<Form>>;

const Forms& forms_of(Syntax syntax);

/// Whether operands that suit a form are also within SPIM's narrower limits.
bool suits_spim(std::span<const Operand> operands, const Form& form);

bool needs_kernel_mode(std::string_view instruction);

} // namespace quadc::machines::mips
