// How an instruction of a simulated program says that it cannot be executed.
#pragma once

#include <string>

namespace quadc::machines {

/// Thrown by the instruction, and caught by Machine::run.
struct Fault {
    std::string message;
    bool breaks_convention = false;
};

} // namespace quadc::machines
