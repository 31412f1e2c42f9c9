// Matches operands against the forms that an instruction has.
#include "machines/mips/operand.h"

#include "support/text.h"

#include <algorithm>

namespace quadc::machines::mips {
namespace {

bool suits_letter(const Operand& operand, char letter) {
    using Kind = Operand::Kind;
    if (operand.repeats || (operand.base && letter != 'm' && letter != 'M')) {
        return false;
    }
    const Kind kind = operand.kind;
    switch (letter) {
    case 'A':
    case 'B':
    case 'C': return kind == Kind::FloatRegister;
    case 'i': return operand.fits_signed_half();
    case 'u': return operand.fits_unsigned_half();
    case 'h':
    case 'k': return kind == Kind::Integer && operand.value < 32;
    case 'r': return kind == Kind::Real;
    case 's': return kind == Kind::String;
    case 'w': return kind == Kind::Integer;
    case 'x': return kind == Kind::Integer || kind == Kind::Register;
    case 'l': return kind == Kind::Label && !operand.has_addend;
    case 'm': return operand.base && operand.fits_signed_half();
    case 'M': return kind == Kind::Integer || kind == Kind::Label || kind == Kind::BaseAlone;
    default: return kind == Kind::Register;
    }
}

std::string_view describe_letter(char letter) {
    switch (letter) {
    case 'A':
    case 'B':
    case 'C': return "float register";
    case 'i': return "-32768..32767";
    case 'u': return "0..65535";
    case 'h': return "0..31";
    case 'k': return "0..7";
    case 'r': return "real number";
    case 's': return "string";
    case 'w': return "integer";
    case 'x': return "register or integer";
    case 'l': return "label";
    case 'm': return "offset(register)";
    case 'M': return "address";
    default: return "register";
    }
}

} // namespace

Operand Operand::negated() const {
    Operand opposite = *this;
    opposite.text = {};
    opposite.value = 0 - value;
    opposite.real = -real;
    return opposite;
}

Operand Operand::plus(const Operand& addend) const {
    Operand sum = *this;
    sum.value = addend.value;
    sum.has_addend = true;
    return sum;
}

Operand Operand::repeated(const Operand& count) const {
    Operand run = *this;
    run.repeats = count.value;
    return run;
}

bool suits(std::span<const Operand> operands, std::string_view form) {
    return std::ranges::equal(operands, form, suits_letter);
}

std::string describe_form(std::string_view form) {
    return form.empty() ? "no operands" : "(" + joined(form, ", ", describe_letter) + ")";
}

} // namespace quadc::machines::mips
