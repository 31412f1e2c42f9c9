// The hand-written form of grammar/minic.l. One character of lookahead decides every token, so this DFA never backs up.
#include "syntax/handwritten/dfa_scanner.h"
#include "syntax/handwritten/minic.h"

namespace quadc::syntax::handwritten::minic {
namespace {

class MiniCScanner final : public DfaScanner {
public:
    explicit MiniCScanner(const ScanJob& scan_job) : DfaScanner(scan_job, If) {}

private:
    TokenKind match() override {
        skip_layout();
        if (is_at_end()) {
            return end_token;
        }
        if (is_letter(peek())) {
            return word(Name);
        }
        if (is_digit(peek())) {
            skip_while(is_digit);
            return token(Number);
        }
        return punctuation();
    }

    void skip_layout() {
        skip_while(is_blank);
        while (peek() == '{') {
            skip_comment("{", "}");
            skip_while(is_blank);
        }
        cut();
    }

    TokenKind punctuation() {
        switch (advance()) {
        case '+': return token(Plus);
        case '-': return token(Minus);
        case '*': return token(Star);
        case '/': return token(Slash);
        case '=': return token(Equal);
        case '<': return token(follows('>') ? NotEqual : follows('=') ? LessEqual : Less);
        case '>': return token(follows('=') ? GreaterEqual : Greater);
        case ':': return token(follows('=') ? Assign : Colon);
        case ';': return token(Semicolon);
        case '(': return token(LeftParen);
        case ')': return token(RightParen);
        default: return stray();
        }
    }
};

} // namespace

std::unique_ptr<Scanner> make_scanner(const ScanJob& job) {
    return std::make_unique<MiniCScanner>(job);
}

} // namespace quadc::syntax::handwritten::minic
