// The hand-written form of grammar/minidecaf.l.
#include "syntax/handwritten/dfa_scanner.h"
#include "syntax/handwritten/minidecaf.h"

namespace quadc::syntax::handwritten::minidecaf {
namespace {

class MiniDecafScanner final : public DfaScanner {
public:
    explicit MiniDecafScanner(const ScanJob& scan_job) : DfaScanner(scan_job, Int) {}

private:
    TokenKind match() override {
        skip_c_layout();
        if (is_digit(peek())) {
            return integer();
        }
        if (is_word_character(peek())) {
            return word(Name);
        }
        return is_at_end() ? end_token : punctuation();
    }

    /// In `0xg` the longest match is `0`, so the `x` is taken only if a digit follows it.
    TokenKind integer() {
        if (peek() == '0' && (peek(1) == 'x' || peek(1) == 'X') && is_hex_digit(peek(2))) {
            keep(2);
            skip_while(is_hex_digit);
        } else {
            skip_while(is_digit);
        }
        return token(Integer);
    }

    TokenKind punctuation() {
        switch (advance()) {
        case '+': return token(Plus);
        case '-': return token(Minus);
        case '*': return token(Star);
        case '/': return token(Slash);
        case '%': return token(Percent);
        case '~': return token(Tilde);
        case '?': return token(Question);
        case ':': return token(Colon);
        case '&': return token(follows('&') ? And : Ampersand);
        case '|': return follows('|') ? token(Or) : stray();
        case '!': return token(follows('=') ? NotEqual : Not);
        case '<': return token(follows('=') ? LessEqual : Less);
        case '>': return token(follows('=') ? GreaterEqual : Greater);
        case '=': return token(follows('=') ? Equal : Assign);
        case '(': return token(LeftParen);
        case ')': return token(RightParen);
        case '[': return token(LeftBracket);
        case ']': return token(RightBracket);
        case '{': return token(LeftBrace);
        case '}': return token(RightBrace);
        case ',': return token(Comma);
        case ';': return token(Semicolon);
        default: return stray();
        }
    }
};

} // namespace

std::unique_ptr<Scanner> make_scanner(const ScanJob& job) {
    return std::make_unique<MiniDecafScanner>(job);
}

} // namespace quadc::syntax::handwritten::minidecaf
