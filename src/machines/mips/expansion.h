// One pseudo-instruction while it is being expanded, with the steps that many expansions share.
#pragma once

#include "machines/mips/messages.h"
#include "machines/mips/pseudo.h"

namespace quadc::machines::mips {

struct Expansion {
    ObjectCode& code;
    Op op;
    Op other;
    Register a;          ///< the first operand
    Register b;          ///< the second of three operands, and otherwise the first again
    const Operand& last; ///< the last operand
    const Operand& second;

    void emit(Op basic, Register to, Register left, Register right) const { code.emit({basic, to, left, right}); }
    void emit_with(Op basic, Register to, Register left, Word value) const { code.emit({basic, to, left, 0, value}); }

    /// The second register of a pair.
    Register register_after(Register first) const {
        if (first + 1U == register_names.size()) {
            code.diagnostics().error(second.range, messages::no_next_register);
        }
        return (first + 1) % register_names.size();
    }

    /// For mult and div, which write HI and LO.
    void emit_pair(Op basic, Register left, Register right) const { emit(basic, 0, left, right); }

    /// Branches to the last operand.
    void branch(Op basic, Register left, Register right) const {
        code.emit({basic, 0, left, right}, Part::Target, last);
    }

    /// Stops the program unless the branch is taken.
    void require(Op basic, Register left, Register right) const {
        code.emit({basic, 0, left, right, static_cast<Word>(code.instruction_count() + 2)});
        code.emit({Op::Break});
    }

    /// Loads a constant or an address in two instructions, even if one would do.
    Register load_wide(const Operand& whole, Register to = reg::at) const {
        code.emit({Op::Lui, reg::at}, Part::High, whole);
        code.emit({Op::Ori, to, reg::at}, Part::Low, whole);
        return to;
    }

    /// Loads a constant in one instruction if either half of it is zero.
    Register load_as_spim(Register to, Word value) const {
        if (value <= 0xffff) {
            emit_with(Op::Ori, to, reg::zero, value);
        } else if ((value & 0xffff) == 0) {
            emit_with(Op::Lui, to, reg::zero, value >> 16);
        } else {
            load_wide({.kind = Operand::Kind::Integer, .value = value}, to);
        }
        return to;
    }

    /// The operand if it is a register; otherwise $at, loaded with it. For the constant 0, SPIM uses $zero.
    Register in_register(const Operand& operand) const {
        if (operand.kind == Operand::Kind::Register) {
            return operand.value;
        }
        if (code.dialect().is_spim()) {
            return operand.value == 0 ? reg::zero : load_as_spim(reg::at, operand.value);
        }
        if (!operand.fits_signed_half()) {
            return load_wide(operand);
        }
        emit_with(Op::Addi, reg::at, reg::zero, operand.value);
        return reg::at;
    }
};

/// The expanders of pseudo-instructions that take an address, in addressing.cpp.
namespace expanders {
void load_address(const Expansion& e);
void access(const Expansion& e);
void access_unaligned_word(const Expansion& e);
void load_unaligned_half(const Expansion& e);
void store_unaligned_half(const Expansion& e);
void access_pair(const Expansion& e);
} // namespace expanders

} // namespace quadc::machines::mips
