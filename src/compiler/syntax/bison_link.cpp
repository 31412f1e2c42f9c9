// The careful way of feeding a Bison parser, which asks it about each token first.
#include "syntax/bison_link.h"

namespace quadc::syntax {

Token BisonLink::next_carefully(const Expectation& accepts, TopStates states) {
    log_shift(states);
    if (is_recovering_) {
        lookahead_ = tokens_.resume(accepts);
    } else {
        lookahead_ = accepts(tokens_.current().kind) ? tokens_.take() : tokens_.mend(accepts);
    }
    is_recovering_ = lookahead_->kind == error_token;
    return *lookahead_;
}

void BisonLink::log_reduction(std::string_view nonterminal, int count, bool holds_lookahead, TopStates states) {
    if (!holds_lookahead) {
        log_shift(states);
    }
    tokens_.log()->enter_state(states.top);
    tokens_.log()->reduce(nonterminal, count);
}

void BisonLink::log_shift(TopStates states) {
    if (lookahead_ && is_logging()) {
        tokens_.log()->enter_state(states.beneath);
        tokens_.log()->shift(*lookahead_);
    }
    if (is_logging()) {
        tokens_.log()->enter_state(states.top);
    }
    lookahead_.reset();
}

} // namespace quadc::syntax
