// The filter between a scanner and a parser, generated or written by hand. It repairs missing closers, words the
// syntax errors, and skips what cannot be parsed. All it asks of a parser is which tokens could come next.
//
// A parser looks at `current` and takes it if it can. If it cannot, it calls `mend`, and gets one of:
//   - a `)`, `]` or `;` that the source lacks. It takes that instead, and looks again. The repair stands, and is
//     reported, once the parser takes a real token.
//   - `error_token`. It gives up the statement that it is in, and calls `resume` for the token that it goes on with.
//   - `end_token`, if nothing is to be mended. It gives up.
#pragma once

#include "syntax/parse_log.h"
#include "syntax/scanner.h"

#include <functional>
#include <set>
#include <utility>

namespace quadc::syntax {

/// Whether the parser, as it stands, could take a token of that kind next.
using Expectation = std::function<bool(TokenKind)>;

/// How one pass over a file treats errors.
struct Mending {
    /// A quick pass stops at the first error, and so costs a correct file nothing.
    bool is_careful = false;

    /// The offsets of tokens before which the statement must end, whether or not they could continue it.
    std::set<Offset> breaks{};
};

class TokenStream {
public:
    TokenStream(Scanner& scanner, const ScanJob& job, const Mending& mending, ParseLog* log);

    Token current() const { return must_break_ ? Token{invalid_token, current_.range} : current_; }

    Token take() {
        if (is_careful() || current_.kind == end_token) [[unlikely]] {
            return take_carefully();
        }
        return std::exchange(current_, scanner_.next());
    }

    Token mend(const Expectation& accepts);

    /// In a language with braces, this is a `;` that stands for the rest of the statement. In another it is the first
    /// token that the parser can take after all. It counts as taken.
    Token resume(const Expectation& accepts);

    bool is_careful() const { return mending_.is_careful; }
    const Vocabulary& vocabulary() const { return job_.vocabulary; }

    /// Where the parser records its steps; null if nobody wants them.
    ParseLog* log() const { return log_; }

    /// Whether there was an error that no closer repaired.
    bool has_failed() const { return has_failed_; }

    /// The first tokens of lines that had such an error, where the line before may be what is unfinished.
    const std::set<Offset>& suspects() const { return suspects_; }

private:
    struct Closer {
        TokenKind kind;
        const Message* message;
    };

    /// Where the next token stands, as far as skipping needs to know.
    struct Nesting {
        int blocks = 0;
        int initialisers = 0;
        int header_semicolons = 0; ///< still to come in the header of a `for`
    };

    Token take_carefully();
    Token advance();
    void follow_nesting();
    void confirm_repairs();
    Token fail();
    bool is_consequence() const;
    Token skip_statement();
    bool starts_statement() const;
    bool starts_line() const;
    bool is(const Token& token, std::string_view alias) const { return job_.vocabulary[token.kind].alias == alias; }
    Range gap() const { return {previous_.range.end, previous_.range.end}; }

    Scanner& scanner_;
    const ScanJob job_;
    const Mending& mending_;
    ParseLog* log_;
    const std::array<Closer, 3> closers_;
    Token leading_; ///< of the statement that `previous_` is in
    Token previous_;
    Token current_;

    std::vector<Closer> supplied_; ///< since the last real token
    std::string expected_;         ///< before the first of them
    bool must_break_ = false;
    bool has_failed_ = false;
    bool is_just_resumed_ = false;
    Offset last_failure_ = no_offset;
    Offset line_start_ = no_offset; ///< of the current line's first token, if a statement runs on into it
    std::set<Offset> suspects_;
    Nesting nesting_;
};

} // namespace quadc::syntax
