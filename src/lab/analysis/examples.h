// Finds an input that runs into a conflict, and if it can, shows that the input has two trees.
#pragma once

#include "lab/analysis/prefixes.h"
#include "lab/common/deadline.h"

#include <array>

namespace quadc::lab::grammar {

/// Two moves that a state allows on one token.
struct Conflict {
    StateId state;
    SymbolId token;
    RuleId rule;    ///< one move reduces this rule
    RuleId rival{}; ///< the other reduces this, or with none, shifts
};

/// The result of taking one of the two moves.
struct Reading {
    Sentence before;       ///< the input up to the conflict
    Sentence after;        ///< the token of the conflict, and the rest of the input
    std::string structure; ///< for an ambiguity, the ambiguous phrase with its parts in brackets
};

struct Example {
    bool is_ambiguous = false;       ///< if so, the two readings are of the same input
    std::array<Reading, 2> readings; ///< by the rival move, and by reducing the rule
};

/// Gives nothing if precedence declarations keep the parser from ever getting there.
std::optional<Example> find_example(const Grammar& grammar, const Sets& sets, const SentenceMaker& maker,
                                    const Conflict& conflict, const Deadline& deadline);

} // namespace quadc::lab::grammar
