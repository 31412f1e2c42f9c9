// The ACTION and GOTO tables of a parser that Bison made, and the textbook's LR parsing algorithm on them (Dragon book,
// 4.6.3). This is how quadc asks what a parser would do, without running any of the grammar's actions.
#pragma once

#include "support/limits.h"
#include "syntax/token_stream.h"

namespace quadc::syntax {

/// A parser's stack of states. Depth 0 is the top.
using StateAt = std::function<int(std::size_t depth)>;

struct LrTables {
    /// A positive state to shift to, a negated rule to reduce by, or 0 for an error.
    /// For `no_token` it is 0 unless the state reduces without reading a lookahead.
    int (*action)(int state, TokenKind lookahead);

    /// The number of symbols on the rule's right side.
    int (*length)(int rule);

    /// The state after a reduction by the rule, given the state that popping its right side uncovers.
    int (*go_to)(int state, int rule);

    /// Whether the token would be shifted, after any reductions that it causes.
    bool accepts(const StateAt& state_at, TokenKind kind) const;

    /// Parses the stream with its repairs and its recovery, and builds nothing.
    void recognise(TokenStream& tokens) const;
};

/// The builder counts nesting only as nodes are finished, by when a file of nothing but `(` would have filled memory.
/// So a parser's stack is bounded too, well above what the nesting limit needs. Chains of `else if` are allowed for.
class StackLimit {
public:
    explicit StackLimit(const Vocabulary& vocabulary) : else_kind_(vocabulary.find("else")) {}

    void count(Token token) { limit_ += token.kind == else_kind_ ? symbols_in_else_if : 0; }
    bool allows(std::size_t height) const { return height <= limit_; }

private:
    static constexpr std::size_t symbols_in_level = 100;
    static constexpr std::size_t symbols_in_else_if = 6; // if ( Cond ) Stmt else

    TokenKind else_kind_;
    std::size_t limit_ = symbols_in_level * limits::nesting;
};

} // namespace quadc::syntax
