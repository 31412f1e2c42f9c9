// The conflicts that precedence left in Bison's tables, gathered by the rules that cause them.
#pragma once

#include "lab/analysis/examples.h"

namespace quadc::lab::grammar {

/// One for each conflict that Bison counts.
std::vector<Conflict> find_conflicts(const Grammar& grammar);

struct ConflictCounts {
    int shift_reduce = 0;
    int reduce_reduce = 0;

    bool operator==(const ConflictCounts&) const = default;
};

ConflictCounts count_conflicts(const Grammar& grammar);

/// What %expect and %expect-rr allow. Bison uses the second only in a GLR parser.
ConflictCounts expected_conflicts(const Grammar& grammar);

bool has_unexpected_conflicts(const Grammar& grammar);

/// Conflicts of one kind that are linked by the rules they share: usually they come from one mistake.
struct ConflictGroup {
    std::vector<Conflict> conflicts;
    std::set<Item> reducing{};
    std::set<Item> shifting{};
    TokenSet tokens{};
    std::optional<Example> example{}; ///< of the first conflict, unless time ran out

    bool is_shift_reduce() const { return !conflicts.front().rival; }
    std::string_view kind() const { return is_shift_reduce() ? "shift/reduce" : "reduce/reduce"; }
};

/// Looks for examples for about `seconds` in all.
std::vector<ConflictGroup> explain_conflicts(const Grammar& grammar, const Sets& sets, double seconds);

} // namespace quadc::lab::grammar
