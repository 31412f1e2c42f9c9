// Runs one call on the interpreter at compile time. It gives a value only if every run of the program, on every target,
// would give the same one.
#pragma once

#include "ir/module.h"

namespace quadc::ir {

/// The value of a call whose arguments are numbers or globals; a void function gives 0. Gives nothing if the call would
/// trap, call an external function, use a global that is not constant, leave an array, or depend on the numeric value
/// of an address. The work is subtracted from `steps_left`, and the attempt ends if that becomes negative.
std::optional<Operand> evaluate_call(const Module& module, FunctionId callee, std::span<const Operand> arguments,
                                     std::int64_t& steps_left);

} // namespace quadc::ir
