// Joins a parser that Bison made to the token stream, and records its steps. bison_hooks.h makes the calls.
#pragma once

#include "ast/builder.h"
#include "support/limits.h"
#include "syntax/chain_rules.h"
#include "syntax/token_stream.h"

#include <optional>

namespace quadc::syntax {

// So that actions can say Binary::Add.
using ast::Storage;
using lang::Binary;
using lang::Unary;

/// What a symbol on the parser's stack carries. Bison's own variant would choose by the symbol's kind at every push and
/// pop, which is a third of a parse.
union Value {
    Value() : stmts() {}

    ast::StmtId stmt;
    ast::StmtList stmts;
    ast::ExprId expr;
    ast::ExprList exprs;
    ast::DeclaratorId declarator;
    ast::DeclaratorList declarators;
    lang::TypeId type;
    Unary unary;
    Binary binary;
    Storage storage;
};

/// Bison has no hook at a shift. So a shift is logged at the next hook, when it shows as the top two states.
struct TopStates {
    int top;
    int beneath;
};

template <typename Stack>
TopStates top_states(const Stack& stack) {
    return {stack[0].state, stack[stack.size() > 1 ? 1 : 0].state};
}

class BisonLink {
public:
    BisonLink(TokenStream& tokens, ast::Builder& builder)
        : tokens_(tokens), builder_(builder), else_kind_(tokens.vocabulary().find("else")) {}

    /// The next token for a parser with that stack.
    template <typename Stack, typename Accepts>
    TokenKind next(Range& location, const Stack& stack, const Accepts& accepts) {
        if (static_cast<std::size_t>(stack.size()) > deepest_) {
            builder_.refuse_depth(tokens_.current().range);
        }
        const Token token = tokens_.is_careful() ? next_carefully(accepts, top_states(stack)) : tokens_.take();
        deepest_ += token.kind == else_kind_ ? symbols_in_else_if : 0;
        location = token.range;
        return token.kind;
    }

    /// Called in a quick pass only: in a careful one the parser is given no token that it cannot take.
    void report_error() {
        tokens_.mend({});
        throw ast::Abandoned();
    }

    ChainRules& chains() { return chains_; }
    bool is_quick() const { return !tokens_.is_careful(); }
    bool is_logging() const { return tokens_.log() != nullptr; }
    void log_reduction(std::string_view nonterminal, int count, bool holds_lookahead, TopStates states);

private:
    /// The builder counts nesting only as nodes are finished, by when a file of nothing but `(` would have filled
    /// memory. So the stack is bounded too, well above what the limit needs, and `else if` chains are allowed for.
    static constexpr std::size_t symbols_in_level = 100;
    static constexpr std::size_t symbols_in_else_if = 6; // if ( Cond ) Stmt else

    Token next_carefully(const Expectation& accepts, TopStates states);
    void log_shift(TopStates states);

    TokenStream& tokens_;
    ast::Builder& builder_;
    const TokenKind else_kind_;
    std::size_t deepest_ = symbols_in_level * limits::nesting;
    std::optional<Token> lookahead_; ///< the token last handed over, until it is known to have been shifted
    bool is_recovering_ = false;
    ChainRules chains_;
};

} // namespace quadc::syntax
