// How tokens are written: what a grammar's own names suggest, or what a scanner really takes.
#pragma once

#include "lab/flex/scanner.h"
#include "lab/grammar/sentences.h"

namespace quadc::lab::grammar {

/// The kinds of token that stand for many texts.
enum class TokenClass : std::uint8_t { Name, Integer, Real, String, Character };

/// The scanner that a grammar implies.
struct Conventions {
    std::map<std::string, SymbolId, std::less<>> texts;
    std::map<TokenClass, SymbolId> classes;
};

/// Quoted tokens and aliases match their text, and a token's name matches as it is and in lower case. Tokens with
/// usual names, such as ID, NUM, STRING, PLUS and LPAREN, match what they usually do.
Conventions conventions_of(const Grammar& grammar);

/// The grammar's token for what a scanner's action returns, or none.
SymbolId token_returned_as(const Grammar& grammar, std::string_view name);

/// A text for each token.
using Spellings = IdVector<SymbolId, std::string>;

/// Texts that the conventions read back as the same tokens.
Spellings spellings_of(const Grammar& grammar);

/// The same, except that a token which the scanner returns gets a shortest text that the scanner takes for it.
Spellings spellings_of(const Grammar& grammar, const Scanner& scanner);

/// The tokens with a space between each two.
std::string spell(const Sentence& sentence, const Spellings& spellings);

/// The same for a reader: a line end is written \n, and no tokens at all as "(empty)".
std::string show(const Sentence& sentence, const Spellings& spellings);

} // namespace quadc::lab::grammar
