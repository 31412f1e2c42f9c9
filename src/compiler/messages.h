// What the compiler says about a program that would be valid in another language.
#pragma once

#include "support/diagnostics.h"

namespace quadc::compiler::messages {

inline constexpr Message other_language{"this file parses as {0}; if that is its language, add --lang {0}"};

} // namespace quadc::compiler::messages
