// Reads literals as the GNU assembler does.
#include "machines/riscv/operand.h"

#include "support/text.h"

#include <charconv>

namespace quadc::machines::riscv {
namespace {

/// Takes what follows a backslash from the front of `rest`, and gives the byte that it stands for.
char take_escape(std::string_view& rest) {
    const bool is_hexadecimal = rest.front() == 'x';
    const std::string_view digits = is_hexadecimal ? rest.substr(1) : rest.substr(0, 3);
    std::uint64_t code = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, is_hexadecimal ? 16 : 8).ptr;
    if (end != digits.data()) {
        rest.remove_prefix(end - rest.data());
        return static_cast<char>(code);
    }
    const char letter = rest.front();
    rest.remove_prefix(1);
    const std::size_t index = std::string_view("ntrbfv").find(letter);
    return index != std::string_view::npos ? "\n\t\r\b\f\v"[index] : letter;
}

} // namespace

std::string_view Operand::name() const {
    if (!is_plain() || is_parenthesised || kind == Kind::Expression) {
        return {};
    }
    return kind == Kind::String ? text.substr(1, text.size() - 2) : text;
}

std::optional<std::uint64_t> integer_value(std::string_view numeral) {
    const std::string prefix = lower_case(numeral.substr(0, 2));
    if (prefix == "0x" || prefix == "0b") {
        return number_in<std::uint64_t>(numeral.substr(2), prefix == "0x" ? 16 : 2);
    }
    return number_in<std::uint64_t>(numeral, numeral.starts_with('0') ? 8 : 10);
}

std::string string_value(std::string_view literal) {
    std::string bytes;
    for (std::string_view rest = literal.substr(1, literal.size() - 2); !rest.empty();) {
        const char byte = rest.front();
        rest.remove_prefix(1);
        bytes += byte == '\\' ? take_escape(rest) : byte;
    }
    return bytes;
}

} // namespace quadc::machines::riscv
