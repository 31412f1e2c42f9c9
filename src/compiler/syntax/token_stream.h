// The filter between a scanner and a parser, generated or written by hand. It supplies a missing `)`, `]` or `;`, words
// the syntax errors, and skips what cannot be parsed. All it asks of a parser is which tokens could come next.
//
// A parser looks at `current` and takes it if it can. If it cannot, it calls `repair`, and gets one of:
//   - a `)`, `]` or `;` that the source lacks. It takes that instead, and looks again. The repair stands, and is
//     reported, once the parser takes a real token. This is phrase-level recovery (Dragon book, 4.1.4).
//   - `error_token`. It gives up the statement that it is in, and calls `resume` for the token that it goes on with.
//     This is panic-mode recovery.
//   - `end_token`, if the stream is not repairing. A stream starts so, because repair is wasted on a correct file.
#pragma once

#include "syntax/parse_log.h"
#include "syntax/scanner.h"

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace quadc {
struct Message;
} // namespace quadc

namespace quadc::syntax {

class TokenBuffer;

/// Whether the parser, as it stands, could take a token of that kind next.
using Expectation = std::function<bool(TokenKind)>;

class TokenStream {
public:
    /// Lexical errors join the syntax errors in `diagnostics` as their tokens are reached. The log may be null.
    TokenStream(TokenBuffer& buffer, Diagnostics& diagnostics, ParseLog* log);

    /// Parses a stream of the same tokens, with no effect on anything else.
    using Trial = std::function<void(TokenStream&)>;

    /// Starts repairing, and finds by trials which statements should end early. No token may have been taken yet.
    void plan_repairs(const Trial& trial);

    /// Tells a generated parser not to look for errors before it starts. If there is one, its result must be discarded.
    void assume_no_errors() { assumes_no_errors_ = true; }
    bool assumes_no_errors() const { return assumes_no_errors_; }

    /// Starts repairing at the current token, unless it has started already.
    void start_repairing();
    bool is_repairing() const { return is_repairing_; }

    /// At a break this is `invalid_token`, so that the parser asks for a repair.
    Token current() const { return must_break_ ? Token{invalid_token, current_.range} : current_; }

    void take() {
        if (is_repairing_) [[unlikely]] {
            confirm_repairs();
            advance();
        } else if (current_.kind != end_token) {
            current_ = fetch();
        }
    }

    /// `supply`, or else `fail`.
    Token repair(const Expectation& accepts);

    /// A missing `)`, `]` or `;` that the parser can take, if there is one.
    std::optional<Token> supply(const Expectation& accepts);

    /// Reports the tokens that were supplied, now that the parser can take the current one.
    void confirm_repairs();

    /// Withdraws the tokens that were supplied, and reports the current one as a syntax error.
    void fail(const Expectation& accepts);

    /// In a language with braces, this is a `;` that stands for the rest of the statement. In another it is the first
    /// token that the parser can take after all. It counts as taken.
    Token resume(const Expectation& accepts);

    /// Shows the current token as it is, although a break was planned before it.
    void cancel_break() { must_break_ = false; }

    /// Moves to the token with that index, and reports the lexical errors on the way.
    void skip_to(std::size_t index);
    std::size_t current_index() const { return fetched_ - 1; }

    /// Reports the current token as a syntax error, and does no more.
    void report_current(const Expectation& accepts);

    /// Reports an error that the parser has found by other means.
    void reject(Range place, std::string_view text);

    /// Notes that the parse can give no tree.
    void give_up() { has_failed_ = true; }
    bool has_failed() const { return has_failed_; }

    /// Any token of the file, counted from the start. The stream does not move.
    Token token_at(std::size_t index) const;

    const ScanJob& job() const { return job_; }
    const Vocabulary& vocabulary() const { return job_.vocabulary; }
    const Diagnostics& diagnostics() const { return job_.diagnostics; }

    /// Where the parser records its steps; null if nobody wants them.
    ParseLog* log() const { return log_; }

private:
    struct Insertion {
        TokenKind kind;
        const Message* message;
    };

    /// Where the next token stands, as far as skipping needs to know.
    struct Nesting {
        int blocks = 0;
        int initialisers = 0;
        int header_semicolons = 0; ///< still to come in the header of a `for`
    };

    std::set<Offset> find_suspects(const Trial& trial) const;
    void note_expected(const Expectation& accepts);
    Token fetch();
    void pass_lexical_errors();
    Token advance();
    void move_to(Token next);
    void follow_nesting();
    bool is_consequence() const;
    Token skip_statement();
    bool starts_statement() const;
    bool starts_line() const;
    bool is(const Token& token, std::string_view alias) const { return job_.vocabulary[token.kind].alias == alias; }
    Range gap() const { return {previous_.range.end, previous_.range.end}; }

    TokenBuffer& buffer_;
    const ScanJob job_;
    ParseLog* log_;
    const std::array<Insertion, 3> insertions_;
    std::size_t fetched_ = 0;
    std::size_t lexical_errors_passed_ = 0;
    Token leading_; ///< of the statement that `previous_` is in
    Token previous_;
    Token current_;

    bool assumes_no_errors_ = false;
    bool is_repairing_ = false;
    std::vector<Insertion> supplied_; ///< since the last real token
    std::string expected_;            ///< before the first of them
    bool has_failed_ = false;
    bool is_just_resumed_ = false;
    Offset last_failure_ = no_offset;
    Nesting nesting_;

    /// The offsets of tokens before which the statement must end, whether or not they could continue it.
    std::set<Offset> breaks_;
    bool must_break_ = false;
    Offset line_start_ = no_offset; ///< of the current line's first token, if a statement runs on into it
    std::set<Offset> suspects_;     ///< the values of `line_start_` at errors that were not repaired
};

} // namespace quadc::syntax
