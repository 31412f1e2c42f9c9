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

    /// Whether the tokens have a syntax error. Every file is asked this, so it is compiled for each grammar's tables.
    bool (*finds_error)(const TokenStream& tokens);

    /// Takes the first three members as lambdas.
    template <typename Action, typename Length, typename GoTo>
    static LrTables of(Action action, Length length, GoTo go_to);

    /// Whether the token would be shifted, after any reductions that it causes.
    bool accepts(const StateAt& state_at, TokenKind kind) const;

    /// Parses the stream with its repairs and its recovery, and builds nothing.
    void recognise(TokenStream& tokens) const;
};

/// The builder counts nesting only as nodes are finished, by when a file of nothing but `(` would have filled memory.
/// So a parser's stack is bounded too, well above what the nesting limit needs. Chains of `else if` are allowed for,
/// and so are the items of right-recursive lists.
class StackLimit {
public:
    explicit StackLimit(const Vocabulary& vocabulary)
        : else_(vocabulary.find("else")), semicolon_(vocabulary.find(";")), comma_(vocabulary.find(",")),
          brace_(vocabulary.find("}")) {}

    void count(Token token) {
        const bool ends_statement = token.kind == semicolon_ || token.kind == brace_;
        limit_ += token.kind == else_ ? symbols_in_else_if : token.kind == comma_ ? symbols_in_item : 0;
        limit_ += ends_statement ? 1 : 0;
    }

    bool allows(std::size_t height) const { return height <= limit_; }

private:
    static constexpr std::size_t symbols_in_level = 100;
    static constexpr std::size_t symbols_in_else_if = 5; // if ( Cond ) else; the statement counts at its end
    static constexpr std::size_t symbols_in_item = 2;    // Exp ,

    TokenKind else_;
    TokenKind semicolon_;
    TokenKind comma_;
    TokenKind brace_;
    std::size_t limit_ = symbols_in_level * limits::nesting;
};

template <typename Action, typename Length, typename GoTo>
LrTables LrTables::of(Action action, Length length, GoTo go_to) {
    const auto finds_error = [](const TokenStream& tokens) {
        StackLimit limit(tokens.vocabulary());
        std::vector<int> below; // the stack, without the state on top
        int state = 0;
        for (std::size_t index = 0; limit.allows(below.size()); ++index) {
            const Token token = tokens.token_at(index);
            int next = Action()(state, token.kind);
            for (; next < 0; next = Action()(state, token.kind)) {
                if (Length()(-next) == 0) {
                    below.push_back(state);
                } else {
                    below.erase(below.end() - (Length()(-next) - 1), below.end());
                }
                state = GoTo()(below.back(), -next);
            }
            if (next == 0 || token.kind == end_token) {
                return next == 0;
            }
            below.push_back(std::exchange(state, next));
            limit.count(token);
        }
        return false;
    };
    return {action, length, go_to, finds_error};
}

} // namespace quadc::syntax
