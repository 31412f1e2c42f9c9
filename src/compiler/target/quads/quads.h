// The `quads` target: its code is the text of the quadruples, and its machine is the interpreter.
#pragma once

#include "target/target.h"

namespace quadc::target::quads {

constexpr std::string_view name = "quads";

Target describe();

} // namespace quadc::target::quads
