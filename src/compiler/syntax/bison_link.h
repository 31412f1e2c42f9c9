// Joins a parser that Bison made to the token stream. A grammar knows it as `link`.
//
// The parser runs once for a file, so each action runs once. It is given a missing `;`, `)` or `]` as if the file had
// it. Every other error it finds by itself, and it recovers by the grammar's `error` rules, as Bison's manual says.
#pragma once

#include "ast/builder.h"
#include "syntax/lr_tables.h"
#include "syntax/step_recorder.h"

#include <utility>

namespace quadc::syntax {

// So that actions can say Binary::Add.
using ast::Storage;
using lang::Binary;
using lang::Unary;

/// What a symbol on the parser's stack carries. A grammar's <tags> name the members.
union Value {
    Value() : stmts() {}

    // Most actions write only the first half. A copy of the whole at once would have to wait for that write to finish.
    Value(const Value& other) noexcept : stmts{other.stmts.first, other.stmts.last} {}
    Value& operator=(const Value& other) noexcept {
        stmts.first = other.stmts.first;
        stmts.last = other.stmts.last;
        return *this;
    }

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

class BisonLink : public StepRecorder {
public:
    BisonLink(TokenStream& tokens, ast::Builder& builder)
        : StepRecorder(tokens.log()), tokens_(tokens), builder_(builder), limit_(tokens.vocabulary()) {}

    /// For the action of an `error` rule, together with `yyclearin`. The next token is then the one that
    /// TokenStream::resume gives: in a language with braces, a ";" that stands for the rest of the statement.
    void skip_statement();

    // The rest is called by bison_hooks.h and bison_reader.h.

    /// This is `yylex`.
    template <typename Stack>
    TokenKind next(Range& location, const Stack& stack, const LrTables& tables, bool is_recovering) {
        catch_up(stack);
        if (!has_started_) [[unlikely]] {
            has_started_ = true;
            plan_repairs(tables);
        }
        advance(stack.size());
        if (must_resume_ || is_recovering || tokens_.is_repairing()) [[unlikely]] {
            const auto state_at = [&](std::size_t depth) { return stack[static_cast<std::ptrdiff_t>(depth)].state; };
            return hand_over(choose_token(tables, state_at, stack.size(), is_recovering), location);
        }
        return hand_over(hold_current(), location);
    }

    template <typename Stack>
    void before_error_symbol(const Stack& stack) {
        StepRecorder::before_error_symbol(stack);
        begin_recovery();
    }

    /// The parser cannot take its lookahead, and could have taken those.
    void report_syntax_error(const std::vector<TokenKind>& expected);

    /// This is `error(@1, "...")` in an action.
    void report(Range place, std::string_view text) { tokens_.reject(place, text); }

    /// `status` is what the parser returned.
    void finish(int status);

private:
    /// Moves the stream past the token that the parser has used.
    void advance(std::size_t height) {
        if (std::exchange(holds_current_, false)) {
            tokens_.take(); // the parser has shifted it, or has discarded it
        }
        if (!limit_.allows(height)) {
            builder_.refuse_depth(tokens_.current().range);
        }
        recoveries_at_token_ = 0;
    }

    Token hold_current() {
        holds_current_ = true;
        limit_.count(tokens_.current());
        return tokens_.current();
    }

    void plan_repairs(const LrTables& tables);
    bool searches_for_repairs() const;
    Token choose_token(const LrTables& tables, const StateAt& state_at, std::size_t height, bool is_recovering);
    void begin_recovery();

    TokenStream& tokens_;
    ast::Builder& builder_;
    StackLimit limit_;
    bool has_started_ = false;
    bool holds_current_ = false; ///< the lookahead is the stream's current token, which is yet to be taken from it
    bool must_resume_ = false;
    int recoveries_at_token_ = 0;
};

} // namespace quadc::syntax
