// Applies the dialect's keywords to each match, checks strings and characters, and reports the lexical errors.
#include "syntax/scanner.h"

#include "lang/library.h"
#include "support/failure.h"
#include "support/text.h"
#include "syntax/common_mistakes.h"
#include "syntax/messages.h"

#include <numeric>

namespace quadc::syntax {
namespace {

/// Where the quote that begins the text is closed; past its end if nowhere.
std::size_t closing_quote(std::string_view text, bool has_escaped_quotes) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != text.front()) {
        at += has_escaped_quotes && text[at] == '\\' ? 2 : 1;
    }
    return at;
}

/// Whether what follows this text begins an argument, in a statement that calls `scanf`.
bool is_argument_of_scanf(std::string_view before) {
    constexpr std::size_t furthest_searched = 400;
    before = trimmed(before.substr(before.size() - std::min(before.size(), furthest_searched)));
    const std::size_t call = before.rfind("scanf");
    return before.ends_with(',') && call != std::string_view::npos && before.find(");", call) == std::string_view::npos;
}

} // namespace

Scanner::Scanner(const ScanJob& scan_job) : job(scan_job), in_dialect_(job.vocabulary.size()) {
    std::iota(in_dialect_.begin(), in_dialect_.end(), 0);
    const TokenKind name = job.vocabulary.find("name");
    for (const std::string_view word : split(job.dialect.plain_words, ' ')) {
        if (const TokenKind keyword = job.vocabulary.find(word); keyword != no_token) {
            in_dialect_[keyword] = name == no_token ? keyword : name;
        }
    }
    const std::vector<TokenName>& tokens = job.vocabulary.tokens;
    const auto scanned = std::ranges::find(tokens, job.dialect.replaced_token.scanned, &TokenName::name);
    const auto parsed = std::ranges::find(tokens, job.dialect.replaced_token.parsed, &TokenName::name);
    if (scanned != tokens.end() && parsed != tokens.end()) {
        in_dialect_[scanned - tokens.begin()] = static_cast<TokenKind>(parsed - tokens.begin());
    }
}

Token Scanner::next() {
    const TokenKind kind = job.diagnostics.error_count() < most_syntax_errors ? match() : end_token;
    if (kind == end_token) {
        return {end_token, {position_, position_}};
    }
    return {kind == invalid_token ? report_stray() : in_dialect_[kind], last_match()};
}

void Scanner::refuse_other_buffer() {
    throw InputError("a scanner may read only the source file, but this one has switched to another buffer");
}

void Scanner::report(std::string_view problem) {
    job.diagnostics.error(last_match(), messages::from_scanner, problem);
}

void Scanner::open_comment() {
    comment_opener_ = last_match();
    // No byte of "*/" can be part of a GBK character, so only a comment in braces could end too early.
    if (job.source.text(comment_opener_) == "{") {
        if (const std::size_t end = job.source.text().find('}', position_); end != std::string_view::npos) {
            gbk_.report_hidden('}', {position_, static_cast<Offset>(end + 1)}, job.diagnostics);
        }
    }
}

void Scanner::report_open_comment(std::string_view terminator) {
    if (job.dialect.allows(lang::Feature::OpenComments)) {
        job.diagnostics.warning(comment_opener_, messages::open_comment, terminator);
    } else {
        job.diagnostics.error(comment_opener_, messages::open_comment, terminator);
    }
}

void Scanner::report_half_operator() {
    const std::string_view half = job.source.text(last_match());
    const std::string_view reader =
        lang::library_name(job.dialect.library, {ir::Routine::GetInt, ir::Routine::GetIntLine});
    if (half == "&" && !reader.empty() && is_argument_of_scanf(job.source.text({0, last_match().begin}))) {
        job.diagnostics.error(last_match(), messages::no_addresses, reader);
    } else {
        job.diagnostics.error(last_match(), messages::half_operator, half);
    }
}

void Scanner::check_character() {
    gbk_.report_hidden('\\', last_match(), job.diagnostics);
    const std::string_view text = job.source.text(last_match());
    if (closing_quote(text, true) >= text.size()) {
        job.diagnostics.error(last_match(), messages::open_character);
    }
}

int Scanner::check_string() {
    constexpr std::size_t most_given_back = 256; // it is scanned again, which a long line could make quadratic
    const std::string_view text = job.source.text(last_match());
    const std::size_t quote = closing_quote(text, job.dialect.allows(lang::Feature::EscapedQuotes));
    const auto end = static_cast<Offset>(last_match().begin + std::min(quote, text.size()));
    gbk_.report_hidden('\\', {last_match().begin, end}, job.diagnostics);
    if (quote >= text.size() || text.size() - quote > most_given_back) {
        job.diagnostics.error(last_match(), messages::open_string);
        return static_cast<int>(text.size());
    }
    position_ = last_match().begin;
    matched(quote + 1);
    if (job.dialect.demands(lang::Rule::PlainFormats)) {
        check_plain_format(text.substr(1, quote - 1));
    }
    return static_cast<int>(quote + 1);
}

void Scanner::check_plain_format(std::string_view format) {
    for (std::size_t at = 0; at < format.size(); ++at) {
        const std::string_view rest = format.substr(at);
        const char byte = rest.front();
        const bool is_plain = byte == ' ' || byte == '!' || (byte >= '(' && byte <= '~' && byte != '\\');
        if (!is_plain && !rest.starts_with("%d") && !rest.starts_with("\\n")) {
            const auto place = static_cast<Offset>(last_match().begin + 1 + at);
            job.diagnostics.error({place, place + 1}, messages::bad_format, job.dialect.name,
                                  printable(rest.substr(0, 1)));
            return;
        }
    }
}

/// A look-alike, such as a full-width semicolon, is reported and then taken for what was meant.
[[gnu::cold]] TokenKind Scanner::report_stray() {
    if (match_length_ == 0) { // an <<EOF>> rule has returned it
        return invalid_token;
    }
    const StrayCharacter stray = describe_stray(job.source.text(last_match()));
    Diagnostic& error = job.diagnostics.error(last_match(), messages::stray, stray.description);
    error.text += hint_for_stray(last_match(), job);
    const TokenKind meant = job.vocabulary.find({&stray.look_alike, 1});
    return meant == no_token ? invalid_token : meant;
}

} // namespace quadc::syntax
