// The calls that are under way. They are found by watching each instruction as it runs, so the program need not keep a
// frame pointer or follow any convention.
#pragma once

#include "machines/debug/subject.h"
#include "machines/listing.h"

#include <vector>

namespace quadc::machines::debug {

/// One run of a function, from its call to its return.
struct Activation {
    std::size_t instruction = 0;   ///< the next instruction; in a caller, the call that has not yet returned
    std::uint64_t called_at = 0;   ///< the number of the step; no other activation has the same
    std::optional<Address> base{}; ///< the stack pointer at its first instruction that has a source line
};

class CallStack {
public:
    CallStack(Subject& subject, const Listing& listing) : subject_(subject), listing_(listing) { restart(); }

    /// The machine has been reset.
    void restart();

    /// The machine has executed one more instruction. This does nothing if an earlier one was missed.
    void follow_step(const Stop& stop);

    /// False once the machine has taken steps that were not followed.
    bool is_known() const { return steps_ == subject_.machine().steps(); }

    /// The outermost comes first. There is always one.
    const std::vector<Activation>& activations() const { return activations_; }

private:
    void arrive_at(std::size_t instruction);

    Subject& subject_;
    const Listing& listing_;
    std::vector<Activation> activations_;
    std::uint64_t steps_ = 0;
};

} // namespace quadc::machines::debug
