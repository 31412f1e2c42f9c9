// What the recursive-descent parsers share: looking at tokens, taking them, and noting where each rule ends.
//
// The parsers share one convention. They choose an alternative by asking for its FIRST set with `at`, and leave a
// closing bracket or semicolon to `expect`. So at an error, the tokens asked for since the last one was taken are those
// that could have come next, and a missing `;`, `)` or `]` is noticed exactly where it can be supplied.
#pragma once

#include "ast/builder.h"
#include "support/limits.h"
#include "syntax/token_stream.h"

#include <concepts>
#include <utility>

namespace quadc::syntax::handwritten {

using ast::DeclaratorId, ast::DeclaratorList, ast::ExprId, ast::ExprList, ast::StmtId, ast::StmtList, ast::Storage;
using lang::Binary, lang::TypeId, lang::Unary;

/// One bit for each kind, of which a grammar can therefore have 64.
class TokenSet {
public:
    constexpr TokenSet(std::convertible_to<TokenKind> auto... kinds) : bits_((0 | ... | (std::uint64_t{1} << kinds))) {}

    constexpr bool contains(TokenKind kind) const { return (bits_ >> kind & 1) != 0; }
    constexpr bool empty() const { return bits_ == 0; }

    constexpr TokenSet operator+(TokenSet other) const {
        other.bits_ |= bits_;
        return other;
    }

private:
    std::uint64_t bits_;
};

/// Where a rule starts.
struct Mark {
    int symbols; ///< how many tokens and finished rules stand before it
    Offset begin;
};

/// One `if` of a chain of `else if`s, up to its `else`.
struct IfArm {
    Mark start;
    ExprId test;
    StmtId then;
};

/// Thrown once a syntax error has been reported, and caught where parsing can resume.
struct SyntaxError {};

class Descent {
public:
    Descent(TokenStream& tokens, ast::Builder& builder)
        : build(builder), tokens_(tokens), log_(tokens.log()), next_(tokens.current()) {}

protected:
    /// One call of a parsing function. A rule whose first symbols the caller has read is given their start.
    class Rule {
    public:
        Rule(Descent& parser, std::string_view name, const char* function = __builtin_FUNCTION())
            : Rule(parser, name, parser.mark(), function) {}
        Rule(Descent& parser, std::string_view name, Mark first, const char* function = __builtin_FUNCTION())
            : start(first), parser_(parser), name_(name) {
            parser_.enter(function);
        }
        ~Rule() { parser_.leave(); }
        Rule(const Rule&) = delete;
        Rule& operator=(const Rule&) = delete;

        /// From its start to the last token taken: Bison's @$.
        Range range() const { return parser_.range_from(start); }

        /// All that was read since the start is one such nonterminal. A left-recursive rule says so in each round.
        void finish() const { parser_.reduce(name_, start); }

        template <typename Value>
        Value finish(Value value) const {
            finish();
            return value;
        }

        const Mark start;

    private:
        Descent& parser_;
        std::string_view name_;
    };

    TokenKind next() const { return next_.kind; }

    /// Whether the next token is one of these.
    bool at(TokenSet kinds) {
        expected_ = expected_ + kinds;
        return kinds.contains(next_.kind);
    }

    /// Takes the next token, which `at` has matched.
    Token take() {
        const Token token = next_;
        if (!std::exchange(is_supplied_, false)) {
            tokens_.take();
        }
        next_ = tokens_.current();
        expected_ = {};
        end_ = token.range.end;
        ++symbols_;
        if (log_ != nullptr) {
            log_->shift(token);
        }
        return token;
    }

    /// Takes the next token if it is of that kind.
    bool accept(TokenKind kind) {
        if (!at(kind)) {
            return false;
        }
        take();
        return true;
    }

    /// Takes a token that must be one of these. A missing `;`, `)` or `]` is supplied.
    Token expect(TokenSet kinds) {
        if (!at(kinds)) {
            repair(kinds);
        }
        return take();
    }

    /// Reports that the next token is none of those asked for, and throws SyntaxError.
    [[noreturn]] void fail();

    /// After a SyntaxError, skips to where parsing goes on. The next token is then one of `followers`.
    void resume(TokenSet followers);

    /// The text must end here.
    void expect_end();

    Mark mark() const { return {symbols_, next_.range.begin}; }
    Range range_from(Mark start) const { return {std::min(start.begin, end_), end_}; }

    /// Notes for the parse tree that all that was read since `start` is one nonterminal.
    void reduce(std::string_view nonterminal, Mark start) {
        if (log_ != nullptr) {
            log_->reduce(nonterminal, symbols_ - start.symbols);
        }
        symbols_ = start.symbols + 1;
    }

    /// Nests the arms of a chain from the last to the first, as recursion would have on its way out.
    StmtId finish_ifs(std::string_view nonterminal, const std::vector<IfArm>& arms, StmtId otherwise);

    ast::Builder& build;

private:
    /// The builder counts nesting only on the way out, so the way in is bounded too. No level needs this many calls.
    static constexpr int calls_in_level = 20;

    void enter(const char* function) {
        if (++depth_ > calls_in_level * limits::nesting) {
            build.refuse_depth(next_.range);
        }
        if (log_ != nullptr) {
            log_->call(function);
        }
    }

    void leave() {
        --depth_;
        if (log_ != nullptr) {
            log_->leave();
        }
    }

    void repair(TokenSet wanted);

    TokenStream& tokens_;
    ParseLog* log_;
    Token next_;
    bool is_supplied_ = false; ///< `next_` comes from repair or recovery, and the stream has already passed it
    TokenSet expected_;
    Offset end_ = 0;
    int symbols_ = 0;
    int depth_ = 0;
};

} // namespace quadc::syntax::handwritten
