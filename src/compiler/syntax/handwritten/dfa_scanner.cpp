// Words, comments and stray characters.
#include "syntax/handwritten/dfa_scanner.h"

#include "support/source.h"

namespace quadc::syntax::handwritten {

DfaScanner::DfaScanner(const ScanJob& scan_job, TokenKind first_keyword)
    : Scanner(scan_job), start_(job.source.text().data()), next_(start_), end_(start_ + job.source.text().size()) {
    for (TokenKind kind = first_keyword; is_letter(job.vocabulary[kind].alias.front()); ++kind) {
        keywords_[job.vocabulary[kind].alias.front()].push_back(kind);
    }
}

TokenKind DfaScanner::string_token(TokenKind kind) {
    matched(lexeme().size());
    keep(check_string());
    start_ = next_;
    return kind;
}

TokenKind DfaScanner::word(TokenKind name) {
    skip_while([](char c) { return is_word_character(c); });
    for (const TokenKind keyword : keywords_[*start_]) {
        if (job.vocabulary[keyword].alias == lexeme()) {
            return token(keyword);
        }
    }
    return token(name);
}

TokenKind DfaScanner::stray() {
    constexpr std::size_t longest_character = 4;
    const auto is_ascii = [](char c) { return (c & 0x80) == 0; };
    keep(1);
    while (!is_ascii(*start_) && !starts_character(peek()) && lexeme().size() < longest_character) {
        advance();
    }
    return token(invalid_token);
}

void DfaScanner::skip_comment(std::string_view opener, std::string_view terminator) {
    cut();
    keep(opener.size());
    cut();
    open_comment();
    const std::string_view rest(next_, end_ - next_);
    const std::size_t length = rest.find(terminator);
    keep(length == std::string_view::npos ? rest.size() : length + terminator.size());
    cut();
    if (length == std::string_view::npos) {
        report_open_comment(terminator);
    }
}

void DfaScanner::skip_c_layout() {
    skip_while([](char c) { return is_blank(c); });
    while (peek() == '/' && (peek(1) == '/' || peek(1) == '*')) {
        if (peek(1) == '/') {
            skip_while(is_within_line);
        } else {
            skip_comment("/*", "*/");
        }
        skip_while(is_blank);
    }
    cut();
}

} // namespace quadc::syntax::handwritten
