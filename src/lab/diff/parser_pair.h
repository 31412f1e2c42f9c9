// Runs the parsers of two grammars on the same tokens, and records how each groups them.
//
// Two trees group a sentence differently when each has a phrase that the other lacks. One that merely has more
// phrases, as after giving a name to part of a rule, groups it the same way in more detail.
#pragma once

#include "lab/analysis/prefixes.h"
#include "lab/grammar/tables.h"

#include <array>

namespace quadc::lab::grammar {

/// A token of either grammar, as each of them knows it.
using SharedToken = std::array<SymbolId, 2>;

/// An index into the pair's tokens. The end token is 0.
using SharedTokenId = Id<struct SharedTokenTag>;
using SharedSentence = std::vector<SharedTokenId>;

struct PairState {
    struct Entry {
        StateId state;
        std::uint32_t start = 0; ///< the number of tokens before this symbol's first
    };

    std::array<std::vector<Entry>, 2> stacks{{{{first_state}}, {{first_state}}}}; ///< empty after a syntax error
    std::array<bool, 2> has_own_phrase{};
    std::uint32_t length = 0;

    bool is_alive(std::size_t side) const { return !stacks[side].empty(); }
    bool groups_differently() const { return has_own_phrase[0] && has_own_phrase[1]; }

    /// Two states with the same key give the same result on any further input.
    std::string key() const;
};

/// The tokens from `first` up to `second`.
using Phrase = std::pair<std::uint32_t, std::uint32_t>;
using Phrases = std::array<std::vector<Phrase>, 2>;

class ParserPair {
public:
    ParserPair(const Grammar& older, const Grammar& newer);

    const Grammar& grammar(std::size_t side) const { return *grammars_[side]; }
    const IdVector<SharedTokenId, SharedToken>& tokens() const { return tokens_; }
    SharedSentence shared(std::size_t side, const Sentence& sentence) const;

    /// False if neither parser has any move on the token: a quick test before `feed`.
    bool may_take(const PairState& state, SharedTokenId token) const;

    /// Adds the phrases of two or more parts that the token brings to an end to `phrases`.
    void feed(PairState& state, SharedTokenId token, Phrases& phrases) const;

private:
    void feed_side(std::size_t side, PairState& state, SymbolId token, std::vector<Phrase>& phrases) const;

    std::array<const Grammar*, 2> grammars_;
    std::array<Moves, 2> moves_;
    IdVector<SharedTokenId, SharedToken> tokens_;
};

} // namespace quadc::lab::grammar
