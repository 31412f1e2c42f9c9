// Finds the calls in C and C++ code that need a definition before their effect on a scanner is known.
#pragma once

#include "lab/common/c_code.h"

namespace quadc::lab::grammar {

/// True for a word such as `if` or `sizeof`, which parentheses may follow although it is no function.
bool is_c_keyword(std::string_view word);

/// The name of the function or class that the word at this place calls. It is empty if the word calls nothing, or
/// calls a function of the standard library, Flex or Bison that cannot change the scan.
std::string_view callee_at(const Words& words, std::size_t at);

} // namespace quadc::lab::grammar
