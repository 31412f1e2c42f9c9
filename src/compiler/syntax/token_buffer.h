// The tokens of one file, scanned when they are first asked for and then kept. So error repair can go over the file
// several times, while each of the scanner's actions runs once.
#pragma once

#include "support/diagnostics.h"
#include "syntax/scanner.h"

#include <memory>
#include <vector>

namespace quadc::syntax {

class TokenBuffer {
public:
    TokenBuffer(const Source& source, const lang::Dialect& dialect, const Vocabulary& vocabulary, MakeScanner make)
        : job_{source, dialect, vocabulary, errors_}, scanner_(make(job_)) {}

    /// Past the last token there is `end_token` for ever.
    Token at(std::size_t index) {
        while (index >= count_) {
            tokens_.push_back(scan_without_keeping());
        }
        return tokens_[index];
    }

    /// The first token that has not been scanned yet. After this call, `at` and `all` may not be used.
    Token scan_without_keeping() {
        const Token token = scanner_->next();
        if (!errors().empty()) [[unlikely]] {
            token_of_error_.resize(errors().size(), count_);
        }
        ++count_;
        return token;
    }

    /// Every token but the end.
    std::vector<Token> all() {
        std::vector<Token> tokens;
        while (at(tokens.size()).kind != end_token) {
            tokens.push_back(tokens_[tokens.size()]);
        }
        return tokens;
    }

    /// The lexical errors and warnings so far, and the index of the token that was being scanned at each.
    const std::vector<Diagnostic>& errors() const { return errors_.all(); }
    std::size_t token_of_error(std::size_t error) const { return token_of_error_[error]; }

    const ScanJob& job() const { return job_; }

private:
    Diagnostics errors_;
    const ScanJob job_;
    const std::unique_ptr<Scanner> scanner_;
    std::vector<Token> tokens_;
    std::size_t count_ = 0;
    std::vector<std::size_t> token_of_error_;
};

} // namespace quadc::syntax
