// Error recovery (Dragon book, section 4.1.4): phrase-level recovery inserts a missing token, and panic-mode recovery
// skips to the next statement.
#include "syntax/token_stream.h"

#include "ast/builder.h"
#include "support/limits.h"
#include "syntax/common_mistakes.h"
#include "syntax/messages.h"
#include "syntax/token_buffer.h"
#include "syntax/wording.h"

#include <utility>

namespace quadc::syntax {

TokenStream::TokenStream(TokenBuffer& buffer, Diagnostics& diagnostics, ParseLog* log)
    : buffer_(buffer), job_{buffer.job().source, buffer.job().dialect, buffer.job().vocabulary, diagnostics},
      log_(log), insertions_{{{job_.vocabulary.find(")"), &messages::missing_parenthesis},
                              {job_.vocabulary.find("]"), &messages::missing_bracket},
                              {job_.vocabulary.find(";"), &messages::missing_semicolon}}} {
    current_ = fetch();
}

Token TokenStream::token_at(std::size_t index) const {
    return buffer_.at(index);
}

/// An error in the middle of a line may be the fault of the line before: `return` without its `;` swallows the `x` of a
/// following `x = 1;`. So one trial finds such lines, and a second ends the statement before each. A break is kept only
/// where it helped.
void TokenStream::plan_repairs(const Trial& trial) {
    is_repairing_ = true;
    breaks_ = find_suspects(trial);
    if (!breaks_.empty()) {
        for (const Offset useless : find_suspects(trial)) {
            breaks_.erase(useless);
        }
    }
}

std::set<Offset> TokenStream::find_suspects(const Trial& trial) const {
    Diagnostics ignored;
    TokenStream stream(buffer_, ignored, nullptr);
    stream.is_repairing_ = true;
    stream.breaks_ = breaks_;
    trial(stream);
    return std::move(stream.suspects_);
}

void TokenStream::start_repairing() {
    if (assumes_no_errors_) {
        throw ast::Abandoned(); // the tokens so far were not kept
    }
    if (std::exchange(is_repairing_, true)) {
        return;
    }
    // Nesting and statements have not been followed so far.
    current_ = buffer_.at(0);
    for (std::size_t index = 1; index < fetched_; ++index) {
        move_to(buffer_.at(index));
    }
}

Token TokenStream::repair(const Expectation& accepts) {
    if (!is_repairing_) {
        give_up();
        return {end_token, current_.range};
    }
    if (const std::optional<Token> missing = supply(accepts)) {
        return *missing;
    }
    fail(accepts);
    return {error_token, current_.range};
}

std::optional<Token> TokenStream::supply(const Expectation& accepts) {
    // Nothing is supplied after a `;`, or empty statements could follow for ever.
    if (!supplied_.empty() && supplied_.back().message == &messages::missing_semicolon) {
        return std::nullopt;
    }
    if (supplied_.size() > std::size_t{2} * limits::nesting) { // a grammar may take any number of closing brackets
        return std::nullopt;
    }
    for (const Insertion& insertion : insertions_) {
        if (insertion.kind != no_token && accepts(insertion.kind)) {
            note_expected(accepts);
            supplied_.push_back(insertion);
            must_break_ = must_break_ && insertion.message != &messages::missing_semicolon;
            return Token{insertion.kind, gap()};
        }
    }
    return std::nullopt;
}

void TokenStream::note_expected(const Expectation& accepts) {
    if (supplied_.empty() && job_.diagnostics.error_count() < most_syntax_errors) {
        expected_ = describe_expected(accepts, job_.vocabulary);
    }
}

void TokenStream::confirm_repairs() {
    for (const Insertion& insertion : supplied_) {
        Diagnostic& error = job_.diagnostics.error(gap(), *insertion.message);
        error.fix = job_.vocabulary[insertion.kind].alias;
        error.text += hint_for_missing({leading_, previous_, current_, expected_, job_});
        if (insertion.message == &messages::missing_semicolon) {
            nesting_.header_semicolons = std::max(nesting_.header_semicolons - 1, 0);
        }
    }
    supplied_.clear();
    is_just_resumed_ = false;
}

void TokenStream::fail(const Expectation& accepts) {
    note_expected(accepts);
    supplied_.clear();
    must_break_ = false;
    if (line_start_ != no_offset && (line_start_ != current_.range.begin || breaks_.contains(line_start_))) {
        suspects_.insert(line_start_);
    }
    if (!is_consequence()) {
        const Range place = current_.kind == end_token ? gap() : current_.range;
        job_.diagnostics.error(place, messages::unexpected, expected_, describe_found(current_, job_.source)).text +=
            hint_for_unexpected({leading_, previous_, current_, expected_, job_});
    }
    if (log_ != nullptr) {
        log_->error(current_);
    }
    give_up();
    if (std::exchange(last_failure_, current_.range.begin) == current_.range.begin) {
        advance(); // every failure must use up some input
    }
}

void TokenStream::skip_to(std::size_t index) {
    while (current_index() < index && current_.kind != end_token) {
        advance();
    }
}

void TokenStream::report_current(const Expectation& accepts) {
    if (!is_consequence()) {
        note_expected(accepts);
        const ErrorContext context{leading_, previous_, current_, expected_, job_};
        const std::string hint = hint_for_unexpected(context);
        job_.diagnostics.error(current_.range, messages::unexpected, expected_, describe_found(current_, job_.source))
            .text += hint.empty() && !starts_line() ? hint_for_missing(context) : hint;
    }
}

void TokenStream::reject(Range place, std::string_view text) {
    job_.diagnostics.error(place, messages::from_action, text);
    start_repairing();
    give_up();
}

/// Whether the current token is out of place only because of an error that has been reported.
bool TokenStream::is_consequence() const {
    if (current_.kind == end_token) {
        const std::vector<Diagnostic>& reported = job_.diagnostics.all();
        const bool comment_is_open = job_.diagnostics.has_errors() && reported.back().kind == &messages::open_comment;
        return has_failed_ || comment_is_open || job_.diagnostics.error_count() >= most_syntax_errors;
    }
    return has_failed_ && (is(current_, "else") || (is_just_resumed_ && nesting_.blocks == 0));
}

Token TokenStream::resume(const Expectation& accepts) {
    is_just_resumed_ = true;
    if (job_.vocabulary.find("{") != no_token && job_.vocabulary.find(";") != no_token) {
        return skip_statement();
    }
    // A name in the middle of a line is more likely the rest of the bad expression than the start of a statement.
    while (current_.kind != end_token && (!accepts(current_.kind) || (is(current_, "name") && !starts_line()))) {
        advance();
    }
    return advance();
}

/// Stops at the statement's `;`, or at a brace: the block that follows a bad `if (...)` is still parsed.
Token TokenStream::skip_statement() {
    const bool is_in_function = nesting_.blocks > 0;
    while (current_.kind != end_token) {
        const bool opens_block = is(current_, "{") && nesting_.initialisers == 0 && !is(previous_, "=");
        const bool closes_block = is(current_, "}") && nesting_.initialisers == 0;
        if (is_in_function && (opens_block || closes_block)) {
            break;
        }
        const bool ends_statement = is(current_, ";") && nesting_.header_semicolons == 0;
        advance();
        if ((ends_statement || closes_block) && (is_in_function || nesting_.blocks == 0)) {
            break;
        }
    }
    must_break_ = false;
    return current_.kind == end_token ? current_ : Token{job_.vocabulary.find(";"), gap()};
}

Token TokenStream::fetch() {
    if (job_.diagnostics.error_count() >= most_syntax_errors) {
        return {end_token, point_at(current_.range.end)};
    }
    const Token token = assumes_no_errors_ ? buffer_.scan_without_keeping() : buffer_.at(fetched_);
    ++fetched_;
    if (!buffer_.errors().empty()) {
        pass_lexical_errors();
    }
    return token;
}

/// Reports the lexical errors in the tokens that have been fetched so far.
[[gnu::cold]] void TokenStream::pass_lexical_errors() {
    while (lexical_errors_passed_ < buffer_.errors().size() &&
           buffer_.token_of_error(lexical_errors_passed_) < fetched_) {
        job_.diagnostics.add(buffer_.errors()[lexical_errors_passed_++]);
    }
}

/// Returns the token that was current.
Token TokenStream::advance() {
    if (current_.kind == end_token) {
        return current_;
    }
    move_to(fetch());
    return previous_;
}

void TokenStream::move_to(Token next) {
    follow_nesting();
    if (starts_statement()) {
        leading_ = current_;
    }
    previous_ = std::exchange(current_, next);
    must_break_ = breaks_.contains(current_.range.begin);
    if (starts_line()) {
        const bool runs_on = !is(previous_, ";") && !is(previous_, "{") && !is(previous_, "}");
        line_start_ = runs_on ? current_.range.begin : no_offset;
    }
}

void TokenStream::follow_nesting() {
    if (is(current_, "for")) {
        nesting_.header_semicolons = 2;
    } else if (is(current_, ";")) {
        nesting_ = {nesting_.blocks, 0, std::max(nesting_.header_semicolons - 1, 0)};
    } else if (is(current_, "{") && (nesting_.initialisers > 0 || is(previous_, "="))) {
        ++nesting_.initialisers;
    } else if (is(current_, "{")) {
        nesting_ = {nesting_.blocks + 1};
    } else if (is(current_, "}") && nesting_.initialisers > 0) {
        --nesting_.initialisers;
    } else if (is(current_, "}")) {
        nesting_ = {std::max(nesting_.blocks - 1, 0)};
    }
}

/// As far as tokens alone can tell.
bool TokenStream::starts_statement() const {
    const auto follows = [&](std::string_view alias) { return is(previous_, alias); };
    return previous_.kind == end_token || starts_line() || follows("{") || follows("}") || follows("else") ||
           follows("then") || follows("do") || follows("repeat") || follows(";");
}

bool TokenStream::starts_line() const {
    return job_.source.text({previous_.range.end, current_.range.begin}).find_first_of("\r\n") !=
           std::string_view::npos;
}

} // namespace quadc::syntax
