// What the fuzzers of the simulators do with a program that loads.
#pragma once

#include "fuzz.h"
#include "machines/machine.h"

namespace quadc::fuzz {

/// Runs it for a while, twice: a machine must do the same again after `reset`.
inline void exercise(machines::Machine& machine) {
    const auto run = [&] {
        Console console(program_input);
        machines::ConsoleTerminal terminal(console);
        const machines::Stop stop = machine.run(most_steps, terminal);
        return console.output() + stop.message + machine.describe(stop.instruction) + std::to_string(machine.steps());
    };
    const std::string first = run();
    machine.accounts();
    machine.reset();
    expect(run() == first, "a second run gives the same result");
}

} // namespace quadc::fuzz
