// Runs quadruples, in or out of SSA form. This is their definition: every target must give the same results.
// Addresses are 32 bits and count bytes, and no object lies at 0.
#pragma once

#include "ir/module.h"
#include "support/console.h"

#include <functional>

namespace quadc::ir {

/// Why a program had to be stopped, and where.
struct Fault {
    std::string text;
    Offset position = no_offset;
    bool lacks_input = false; ///< the program read something that its input does not have
};

struct Execution {
    int status = 0;          ///< main's value modulo 256
    std::uint64_t steps = 0; ///< quadruples executed
    std::optional<Fault> fault{};
    std::string timer_report{};                              ///< for standard error; empty unless a timer ran
    std::vector<std::pair<Offset, std::uint64_t>> profile{}; ///< the steps spent at each position, if asked for
};

/// Stands in for the external functions that are no routines, and gives them no value. It may throw a Fault.
using ExternalHandler = std::function<void(FunctionId, std::span<const std::uint32_t> arguments)>;

struct InterpreterOptions {
    std::uint64_t max_steps = UINT64_MAX;
    bool profile = false;
    std::uint64_t max_output = UINT64_MAX; ///< the bytes that a console may keep
    ExternalHandler on_external{};
    bool checks_input = false; ///< whether it is a fault to read a number that the input does not have
    bool checks_signs = false; ///< whether it is a fault to read a + before a number, or to print the least integer
};

/// Runs `main`, and flushes the console. No program can crash the interpreter.
Execution interpret(const Module& module, Console& console, const InterpreterOptions& options = {});

} // namespace quadc::ir
