// The values of numbers, registers, characters and strings, as MARS and SPIM read them.
#pragma once

#include "machines/mips/instruction.h"

#include <optional>
#include <string>
#include <string_view>

namespace quadc::machines::mips {

/// A decimal, hexadecimal or octal numeral with or without a sign. MARS takes it if Java does, or if it has eight
/// hexadecimal digits, and it takes any other unsigned decimal modulo 2^32.
std::optional<Word> integer_value(std::string_view numeral);

/// A decimal or hexadecimal numeral, which SPIM reads as a long and cuts to 32 bits.
Word spim_integer_value(std::string_view numeral);

/// MARS reads the number in a name such as "$8" or "$f2" as it reads any integer.
std::optional<Register> register_numbered(std::string_view numeral);

// In the next three functions, the literal includes its quotes.

Word character_value(std::string_view literal);

/// The string in UTF-8. With `narrows`, it is the low byte of each UTF-16 code unit instead, as on MARS.
std::string string_value(std::string_view literal, bool narrows);

/// Gives nothing if an escape is malformed.
std::optional<std::string> spim_string_value(std::string_view literal);

/// The low byte of each UTF-16 code unit of the text.
std::string narrowed(std::string_view text);

} // namespace quadc::machines::mips
