// Chooses each token that a Bison parser is given, and turns the parser's failures into diagnostics.
#include "syntax/bison_link.h"

#include "support/diagnostics.h"
#include "syntax/least_cost_repair.h"
#include "syntax/messages.h"

namespace quadc::syntax {
namespace {

/// Whether an error here would be caught by a rule such as `"(" error ")"`, and not by one that skips to the end of the
/// statement. Such a rule comes before any repair, or it would seldom be used.
bool has_specific_error_rule(const LrTables& tables, const StateAt& state_at, std::size_t height, TokenKind semicolon) {
    constexpr std::size_t most_searched = 1000; // a chain of `else if` makes the stack as high as the chain is long
    for (std::size_t depth = 0; depth < std::min(height, most_searched); ++depth) {
        if (const int after_error = tables.action(state_at(depth), error_token); after_error > 0) {
            return tables.action(after_error, semicolon) == 0;
        }
    }
    return false;
}

} // namespace

void BisonLink::plan_repairs(const LrTables& tables) {
    if (tokens_.assumes_no_errors() || !tables.finds_error(tokens_)) {
        return;
    }
    if (searches_for_repairs()) {
        tokens_.start_repairing();
    } else {
        tokens_.plan_repairs([&](TokenStream& trial) { tables.recognise(trial); });
    }
}

bool BisonLink::searches_for_repairs() const {
    return tokens_.job().dialect.demands(lang::Rule::LeastCostRepair);
}

/// In a file with errors, the next token may be one that the file lacks.
Token BisonLink::choose_token(const LrTables& tables, const StateAt& state_at, std::size_t height, bool is_recovering) {
    const auto accepts = [&](TokenKind kind) { return tables.accepts(state_at, kind); };
    if (std::exchange(must_resume_, false)) {
        const Token resumed = tokens_.resume(accepts);
        if (!accepts(resumed.kind)) {
            finish(1);
            throw ast::Abandoned();
        }
        return resumed;
    }
    if (is_recovering) {
        tokens_.cancel_break(); // a repair is an error too, and Bison reports none while it is recovering
    } else if (tokens_.is_repairing()) {
        if (accepts(tokens_.current().kind)) {
            tokens_.confirm_repairs();
        } else if (searches_for_repairs()) {
            Range ignored;
            hand_over(tokens_.current(), ignored); // so that the log ends at this token
            report_errors_by_repair(tables, tokens_);
            finish(1);
            throw ast::Abandoned();
        } else if (!has_specific_error_rule(tables, state_at, height, tokens_.vocabulary().find(";"))) {
            if (const std::optional<Token> missing = tokens_.supply(accepts)) {
                return *missing;
            }
        }
    }
    return hold_current();
}

void BisonLink::report_syntax_error(const std::vector<TokenKind>& expected) {
    tokens_.start_repairing();
    const Range place = tokens_.current().range;
    tokens_.fail([&](TokenKind kind) { return std::ranges::count(expected, kind) > 0; });
    holds_current_ = holds_current_ && tokens_.current().range == place;
}

void BisonLink::begin_recovery() {
    constexpr int most_recoveries_at_token = 100; // a rule such as `error { yyerrok; }` would go on for ever
    tokens_.start_repairing();
    tokens_.give_up();
    if (++recoveries_at_token_ > most_recoveries_at_token) {
        finish(1);
        throw ast::Abandoned();
    }
}

void BisonLink::skip_statement() {
    tokens_.start_repairing();
    if (std::exchange(holds_current_, false) && is_shifted()) {
        tokens_.take();
    }
    must_resume_ = true;
}

void BisonLink::finish(int status) {
    if (status == 0 && !first_error()) {
        return;
    }
    record_error();
    tokens_.start_repairing();
    tokens_.give_up();
    if (!tokens_.diagnostics().has_errors()) { // YYERROR and YYABORT print nothing, but quadc never fails in silence
        tokens_.reject(first_error()->range, messages::rejected_silently);
    }
}

} // namespace quadc::syntax
