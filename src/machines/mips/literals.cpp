// Reads literals exactly as each simulator does.
#include "machines/mips/literals.h"

#include "support/text.h"

#include <cstdlib>

namespace quadc::machines::mips {
namespace {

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

/// Java's Integer.decode.
std::optional<Word> decoded(std::string_view numeral) {
    const bool is_negative = numeral.starts_with('-');
    numeral.remove_prefix(is_negative || numeral.starts_with('+') ? 1 : 0);
    const bool is_hexadecimal = numeral.starts_with("0x") || numeral.starts_with("0X");
    const std::optional<Word> magnitude = is_hexadecimal ? number_in<Word>(numeral.substr(2), 16)
                                                         : number_in<Word>(numeral, numeral.starts_with('0') ? 8 : 10);
    if (!magnitude || *magnitude > Word{INT32_MAX} + (is_negative ? 1 : 0)) {
        return std::nullopt;
    }
    return is_negative ? 0 - *magnitude : *magnitude;
}

} // namespace

std::optional<Word> integer_value(std::string_view numeral) {
    constexpr std::size_t full_hexadecimal_length = 10;
    if (const std::optional<Word> value = decoded(numeral)) {
        return value;
    }
    if (numeral.starts_with("0x") || numeral.starts_with("0X")) {
        return numeral.size() == full_hexadecimal_length ? number_in<Word>(numeral.substr(2), 16) : std::nullopt;
    }
    Word value = 0;
    for (const char digit : numeral) {
        if (!is_digit(digit)) {
            return std::nullopt;
        }
        value = 10 * value + (digit - '0');
    }
    return value;
}

Word spim_integer_value(std::string_view numeral) {
    const std::string text(numeral);
    const bool is_hexadecimal = text.find('x') != std::string::npos;
    return static_cast<Word>(is_hexadecimal ? std::strtoull(text.c_str(), nullptr, 16)
                                            : std::strtoll(text.c_str(), nullptr, 10));
}

std::optional<Register> register_numbered(std::string_view numeral) {
    const std::optional<Word> number = integer_value(numeral);
    return number && *number < register_names.size() ? std::optional<Register>(*number) : std::nullopt;
}

Word character_value(std::string_view literal) {
    const std::string_view inside = literal.substr(1, literal.size() - 2);
    if (!inside.starts_with('\\')) {
        const std::optional<CodePoint> character = first_code_point(inside);
        return character ? character->value : static_cast<unsigned char>(inside[0]);
    }
    return inside.size() > 2 ? *number_in<Word>(inside.substr(1), 8) : escaped(inside[1]);
}

std::string narrowed(std::string_view text) {
    constexpr char32_t first_surrogate_pair = 0x10000;
    constexpr CodePoint replacement{0xfffd, 1};
    std::string bytes;
    while (!text.empty()) {
        const CodePoint character = first_code_point(text).value_or(replacement);
        if (character.value >= first_surrogate_pair) {
            bytes += static_cast<char>((character.value - first_surrogate_pair) >> 10);
        }
        bytes += static_cast<char>(character.value);
        text.remove_prefix(character.length);
    }
    return bytes;
}

/// MARS drops the last character without looking whether it is a quote.
std::string string_value(std::string_view literal, bool narrows) {
    std::size_t last = literal.size() - 1;
    while (last > 0 && !starts_character(literal[last])) {
        --last;
    }
    std::string bytes;
    for (std::size_t index = 1; index < last; ++index) {
        bytes += literal[index] == '\\' ? escaped(literal[++index]) : literal[index];
    }
    return narrows ? narrowed(bytes) : bytes;
}

/// SPIM keeps the backslash of an unknown escape, ignores the first of three octal digits, and stops at a zero byte.
std::optional<std::string> spim_string_value(std::string_view literal) {
    const std::string_view inside = literal.substr(1, literal.size() - 2);
    std::string bytes;
    for (std::size_t index = 0; index < inside.size(); ++index) {
        const char letter = inside[index] == '\\' ? literal[index + 2] : ' ';
        if (letter == 'n' || letter == 't' || letter == '"') {
            bytes += escaped(letter);
            ++index;
        } else if (letter == 'X' || (letter >= '0' && letter <= '3')) {
            const std::string_view digits = inside.substr(index + 2, 2);
            const std::optional<std::uint8_t> byte = number_in<std::uint8_t>(digits, letter == 'X' ? 16 : 8);
            if (!byte || digits.size() < 2 || digits.find_first_of("abcdef") != std::string_view::npos) {
                return std::nullopt;
            }
            bytes += static_cast<char>(*byte);
            index += 3;
        } else {
            bytes += inside[index];
        }
    }
    return bytes.substr(0, bytes.find('\0'));
}

} // namespace quadc::machines::mips
