// What to do about a group of conflicts.
//
// A declaration is offered only after it was applied to a copy of the grammar, Bison made that copy's tables, and the
// two parsers were compared. The first piece of advice keeps Bison's present choices, if any declaration can.
#pragma once

#include "lab/analysis/conflicts.h"

namespace quadc::lab::grammar {

struct Advice {
    std::string text;                        ///< one or two sentences
    std::vector<std::string> declarations{}; ///< that settle the conflicts, if any do
    std::string effect{};                    ///< what the declarations change
};

class Adviser {
public:
    /// The grammar must outlive the adviser.
    explicit Adviser(const Grammar& grammar) : grammar_(grammar) {}

    std::vector<Advice> advise(const ConflictGroup& group);

private:
    std::vector<Advice> advise_on_ambiguity(const ConflictGroup& group);
    std::optional<Advice> keep_states_apart(const ConflictGroup& group) const;
    std::string new_token_name();

    const Grammar& grammar_;
    int names_made_ = 0;
    Deadline deadline_{20}; ///< each trial runs Bison, and a large grammar may have many groups
};

} // namespace quadc::lab::grammar
