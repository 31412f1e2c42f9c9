// Pseudo-instructions. Each expands to exactly the same basic instructions as in MARS or SPIM, because a course counts
// those.
#pragma once

#include "machines/mips/object_code.h"

#include <span>

namespace quadc::machines::mips {

struct Expansion;

struct Pseudo {
    std::string_view spelling;
    std::string_view operands; ///< as in instructions.def and operand.h
    void (*expander)(const Expansion& expansion);
    Op op = Op::Nop; ///< this and `other` tell apart the members of a family that share an expander
    Op other = Op::Nop;
};

/// The assembler tries the basic instruction first, and then these rows in order.
std::span<const Pseudo> pseudo_table();
std::span<const Pseudo> spim_pseudo_table();

void expand(const Pseudo& pseudo, std::span<const Operand> operands, ObjectCode& code);

} // namespace quadc::machines::mips
