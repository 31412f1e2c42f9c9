// An LR parser that has only states on its stack.
#include "syntax/lr_tables.h"

namespace quadc::syntax {
namespace {

class Recogniser {
public:
    Recogniser(const LrTables& tables, TokenStream& tokens) : tables_(tables), tokens_(tokens) {}

    void run() {
        StackLimit limit(tokens_.vocabulary());
        while (limit.allows(stack_.size())) {
            reduce_before(no_token);
            Token token = tokens_.current();
            if (!accepts_(token.kind)) {
                token = tokens_.repair(accepts_);
            } else {
                tokens_.take();
            }
            if (token.kind == error_token) {
                token = recover();
            }
            limit.count(token);
            if (!shift(token.kind) || token.kind == end_token) {
                return;
            }
        }
    }

private:
    /// Makes the reductions that the lookahead calls for, and returns the action that follows them.
    int reduce_before(TokenKind lookahead) {
        int action = tables_.action(stack_.back(), lookahead);
        while (action < 0) {
            stack_.resize(stack_.size() - tables_.length(-action) + 1); // the left side replaces the right
            stack_.back() = tables_.go_to(stack_[stack_.size() - 2], -action);
            action = tables_.action(stack_.back(), lookahead);
        }
        return action;
    }

    bool shift(TokenKind kind) {
        const int state = reduce_before(kind);
        if (state == 0) {
            tokens_.give_up();
            return false;
        }
        stack_.push_back(state);
        return true;
    }

    /// Pops states until one shifts `error`, as Bison does. Returns the token to go on with.
    Token recover() {
        while (tables_.action(stack_.back(), error_token) <= 0) {
            if (stack_.size() == 1) {
                return {invalid_token};
            }
            stack_.pop_back();
        }
        shift(error_token);
        return tokens_.resume(accepts_);
    }

    const LrTables& tables_;
    TokenStream& tokens_;
    std::vector<int> stack_{0};
    const Expectation accepts_ = [this](TokenKind kind) {
        return tables_.accepts([this](std::size_t depth) { return stack_[stack_.size() - 1 - depth]; }, kind);
    };
};

} // namespace

bool LrTables::accepts(const StateAt& state_at, TokenKind kind) const {
    // The real stack is left alone: the reductions only hide some of it, and push their states here.
    std::size_t hidden = 0;
    std::vector<int> pushed;
    const auto top = [&] { return pushed.empty() ? state_at(hidden) : pushed.back(); };
    int next = action(top(), kind);
    while (next < 0) {
        const auto count = static_cast<std::size_t>(length(-next));
        const std::size_t own = std::min(count, pushed.size());
        pushed.resize(pushed.size() - own);
        hidden += count - own;
        pushed.push_back(go_to(top(), -next));
        next = action(top(), kind);
    }
    return next > 0;
}

void LrTables::recognise(TokenStream& tokens) const {
    Recogniser(*this, tokens).run();
}

} // namespace quadc::syntax
