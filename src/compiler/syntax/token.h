// Tokens. A kind is a number that only its grammar's vocabulary explains, so a new token needs no edit outside
// grammar/.
#pragma once

#include "support/range.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace quadc::syntax {

using TokenKind = int;

// As Bison numbers them.
constexpr TokenKind no_token = -1;
constexpr TokenKind end_token = 0;
constexpr TokenKind error_token = 1;   ///< tells a parser that an error has been reported, and that it should recover
constexpr TokenKind invalid_token = 2; ///< one that no rule accepts

/// The alignment lets a function return the kind in one register and the range in another.
struct Token {
    TokenKind kind = end_token;
    alignas(8) Range range{}; ///< empty for a token that the source lacks, and that was supplied
};

struct TokenName {
    std::string_view name;  ///< "LPARENT"
    std::string_view alias; ///< its spelling, "(", or where it has many a description, "name"
};

/// A grammar's tokens, indexed by their kinds.
struct Vocabulary {
    std::vector<TokenName> tokens;

    TokenKind size() const { return static_cast<TokenKind>(tokens.size()); }
    const TokenName& operator[](TokenKind kind) const { return tokens[kind]; }

    /// The token with that alias, or `no_token`.
    TokenKind find(std::string_view alias) const {
        const auto found = std::ranges::find(tokens, alias, &TokenName::alias);
        return found == tokens.end() ? no_token : static_cast<TokenKind>(found - tokens.begin());
    }
};

} // namespace quadc::syntax
