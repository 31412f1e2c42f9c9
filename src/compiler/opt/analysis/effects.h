// Side-effect (mod/ref) analysis: what each function may do, together with all that it calls, and which objects each of
// its array parameters may point to. The functions must be in SSA form.
//
// Input, output, a timer call and not returning are observable, and keep their order. An operation that may trap never
// runs before one of those that it followed, but it may be deleted if its value is unused. No work moves across a timer
// call.
#pragma once

#include "opt/analysis/definitions.h"

#include <bitset>

namespace quadc::opt {

/// A set of objects in a fixed space. In a large program several share a bit, which loses only precision.
using ObjectSet = std::bitset<256>;

constexpr std::size_t bits_for_globals = 192;

constexpr std::size_t bit_of(GlobalId global) {
    return global.index() % bits_for_globals;
}

constexpr std::uint64_t parameter_bit(std::size_t index) {
    return std::uint64_t{1} << index % 64;
}

/// What a pointer is derived from: a Global, a Local, a parameter, or no operand if that is not known.
Operand root_of(Operand pointer, const Function& function, const Definitions& definitions);

/// Memory as a function's callers see it. Its own frame is left out.
struct Footprint {
    ObjectSet globals{};
    std::uint64_t parameters = 0; ///< those through which it goes
    bool is_everything = false;

    bool is_empty() const { return !is_everything && parameters == 0 && globals.none(); }
    bool operator==(const Footprint&) const = default;
};

struct Summary {
    Footprint reads{};
    Footprint writes{};
    bool does_io = false;        ///< input, output or a timer call
    bool uses_timers = false;    ///< it may start or stop a timer
    bool may_not_return = false; ///< it has a loop or a recursion that calls/returning.h has not proved to end
    bool may_divide_by_zero = false;
    bool compares_addresses = false;  ///< or subtracts them, or turns one into an integer
    std::vector<ObjectSet> targets{}; ///< for each parameter; empty if none is a pointer

    /// Whether a user can tell that a call was made. Such calls keep their order, and no trap moves ahead of one.
    bool is_observable() const { return does_io || may_not_return; }

    /// Whether a call that has returned may have done more than compute its value.
    bool changes_state() const { return does_io || !writes.is_empty(); }

    /// If not, a call whose value is unused may be deleted.
    bool has_side_effects() const { return changes_state() || may_not_return; }

    /// Whether a call with the same arguments as one that has returned will return the same value, and do no more.
    bool is_pure() const { return !changes_state() && reads.is_empty(); }
};

IdVector<FunctionId, Summary> summarise_effects(const Module& module, const CallGraph& graph);

} // namespace quadc::opt
