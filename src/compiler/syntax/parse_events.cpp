// Replays a log on a stack, as the parser itself did.
#include "syntax/parse_events.h"

#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace quadc::syntax {
namespace {

std::string spaced(std::span<const std::string> words) {
    return fmt::format("{}", fmt::join(words, " "));
}

class Replayer {
public:
    Replayer(const Vocabulary& vocabulary, const Source& source, const std::function<void(const ParseEvent&)>& visit)
        : vocabulary_(vocabulary), source_(source), visit_(visit) {}

    void bottom_up(const ParseStep& step) {
        state_ = step.state;
        if (step.kind == ParseStep::Kind::Shift) {
            stack_.push_back(symbol_of(step.token));
            tell_token("shift", step.token);
            return;
        }
        const std::string right_side = step.count == 0 ? "%empty" : spaced(std::span(stack_).last(step.count));
        std::string rule = fmt::format("{}: {}", step.nonterminal, right_side);
        stack_.resize(stack_.size() - step.count);
        stack_.emplace_back(step.nonterminal);
        tell("reduce", std::move(rule));
    }

    void top_down(const CallStep& call) {
        const std::string function = call.is_return() ? stack_.back() : std::string(call.function);
        call.is_return() ? stack_.pop_back() : stack_.push_back(function);
        tell(call.is_return() ? "return" : "call", function);
    }

    void tell_token(std::string_view action, Token token) {
        position_ = token.range.begin;
        const bool is_supplied = action != "error" && token.range.begin == token.range.end;
        tell(action,
             fmt::format("{} {}{}", vocabulary_[token.kind].name, printable(text_of(token, vocabulary_, source_)),
                         is_supplied ? " (missing, and supplied)" : ""));
    }

    void tell(std::string_view action, std::string what) {
        visit_({action, std::move(what), position_, stack_, state_});
    }

private:
    /// A token as the grammar's rules spell it.
    std::string symbol_of(Token token) const {
        const auto [name, alias] = vocabulary_[token.kind];
        const bool is_fixed = text_of(token, vocabulary_, source_) == alias && alias != "name";
        return is_fixed ? fmt::format("\"{}\"", alias) : std::string(name);
    }

    const Vocabulary& vocabulary_;
    const Source& source_;
    const std::function<void(const ParseEvent&)>& visit_;
    std::vector<std::string> stack_;
    Offset position_ = 0;
    int state_ = -1;
};

} // namespace

void for_each_event(const ParseLog& log, const Vocabulary& vocabulary, const Source& source,
                    const std::function<void(const ParseEvent&)>& visit) {
    Replayer replayer(vocabulary, source, visit);
    auto call = log.calls().begin();
    const auto tell_calls_before = [&](std::size_t step) {
        for (; call != log.calls().end() && call->step <= step; ++call) {
            replayer.top_down(*call);
        }
    };
    for (std::size_t index = 0; index < log.steps().size(); ++index) {
        const ParseStep& step = log.steps()[index];
        tell_calls_before(index);
        if (step.kind == ParseStep::Kind::Error) {
            replayer.tell_token("error", step.token);
            return;
        }
        if (log.calls().empty()) {
            replayer.bottom_up(step);
        } else if (step.kind == ParseStep::Kind::Shift) {
            replayer.tell_token("match", step.token);
        }
    }
    tell_calls_before(log.steps().size());
    replayer.tell("accept", "");
}

void replay(const ParseLog& log, const Vocabulary& vocabulary, const Source& source, const Trace& trace) {
    for_each_event(log, vocabulary, source, [&](const ParseEvent& event) {
        constexpr std::size_t shown = 6;
        const std::string top = spaced(event.stack.last(std::min(shown, event.stack.size())));
        trace(
            {event.action,
             fmt::format("{:<7}{:<56} | {}{}", event.action, event.what, event.stack.size() > shown ? "... " : "", top),
             event.position});
    });
}

} // namespace quadc::syntax
