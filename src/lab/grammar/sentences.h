// Generates sentences from a grammar's rules: shortest ones and random ones. Precedence is not consulted, so a parser
// with %nonassoc or with conflicts may refuse some of them. See spelling.h for turning a sentence into text.
#pragma once

#include "lab/grammar/grammar.h"

#include <optional>
#include <random>

namespace quadc::lab::grammar {

/// Tokens, without the end token.
using Sentence = Symbols;

class SentenceMaker {
public:
    /// The grammar must outlive the maker.
    explicit SentenceMaker(const Grammar& grammar);

    /// The length of `shortest`, except that an `error` token counts as very long.
    std::size_t length(std::span<const SymbolId> string) const;

    /// True if every string that the symbols derive has `error` in it.
    bool needs_error(std::span<const SymbolId> string) const;

    /// A shortest string of tokens that the symbols derive. It has `error` in it only if they all have.
    Sentence shortest(std::span<const SymbolId> string) const;

    /// A shortest whole sentence that uses the rule, unless all of them need `error`.
    std::optional<Sentence> shortest_through(RuleId rule);

    /// The same for one that uses `inner` somewhere under the symbol after the dot of `outer`.
    std::optional<Sentence> shortest_through(Item outer, RuleId inner);

    /// For each rule that has one, a shortest whole sentence that uses it. The shortest come first.
    std::vector<Sentence> shortest_through_each_rule();

    /// A whole sentence of at most `most_tokens` tokens, or a shortest if that is longer. It depends only on the
    /// generator's state, on every machine.
    Sentence random(std::mt19937_64& generator, std::size_t most_tokens) const;

private:
    /// For each nonterminal, the item that it stands in, in a shortest string derived from some root.
    using Parents = std::map<SymbolId, Item>;

    const Parents& parents_under(SymbolId root);
    bool surround(Symbols& string, SymbolId inner, SymbolId root);
    void surround(Symbols& string, Item item) const;
    std::optional<Sentence> whole_sentence(Symbols string, SymbolId symbol);
    void append_shortest(SymbolId symbol, Sentence& sentence) const;
    void append_random(SymbolId symbol, std::size_t budget, int depth, std::mt19937_64& generator,
                       Sentence& sentence) const;

    const Grammar& grammar_;
    IdVector<SymbolId, std::size_t> lengths_;
    IdVector<SymbolId, RuleId> shortest_rules_;
    std::map<SymbolId, Parents> parents_;
};

} // namespace quadc::lab::grammar
