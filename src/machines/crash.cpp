// The second run checks addresses to the byte, because its data does not lie in the same pages as under qemu.
#include "machines/crash.h"

#include <csignal>

namespace quadc::machines {

bool is_crash(const ProcessResult& result) {
    const int number = result.status - 128;
    return result.ending == Ending::Signalled &&
           (number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGTRAP);
}

std::uint64_t steps_for_qemu_time(double seconds) {
    constexpr double most_per_second = 1e10;
    return static_cast<std::uint64_t>((seconds + 0.01) * most_per_second);
}

std::string explain_crash(MachineKind kind, const Source& code, std::string input, SimulateOptions options,
                          double seconds) {
    constexpr std::uint64_t most_output_bytes = std::uint64_t{256} << 20;
    options.max_steps = steps_for_qemu_time(seconds);
    options.max_output = most_output_bytes;
    options.check_convention = false;
    options.checks_bounds_exactly = true;
    const Simulation again = run_quietly(kind, code, std::move(input), options);
    switch (again.ending) {
    case Simulation::Ending::Faulted: return again.errors;
    case Simulation::Ending::NotLoaded:
        return "quadc's simulator cannot load the code to find the place:\n" + again.errors;
    default: return "On quadc's simulator the program does not crash. It may read memory that it has not written.\n";
    }
}

} // namespace quadc::machines
