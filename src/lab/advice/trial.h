// Tries out precedence declarations on a copy of a grammar, and finds what they change in its parser.
#pragma once

#include "lab/analysis/conflicts.h"
#include "lab/diff/sentence_search.h"

namespace quadc::lab::grammar {

/// A grammar with some declarations added.
class Trial {
public:
    /// The grammar must outlive the trial.
    explicit Trial(const Grammar& grammar) : original_(grammar), copy_(grammar) {}

    /// A token that no rule has, to name after %prec.
    SymbolId add_token(const std::string& name);

    /// Declares a level. Negative ones have a lower precedence than the file's own, and `tightest` a higher one.
    void declare(const std::string& associativity, const TokenSet& tokens, int level);
    static constexpr int tightest = 1'000'000;

    /// Gives a rule `%prec token`.
    void add_prec(RuleId rule, SymbolId token);
    void set_table_kind(const std::string& kind);

    /// The declarations, as the user would write them.
    const std::vector<std::string>& declarations() const { return declarations_; }

    /// Has Bison make the copy's tables, and says if the group's conflicts are gone. Call it before what follows.
    bool resolves(const ConflictGroup& group);

    /// True if the two parsers make the same move in every state on every token, except perhaps in these conflicts.
    bool keeps_moves_outside(std::span<const Conflict> conflicts) const;

    /// Searches short sentences. Gives nothing if the copy loses one. Otherwise it gives an example of what changes,
    /// as a sentence for the user, which is empty if none was found.
    std::optional<std::string> harmless_change() const;

private:
    const Grammar& original_;
    Grammar copy_;
    std::vector<std::string> declarations_;
};

} // namespace quadc::lab::grammar
