// Alias analysis: whether two accesses, or an access and a call, may touch the same element.
// It rests on one assumption, that an address stays inside the object from which it was derived.
#pragma once

#include "opt/analysis/effects.h"
#include "opt/analysis/flow.h"
#include "opt/analysis/linear.h"

namespace quadc::opt {

/// The element `base[index]`. Two locations may be compared only where their temporaries hold the same values.
struct Location {
    Operand root; ///< see root_of
    Operand base;
    Linear index;
    Type element = Type::I32;

    /// Whether the two lie a constant distance apart.
    bool is_beside(const Location& other) const {
        return base == other.base && element == other.element && index.has_same_terms(other.index);
    }
    bool operator==(const Location& other) const { return index.offset == other.index.offset && is_beside(other); }
};

/// The memory that a piece of code reads, or that it writes. Beyond a fixed size it becomes less precise.
struct Region {
    struct Part {
        Operand root;
        bool is_whole = false;
        std::vector<Location> locations{}; ///< unless it is whole
    };

    bool is_everything = false;
    ObjectSet globals{};
    std::vector<Part> parts{};

    bool is_empty() const { return !is_everything && parts.empty() && globals.none(); }
    void add(const Location& location);
    void add_whole(Operand root);

private:
    Part* part_for(Operand root);
};

class Aliases {
public:
    Aliases(const Module& module, const IdVector<FunctionId, Summary>& summaries, FunctionId function,
            const Definitions& definitions)
        : module_(module), summaries_(summaries), function_(module.functions[function]),
          targets_(summaries[function].targets), definitions_(definitions) {}

    /// Where a Load or a Store goes, or where an Address points.
    Location locate(const Quad& access) const;

    /// Adds to the region what a call reads, or what any quadruple writes.
    void add_reads(Region& region, const Quad& call) const { add(region, call, summary_of(call).reads); }
    void add_writes(Region& region, const Quad& quad) const;
    Region writes_of(const Loop& loop) const;

    bool may_share_object(Operand root, Operand other_root) const;
    bool may_be_among(const ObjectSet& globals, Operand root) const;
    bool may_alias(const Location& first, const Location& second) const;
    bool may_touch(const Region& region, const Location& location) const;
    bool may_overlap(const Region& first, const Region& second) const;

    /// Whether the quadruple is an access or a call that may reach one of this function's local objects.
    bool may_use_frame(const Quad& quad) const;

    /// Whether the location surely lies inside an object, so that `base[index]` may be read at any time.
    bool is_inside_object(const Location& location) const;

    /// Whether a load cannot trap, even where the program would not run it. In `p = &a[x]; p[1 - x]` the indices
    /// add up to 1 in 32 bits, but a wider address may be far from the array, so the base must be the object itself.
    bool never_traps(const Quad& load) const { return !load.arg1.is_temp() && is_inside_object(locate(load)); }
    bool is_constant(Operand root) const { return root.is_global() && module_.globals[root.global()].is_constant; }

private:
    const Summary& summary_of(const Quad& call) const { return summaries_[call.arg1.function()]; }
    const ObjectSet& targets_of(Operand parameter) const { return targets_[definitions_.parameter_index(parameter)]; }
    void add(Region& region, const Quad& call, const Footprint& footprint) const;

    const Module& module_;
    const IdVector<FunctionId, Summary>& summaries_;
    const Function& function_;
    const std::vector<ObjectSet>& targets_;
    const Definitions& definitions_;
};

} // namespace quadc::opt
