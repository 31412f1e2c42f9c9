// The kinds of instruction and of operand in irsim's three-address code.
#pragma once

#include <cstdint>

namespace quadc::courses::nju::irsim {

/// A Copy whose result is a Dereference is a store.
enum class Kind : std::uint8_t { Function, Label, Dec, Copy, Compute, Goto, If, Arg, Call, Param, Return, Read, Write };

enum class Mode : std::uint8_t {
    None,
    Constant,    ///< #5
    Variable,    ///< x
    Address,     ///< &x
    Dereference, ///< *x, the word that x points to
};

constexpr std::int64_t word_bytes = 4;

/// The total size of all frames is limited to this.
constexpr std::int64_t memory_bytes = std::int64_t{1} << 20;

} // namespace quadc::courses::nju::irsim
