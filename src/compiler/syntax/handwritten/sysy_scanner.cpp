// The hand-written form of grammar/sysy.l. Numbers need more states than code shows clearly, so theirs are named.
#include "syntax/handwritten/dfa_scanner.h"
#include "syntax/handwritten/sysy.h"

namespace quadc::syntax::handwritten::sysy {
namespace {

/// Each state of the DFA for numbers, with a text that leads to it.
enum class State : std::uint8_t {
    Start,
    Zero,         // 0       an integer
    Digits,       // 12      an integer
    Point,        // .
    Fraction,     // 12.5    a float
    HexMark,      // 0x
    HexDigits,    // 0x1F    an integer
    HexPoint,     // 0x.
    HexFraction,  // 0x1F.8
    ExponentMark, // 12.5e
    ExponentSign, // 12.5e-
    Exponent,     // 12.5e-3 a float
    Dead,
};

State after_digits(char c) {
    using enum State;
    return is_digit(c) ? Digits : c == '.' ? Fraction : c == 'e' || c == 'E' ? ExponentMark : Dead;
}

State transition(State state, char c) {
    using enum State;
    const State after_p = c == 'p' || c == 'P' ? ExponentMark : Dead;
    switch (state) {
    case Start: return c == '0' ? Zero : c == '.' ? Point : Digits;
    case Zero: return c == 'x' || c == 'X' ? HexMark : after_digits(c);
    case Digits: return after_digits(c);
    case Point: return is_digit(c) ? Fraction : Dead;
    case Fraction: return is_digit(c) ? Fraction : c == 'e' || c == 'E' ? ExponentMark : Dead;
    case HexMark: return is_hex_digit(c) ? HexDigits : c == '.' ? HexPoint : Dead;
    case HexDigits: return is_hex_digit(c) ? HexDigits : c == '.' ? HexFraction : after_p;
    case HexPoint: return is_hex_digit(c) ? HexFraction : Dead;
    case HexFraction: return is_hex_digit(c) ? HexFraction : after_p;
    case ExponentMark: return is_digit(c) ? Exponent : c == '+' || c == '-' ? ExponentSign : Dead;
    default: return is_digit(c) ? Exponent : Dead;
    }
}

Kind accepted_in(State state) {
    switch (state) {
    case State::Zero:
    case State::Digits:
    case State::HexDigits: return IntConst;
    case State::Fraction:
    case State::Exponent: return FloatConst;
    default: return Invalid;
    }
}

class SysYScanner final : public DfaScanner {
public:
    explicit SysYScanner(const ScanJob& scan_job) : DfaScanner(scan_job, Const) {}

private:
    TokenKind match() override {
        skip_c_layout();
        if (is_digit(peek()) || peek() == '.') {
            return number();
        }
        if (is_word_character(peek())) {
            return word(Name);
        }
        return is_at_end() ? end_token : punctuation();
    }

    /// The longest match: runs until it reaches the dead state, and then backs up to the last accepting state.
    TokenKind number() {
        Kind kind = Invalid;
        std::size_t length = 1;
        for (State state = transition(State::Start, advance()); state != State::Dead;
             state = transition(state, advance())) {
            if (accepted_in(state) != Invalid) {
                kind = accepted_in(state);
                length = lexeme().size();
            }
        }
        keep(length);
        return token(kind);
    }

    /// Reads what stands between quotes, and the closing one if it is there.
    void quoted(char quote) {
        while (is_within_line(peek()) && peek() != quote && (peek() != '\\' || is_within_line(peek(1)))) {
            follows('\\');
            advance();
        }
        follows(quote);
    }

    TokenKind character() {
        quoted('\'');
        cut();
        check_character();
        return CharConst;
    }

    /// A single & or | is reported, and then taken for the operator.
    TokenKind doubled(char half, Kind kind) {
        const bool is_whole = follows(half);
        cut();
        if (!is_whole) {
            report_half_operator();
        }
        return kind;
    }

    TokenKind punctuation() {
        switch (advance()) {
        case '\'': return character();
        case '"': quoted('"'); return string_token(StringConst);
        case '&': return doubled('&', And);
        case '|': return doubled('|', Or);
        case '!': return token(follows('=') ? NotEqual : Not);
        case '=': return token(follows('=') ? Equal : Assign);
        case '<': return token(follows('=') ? LessEqual : Less);
        case '>': return token(follows('=') ? GreaterEqual : Greater);
        case '+': return token(Plus);
        case '-': return token(Minus);
        case '*': return token(Star);
        case '/': return token(Slash);
        case '%': return token(Percent);
        case ',': return token(Comma);
        case ';': return token(Semicolon);
        case ':': return token(Colon);
        case '(': return token(LeftParen);
        case ')': return token(RightParen);
        case '[': return token(LeftBracket);
        case ']': return token(RightBracket);
        case '{': return token(LeftBrace);
        case '}': return token(RightBrace);
        default: return stray();
        }
    }
};

} // namespace

std::unique_ptr<Scanner> make_scanner(const ScanJob& job) {
    return std::make_unique<SysYScanner>(job);
}

} // namespace quadc::syntax::handwritten::sysy
