// Repair by insertion, and recovery by skipping to the next statement.
#include "syntax/token_stream.h"

#include "syntax/common_mistakes.h"
#include "syntax/messages.h"
#include "syntax/wording.h"

#include <utility>

namespace quadc::syntax {

TokenStream::TokenStream(Scanner& scanner, const ScanJob& job, const Mending& mending, ParseLog* log)
    : scanner_(scanner), job_(job), mending_(mending),
      log_(log), closers_{{{job.vocabulary.find(")"), &messages::missing_parenthesis},
                           {job.vocabulary.find("]"), &messages::missing_bracket},
                           {job.vocabulary.find(";"), &messages::missing_semicolon}}},
      current_(scanner.next()) {}

Token TokenStream::mend(const Expectation& accepts) {
    if (!mending_.is_careful) {
        has_failed_ = true;
        return current_ = {end_token, current_.range};
    }
    if (supplied_.empty() && job_.diagnostics.error_count() < most_syntax_errors) {
        expected_ = describe_expected(accepts, job_.vocabulary);
    }
    // Nothing is supplied after a `;`, or empty statements could follow for ever.
    const bool has_ended_statement = !supplied_.empty() && supplied_.back().message == &messages::missing_semicolon;
    for (const Closer& closer : closers_) {
        if (!has_ended_statement && closer.kind != no_token && accepts(closer.kind)) {
            supplied_.push_back(closer);
            must_break_ = must_break_ && closer.message != &messages::missing_semicolon;
            return {closer.kind, gap()};
        }
    }
    return fail();
}

Token TokenStream::take_carefully() {
    confirm_repairs();
    return advance();
}

void TokenStream::confirm_repairs() {
    for (const Closer& closer : supplied_) {
        Diagnostic& error = job_.diagnostics.error(gap(), *closer.message);
        error.fix = job_.vocabulary[closer.kind].alias;
        error.text += hint_for_closer({leading_, previous_, current_, expected_, job_});
        if (closer.message == &messages::missing_semicolon) {
            nesting_.header_semicolons = std::max(nesting_.header_semicolons - 1, 0);
        }
    }
    supplied_.clear();
    is_just_resumed_ = false;
}

/// Withdraws the closers that did not help, and reports the token that they were to make room for.
Token TokenStream::fail() {
    supplied_.clear();
    must_break_ = false;
    if (line_start_ != no_offset && (line_start_ != current_.range.begin || mending_.breaks.contains(line_start_))) {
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
    has_failed_ = true;
    if (std::exchange(last_failure_, current_.range.begin) == current_.range.begin) {
        advance(); // every failure must use up some input
    }
    return {error_token, current_.range};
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
    if (job_.vocabulary.find("{") != no_token) {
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

Token TokenStream::advance() {
    if (current_.kind == end_token) {
        return current_;
    }
    follow_nesting();
    if (starts_statement()) {
        leading_ = current_;
    }
    previous_ = std::exchange(current_, scanner_.next());
    must_break_ = mending_.breaks.contains(current_.range.begin);
    if (starts_line()) {
        const bool runs_on = !is(previous_, ";") && !is(previous_, "{") && !is(previous_, "}");
        line_start_ = runs_on ? current_.range.begin : no_offset;
    }
    return previous_;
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
