// Side-effect analysis: what each function may read and write, with all that it calls, and which objects each of its
// array parameters may stand for. The functions must be in SSA form.
#pragma once

#include "opt/analysis/call_graph.h"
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
    bool does_io = false;
    std::vector<ObjectSet> targets{}; ///< for each parameter; empty if none is a pointer

    /// If not, a call whose value is unused may go.
    bool has_side_effects() const { return does_io || !writes.is_empty(); }

    /// Whether its value depends on its arguments alone, and it does nothing else.
    bool is_pure() const { return !has_side_effects() && reads.is_empty(); }
};

IdVector<FunctionId, Summary> summarise_effects(const Module& module, const CallGraph& graph);

} // namespace quadc::opt
