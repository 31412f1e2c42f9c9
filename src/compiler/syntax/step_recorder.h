// Follows a Bison parser from the macros of bison_hooks.h, and writes its shifts and reductions in a ParseLog.
#pragma once

#include "syntax/parse_log.h"

#include <optional>

namespace quadc::syntax {

class StepRecorder {
public:
    /// The log may be null.
    explicit StepRecorder(ParseLog* log) : log_(log) {}

    /// `nonterminal` is a function that gives the name of the rule's left side.
    template <typename Stack, typename Name>
    void before_reduction(const Stack& stack, Name nonterminal, int count) {
        catch_up(stack);
        height_ += 1 - count;
        if (log_ != nullptr) [[unlikely]] {
            log_->reduce(nonterminal(), count);
        }
    }

    template <typename Stack>
    void before_error_symbol(const Stack& stack) {
        height_ = stack.size() + 1;
        record_error();
    }

    /// The parser does not accept the text. The log ends at the first such call.
    void record_error() {
        first_error_ = first_error_.value_or(lookahead_);
        if (log_ != nullptr) {
            log_->error(lookahead_);
        }
    }

    /// The latest token at that call.
    std::optional<Token> first_error() const { return first_error_; }

protected:
    /// Bison has no hook at a shift. It shows at the next hook, as a stack that is one symbol higher than expected.
    template <typename Stack>
    void catch_up(const Stack& stack) {
        if (stack.size() > height_) {
            ++height_;
            is_shifted_ = true;
            if (log_ != nullptr) [[unlikely]] {
                log_->enter_state(stack[1].state);
                log_->shift(lookahead_);
            }
        }
        if (log_ != nullptr) [[unlikely]] {
            log_->enter_state(stack[0].state);
        }
    }

    /// Makes the results of `yylex`.
    TokenKind hand_over(Token token, Range& location) {
        lookahead_ = token;
        is_shifted_ = false;
        location = token.range;
        return token.kind;
    }

    /// The token that was last handed over, and whether the parser has been seen to shift it.
    Token lookahead() const { return lookahead_; }
    bool is_shifted() const { return is_shifted_; }

private:
    ParseLog* log_;
    Token lookahead_;
    std::optional<Token> first_error_;
    bool is_shifted_ = false;
    std::ptrdiff_t height_ = 1;
};

/// The text that the right side of a rule covers. `parts` counts from 1, and part 0 is what came before the rule.
template <typename Parts>
Range span_of(const Parts& parts, int count) {
    if (count == 1) {
        return parts[1].location;
    }
    int first = 1;
    while (first < count && parts[first].location.begin == parts[first].location.end) {
        ++first;
    }
    const Offset end = parts[count].location.end;
    return {count > 0 ? std::min(parts[first].location.begin, end) : end, end};
}

} // namespace quadc::syntax
