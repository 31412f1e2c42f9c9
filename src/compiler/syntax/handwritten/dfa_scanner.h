// What the hand-written scanners share: moving over the text, and the parts of an automaton that they have in common.
//
// Each scanner is a direct-coded DFA. Its state is the place that its code has reached: a `switch` on the first
// character leaves the start state, `follows` is an edge, and `skip_while` is an edge from a state to itself.
#pragma once

#include "support/text.h"
#include "syntax/scanner.h"

#include <array>

namespace quadc::syntax::handwritten {

constexpr bool is_hex_digit(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

constexpr bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr bool is_word_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

constexpr bool is_within_line(char c) {
    return c != '\n' && c != '\r' && c != '\0';
}

class DfaScanner : public Scanner {
public:
    /// The keywords are the tokens from `first_keyword` up to the first that is not spelled with letters.
    DfaScanner(const ScanJob& scan_job, TokenKind first_keyword);

protected:
    /// Past the end of the text there is a zero, which continues no token.
    char peek(int ahead = 0) const { return next_[ahead]; }
    char advance() { return *next_++; }
    bool is_at_end() const { return next_ == end_; }

    bool follows(char wanted) {
        const bool is_there = peek() == wanted;
        next_ += is_there ? 1 : 0;
        return is_there;
    }

    template <typename Test>
    void skip_while(Test test) {
        const char* position = next_;
        while (test(*position)) {
            ++position;
        }
        next_ = position;
    }

    /// What has been read since the last cut.
    std::string_view lexeme() const { return {start_, static_cast<std::size_t>(next_ - start_)}; }

    /// Gives back all but so much of the lexeme.
    void keep(std::size_t length) { next_ = start_ + length; }

    /// Ends the lexeme, be it a token or something skipped.
    void cut() {
        matched(lexeme().size());
        start_ = next_;
    }

    TokenKind token(TokenKind kind) {
        cut();
        return kind;
    }

    /// Ends a string, whose length the dialect decides.
    TokenKind string_token(TokenKind kind);

    /// Reads the rest of a word. Keywords are looked up afterwards, which saves the DFA a state for each of their
    /// letters.
    TokenKind word(TokenKind name);

    /// Reads the rest of a character that begins no token.
    TokenKind stray();

    /// Skips a comment whose opener is next.
    void skip_comment(std::string_view opener, std::string_view terminator);

    /// Skips blanks, and both of C's kinds of comment.
    void skip_c_layout();

private:
    const char* start_;
    const char* next_;
    const char* end_;
    std::array<std::vector<TokenKind>, 128> keywords_; ///< by their first letters
};

} // namespace quadc::syntax::handwritten
