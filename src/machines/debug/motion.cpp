// The commands that move a program forwards and backwards. Going back keeps no history of states: the machine is
// reset and run again, with the same input, to the step that is wanted. So it reaches any distance in no extra memory.
#include "machines/debug/debugger.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::machines::debug {

std::optional<std::uint64_t> Debugger::read_step_count(Words words) {
    const std::optional<std::int64_t> count = words.empty() ? 1 : parse_decimal(words[0]);
    if (!count) {
        dialogue_.say("Step count?");
        return std::nullopt;
    }
    const auto magnitude = static_cast<std::uint64_t>(*count);
    return *count < 0 ? 0 - magnitude : magnitude;
}

/// Runs at full speed unless something must be looked at after each step.
Debugger::Outcome Debugger::advance(std::uint64_t most, const std::function<bool()>& has_arrived) {
    const bool goes_singly = is_tracing_ || !breakpoints_.empty() || has_arrived;
    const std::uint64_t start = machine_.steps();
    most = std::min(most, most_steps_);
    selected_depth_.reset();
    breakpoints_.read_watched_values();
    Outcome outcome;
    while (outcome.steps < most && outcome.hits.empty()) {
        if (is_tracing_) {
            show_next();
        }
        // The last step is taken alone, to learn which instruction it is.
        const std::uint64_t stride = goes_singly ? 1 : std::max<std::uint64_t>(most - outcome.steps - 1, 1);
        next_listed_instruction_ = subject_.code_space().address_of(machine_.next_instruction());
        outcome.stop = machine_.run(stride, dialogue_);
        outcome.steps = machine_.steps() - start;
        stack_.follow_step(outcome.stop);
        if (outcome.stop.reason != Stop::Reason::Paused) {
            next_listed_instruction_ = subject_.code_space().address_of(outcome.stop.instruction);
            break;
        }
        outcome.hits = breakpoints_.check(machine_.next_instruction());
        if (has_arrived && has_arrived()) {
            break;
        }
    }
    return outcome;
}

void Debugger::report(const Outcome& outcome, bool shows_count) {
    const Stop& stop = outcome.stop;
    if (stop.reason == Stop::Reason::Halted) {
        dialogue_.say(subject_.show_halt(stop));
    }
    if (shows_count) {
        dialogue_.say(fmt::format("Number of instructions executed = {}", outcome.steps));
    }
    if (stop.reason == Stop::Reason::Halted) {
        dialogue_.say("Halted");
    } else if (stop.reason != Stop::Reason::Paused) {
        dialogue_.say(subject_.show_fault(stop));
        if (listing_.source != nullptr || subject_.has_symbolic_code()) {
            show_instruction(stop.instruction);
        }
    } else if (!outcome.hits.empty()) {
        dialogue_.say(outcome.hits);
        show_next();
    } else {
        dialogue_.say(outcome.steps == most_steps_ ? fmt::format("Stopped after {} steps", most_steps_) : "OK");
    }
}

void Debugger::step(Words words) {
    if (const std::optional<std::uint64_t> count = read_step_count(words); count > 0U) {
        report(advance(*count));
    }
}

void Debugger::go(Words /*words*/) {
    report(advance(UINT64_MAX), is_counting_);
}

void Debugger::next_line(Words /*words*/) {
    const int line = listing_.written_line(machine_.next_instruction());
    const auto has_arrived = [&] {
        const int here = listing_.written_line(machine_.next_instruction());
        return here != line && here != 0;
    };
    const Outcome outcome = advance(UINT64_MAX, has_arrived);
    if (outcome.stop.reason == Stop::Reason::Paused && outcome.hits.empty() && has_arrived()) {
        show_next();
    } else {
        report(outcome);
    }
}

void Debugger::restart_silently() {
    machine_.reset();
    stack_.restart();
    dialogue_.rewind();
    dialogue_.set_silent(true);
}

void Debugger::replay(std::uint64_t steps, bool follows_calls) {
    restart_silently();
    while (machine_.steps() < steps) {
        stack_.follow_step(machine_.run(follows_calls ? 1 : steps - machine_.steps(), dialogue_));
    }
    dialogue_.set_silent(false);
}

/// A watchpoint on a local variable needs the call stack at every step.
void Debugger::return_to(std::uint64_t steps) {
    selected_depth_.reset();
    replay(steps, !breakpoints_.empty());
    next_listed_instruction_ = subject_.code_space().address_of(machine_.next_instruction());
    dialogue_.say(steps == 0 ? "Back at the start" : fmt::format("Back at step {}", steps));
    show_next();
}

void Debugger::step_back(Words words) {
    if (const std::optional<std::uint64_t> count = read_step_count(words)) {
        return_to(machine_.steps() - std::min(*count, machine_.steps()));
    }
}

/// Finds the latest earlier step at which `next` would have stopped.
void Debugger::earlier_line(Words /*words*/) {
    const std::uint64_t now = machine_.steps();
    restart_silently();
    std::uint64_t latest = 0;
    int line = listing_.written_line(machine_.next_instruction());
    while (machine_.steps() + 1 < now) {
        machine_.run(1, dialogue_);
        if (const int here = listing_.written_line(machine_.next_instruction()); here != line && here != 0) {
            line = here;
            latest = machine_.steps();
        }
    }
    return_to(latest);
}

/// Finds the latest earlier step at which `go` would have stopped.
void Debugger::go_back(Words /*words*/) {
    const std::uint64_t now = machine_.steps();
    restart_silently();
    breakpoints_.read_watched_values();
    Outcome latest;
    while (!breakpoints_.empty() && machine_.steps() + 1 < now) {
        stack_.follow_step(machine_.run(1, dialogue_));
        if (std::string hits = breakpoints_.check(machine_.next_instruction()); !hits.empty()) {
            latest = {.hits = std::move(hits), .steps = machine_.steps()};
        }
    }
    dialogue_.set_silent(false);
    dialogue_.say(latest.hits);
    return_to(latest.steps);
}

void Debugger::clear(Words /*words*/) {
    machine_.reset();
    stack_.restart();
    selected_depth_.reset();
    dialogue_.forget();
    next_listed_instruction_ = subject_.code_space().start;
    next_listed_data_ = subject_.data_space().start;
}

} // namespace quadc::machines::debug
