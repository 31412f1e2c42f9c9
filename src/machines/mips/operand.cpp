// Reads literals as MARS does, and matches operands against the forms that an instruction has.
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
    case 'h': return kind == Kind::Integer && operand.value < 32;
    case 'k': return kind == Kind::Integer && operand.value < 8;
    case 'w': return kind == Kind::Integer;
    case 'x': return kind == Kind::Integer || kind == Kind::Register;
    case 'l': return kind == Kind::Label && operand.value == 0;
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
    case 'w': return "integer";
    case 'x': return "register or integer";
    case 'l': return "label";
    case 'm': return "offset(register)";
    case 'M': return "address";
    default: return "register";
    }
}

/// The character that a backslash and `letter` stand for. Before any other letter the backslash is just dropped.
char escaped(char letter) {
    switch (letter) {
    case 'n': return '\n';
    case 't': return '\t';
    case 'r': return '\r';
    case 'b': return '\b';
    case 'f': return '\f';
    case '0': return '\0';
    default: return letter;
    }
}

} // namespace

Operand Operand::plus(const Operand& addend) const {
    Operand sum = *this;
    sum.value = addend.value;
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

std::optional<Word> integer_value(std::string_view numeral) {
    const bool is_negative = numeral.starts_with('-');
    numeral.remove_prefix(is_negative ? 1 : 0);
    int radix = 10;
    if (numeral.starts_with("0x") || numeral.starts_with("0X")) {
        numeral.remove_prefix(2);
        radix = 16;
    } else if (numeral.starts_with('0') && numeral.find_first_of("89") == std::string_view::npos) {
        radix = 8;
    }
    const std::optional<Word> value = number_in<Word>(numeral, radix);
    return value && is_negative ? 0 - *value : value;
}

Word character_value(std::string_view literal) {
    const std::string_view inside = literal.substr(1, literal.size() - 2);
    if (inside.size() > 2) {
        return *integer_value("0" + std::string(inside.substr(1)));
    }
    return static_cast<unsigned char>(string_value(literal).front());
}

std::string string_value(std::string_view literal) {
    std::string bytes;
    for (std::size_t index = 1; index + 1 < literal.size(); ++index) {
        bytes += literal[index] == '\\' ? escaped(literal[++index]) : literal[index];
    }
    return bytes;
}

} // namespace quadc::machines::mips
