// When a program crashes, qemu reports only the signal. quadc's own simulator can run the program again and find the
// place.
#pragma once

#include "machines/simulate.h"
#include "support/process.h"

namespace quadc::machines {

/// Whether the program's own instruction raised the signal that ended it, and not something outside.
bool is_crash(const ProcessResult& result);

/// An upper bound on the instructions that qemu can execute in so many seconds.
std::uint64_t steps_for_qemu_time(double seconds);

/// The faulting instruction, its line and the call stack, ready to print. `seconds` is how long the run under qemu
/// took. If the simulator does not reach a fault, this says so.
std::string explain_crash(MachineKind kind, const Source& code, std::string input, SimulateOptions options,
                          double seconds);

} // namespace quadc::machines
