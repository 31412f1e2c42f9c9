// Keeps a shadow stack: a call pushes an activation, and a jump to just after that call pops it.
#include "machines/debug/call_stack.h"

namespace quadc::machines::debug {
namespace {

/// A program may use a call as a plain jump, and never return. Past this depth the older half is forgotten.
constexpr std::size_t most_activations = 1 << 22;

} // namespace

void CallStack::restart() {
    activations_ = {Activation()};
    steps_ = 0;
    arrive_at(subject_.machine().next_instruction());
}

void CallStack::follow_step(const Stop& stop) {
    const Machine& machine = subject_.machine();
    if (steps_ + 1 != machine.steps()) {
        return;
    }
    ++steps_;
    if (stop.reason != Stop::Reason::Paused) {
        activations_.back().instruction = stop.instruction;
        return;
    }
    const std::size_t executed = activations_.back().instruction;
    const std::size_t next = machine.next_instruction();
    const Transfer transfer = subject_.transfer(executed);
    if (transfer == Transfer::Call && next != executed + 1) {
        if (activations_.size() == most_activations) {
            activations_.erase(activations_.begin(), activations_.begin() + most_activations / 2);
        }
        activations_.push_back({.called_at = steps_});
    } else if (transfer == Transfer::Return && activations_.size() > 1 &&
               next == activations_[activations_.size() - 2].instruction + 1) {
        activations_.pop_back();
    }
    arrive_at(next);
}

void CallStack::arrive_at(std::size_t instruction) {
    Activation& current = activations_.back();
    current.instruction = instruction;
    if (!current.base && listing_.source_position(instruction) != no_offset) {
        current.base = subject_.stack_pointer();
    }
}

} // namespace quadc::machines::debug
