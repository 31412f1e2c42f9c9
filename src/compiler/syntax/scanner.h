// What every scanner shares: the place of the last match, the dialect's keywords, and the lexical errors.
// A scanner proper, generated or written by hand, only matches text and says which token it is.
#pragma once

#include "lang/dialect.h"
#include "support/gbk.h"
#include "syntax/token.h"

#include <algorithm>
#include <memory>

namespace quadc::syntax {

/// After this many errors a scanner reports the end of the file, so that no input costs more than a good one would.
constexpr std::size_t most_syntax_errors = 5000;

struct ScanJob {
    const Source& source;
    const lang::Dialect& dialect;
    const Vocabulary& vocabulary;
    Diagnostics& diagnostics;
};

class Scanner {
public:
    explicit Scanner(const ScanJob& job);
    virtual ~Scanner() = default;

    /// At the end of the text, `end_token` for ever.
    Token next();

    // For the scanner's rules. Those after the first concern the text last matched.

    /// The next `length` bytes have matched a rule.
    void matched(std::size_t length) {
        match_length_ = length;
        position_ += static_cast<Offset>(length);
    }

    /// These bytes of `scanned_text` have matched a rule. This form stays right after yyless, yymore and yyinput.
    void matched(const char* text, std::size_t length) {
        const auto begin = static_cast<std::size_t>(text - scanned_text.data());
        if (begin > scanned_text.size()) {
            refuse_other_buffer();
        }
        position_ = static_cast<Offset>(begin);
        matched(std::min(length, scanned_text.size() - begin)); // at the end, Flex counts a zero byte
    }

    const lang::Dialect& dialect() const { return job.dialect; }

    /// Reports an error of the scanner's own in the text.
    void report(std::string_view problem);

    void open_comment();

    /// The text has ended inside a comment.
    void report_open_comment(std::string_view terminator);

    /// A single & or |.
    void report_half_operator();

    /// Checks that a character constant has its closing quote.
    void check_character();

    /// Checks a string, which was matched as C would match it. Returns its length in this dialect, and keeps that much.
    int check_string();

protected:
    /// Skips blanks and comments and matches one token, calling `matched` for each stretch of text in turn.
    /// Gives `invalid_token` for a character that begins none.
    virtual TokenKind match() = 0;

    Range last_match() const { return {static_cast<Offset>(position_ - match_length_), position_}; }

    const ScanJob job;
    std::string_view scanned_text; ///< the scanner's own copy of the source, if it has one

private:
    [[noreturn]] static void refuse_other_buffer();
    TokenKind report_stray();
    void check_plain_format(std::string_view format);

    Offset position_ = 0;
    std::size_t match_length_ = 0;
    Range comment_opener_;
    GbkCheck gbk_{job.source};
    std::vector<TokenKind> in_dialect_; ///< for each kind itself, or the name that a keyword is in this dialect
};

using MakeScanner = std::unique_ptr<Scanner> (*)(const ScanJob& job);

} // namespace quadc::syntax
