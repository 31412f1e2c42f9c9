// The course's optional requirements. A group of students is assigned one in each lab, and must refuse the others.
#pragma once

#include "lang/dialect.h"

#include <optional>
#include <string_view>

namespace quadc::courses::nju {

enum class Requirement : std::uint8_t {
    Bases,        ///< 1.1: octal and hexadecimal integers
    Exponents,    ///< 1.2: floats with an exponent
    Comments,     ///< 1.3
    Declarations, ///< 2.1: declarations of functions
    Scopes,       ///< 2.2: nested scopes
    Structural,   ///< 2.3: structural equivalence of structs
    Structs,      ///< 3.1: struct variables and parameters
    Arrays,       ///< 3.2: arrays of several dimensions, and array parameters
};

/// The requirements that are turned off.
using Without = lang::Set<Requirement>;

/// The requirement that has a number such as "2.1".
std::optional<Requirement> requirement_numbered(std::string_view number);

/// Reads a list such as "1.1,2.3". Throws UsageError if the course has no such number.
Without read_without(std::string_view list);

/// The settings of C-- without those requirements, as far as settings can express them.
lang::Dialect dialect_without(Without without);

} // namespace quadc::courses::nju
