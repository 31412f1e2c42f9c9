// What to do about a group of conflicts.
//
// A declaration is offered only after it was applied to a copy of the grammar, Bison made that copy's tables, and the
// two parsers were compared. The first piece of advice keeps Bison's present choices, if any declaration can.
#pragma once

#include "lab/analysis/conflicts.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace quadc::lab::grammar {

struct Advice {
    std::string text;                        ///< one or two sentences
    std::vector<std::string> declarations{}; ///< that resolve the conflicts, if any do
    std::string effect{};                    ///< what the declarations change
};

class Adviser {
public:
    /// The grammar must outlive the adviser.
    explicit Adviser(const Grammar& grammar) : grammar_(grammar) {}

    std::vector<Advice> advise(const ConflictGroup& group);

private:
    std::vector<Advice> advise_on_ambiguity(const ConflictGroup& group);
    std::optional<Advice> avoid_merging_states(const ConflictGroup& group) const;
    std::string unused_token_name() const;

    const Grammar& grammar_;
    std::set<std::string> suggested_tokens_;
    Deadline deadline_{20}; ///< each trial runs Bison, and a large grammar may have many groups
};

} // namespace quadc::lab::grammar
