// The limits past which quadc refuses a program. Below them, time and memory follow the program's size.
#pragma once

#include <cstddef>
#include <cstdint>

namespace quadc::limits {

constexpr std::size_t source_bytes = std::size_t{64} << 20;
constexpr std::int64_t object_bytes = std::int64_t{2} << 30;

/// How deep a program may nest. Chains of operators and of `else if` are lists, and do not count.
constexpr int nesting = 5000;

/// The stack on which quadc runs: enough for any tree walk to recurse `nesting` levels deep.
constexpr std::size_t stack_bytes = std::size_t{256} << 20;

/// Printers stop indenting at this depth, so that their output stays proportional to their input.
constexpr int indentation = 60;

/// The errors shown for one file.
constexpr std::size_t errors_shown = 50;

} // namespace quadc::limits
