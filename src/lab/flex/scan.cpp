// The matching loop, with start conditions, ^, trailing context, yyless and yymore.
#include "lab/flex/scan.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

constexpr int most_empty_matches = 100;

class ScanLoop {
public:
    ScanLoop(const Scanner& scanner, std::string_view text, Rivals rivals)
        : scanner_(scanner), dfa_(scanner.dfa), text_(text), rivals_(rivals) {}

    Scan run() {
        Scan result;
        for (const ScanRule& hook : scanner_.hooks) {
            if (!hook.action.doubt.empty()) {
                result.matches.push_back({&hook, &hook.action});
                return result;
            }
            change_condition(hook.action);
        }
        for (int empty_matches = 0; at_ < text_.size();) {
            const std::size_t start = at_;
            const Match& match = result.matches.emplace_back(next_match());
            if (match.action->outcome == Outcome::End || match.action->outcome == Outcome::Unknown ||
                match.action->exits) {
                return result;
            }
            empty_matches = at_ == start ? empty_matches + 1 : 0;
            if (empty_matches > most_empty_matches) {
                throw InputError(fmt::format("{}:{}: this rule takes no text, so the scanner would never finish",
                                             scanner_.file, match.rule->written.line));
            }
        }
        result.last_condition = condition_;
        if (const ScanRule* rule = end_rule()) {
            const auto end = static_cast<Offset>(text_.size());
            result.matches.push_back({rule, &rule->action, {end, end}, condition_});
        }
        return result;
    }

    void add_rivals(std::size_t start, Match& match) {
        at_ = start;
        at_line_start_ = start == 0 || text_[start - 1] == '\n';
        condition_ = match.condition;
        walk();
        // The rules before the winner matched too, but said REJECT.
        const std::vector<Rival> all = rivals_of(PatternId());
        if (const auto winner = std::ranges::find(all, match.rule, &Rival::rule); winner != all.end()) {
            match.length = winner->length;
            match.rivals.assign(winner + 1, all.end());
        }
    }

private:
    Match next_match() {
        Match match{.condition = condition_};
        match.state_at_end = walk();
        while (dfa_.states[path_.back()].accepted.empty()) {
            path_.pop_back(); // the default rule matches any one byte, so this ends
        }
        const PatternId winner = dfa_.states[path_.back()].accepted.front();
        match.rule = &scanner_.rules[winner];
        match.action = &match.rule->action;
        match.length = path_.size() - 1;
        if (rivals_ == Rivals::Listed) {
            match.rivals = rivals_of(winner);
        }

        std::size_t end = at_ + head_length(winner);
        const auto special = scanner_.text_actions.find(text_.substr(text_start_, end - text_start_));
        if (special != scanner_.text_actions.end() && match.action->outcome != Outcome::Skip) {
            match.action = &special->second;
        }
        at_line_start_ = end > text_start_ ? text_[end - 1] == '\n' : at_line_start_;
        end = std::min(end, text_start_ + match.action->kept_length.value_or(text_.size()));
        match.range = {static_cast<Offset>(text_start_), static_cast<Offset>(end)};
        at_ = end;
        text_start_ = match.action->joins_next ? text_start_ : end;
        change_condition(*match.action);
        return match;
    }

    /// Follows the automaton as far as it goes. Returns its last state if it was the text that ran out.
    DfaStateId walk() {
        path_.assign(1, Dfa::start(condition_, at_line_start_));
        for (const char byte : text_.substr(at_)) {
            const DfaStateId next = dfa_.step(path_.back(), byte);
            if (!next) {
                return {};
            }
            path_.push_back(next);
        }
        return path_.back();
    }

    std::size_t head_length(PatternId rule) const {
        const TrailingContext context = dfa_.contexts[rule];
        std::size_t length = path_.size() - 1;
        if (context.kind == TrailingContext::FixedHead) {
            return context.length;
        }
        while (context.kind == TrailingContext::Varying && length > 0 &&
               std::ranges::count(dfa_.states[path_[length]].head_ends, rule) == 0) {
            --length;
        }
        return length - context.length;
    }

    std::vector<Rival> rivals_of(PatternId winner) const {
        std::vector<Rival> rivals;
        for (std::size_t length = path_.size() - 1; length > 0; --length) {
            for (const PatternId id : dfa_.states[path_[length]].accepted) {
                const ScanRule* rule = &scanner_.rules[id];
                if (id != winner && !rule->is_default() && std::ranges::count(rivals, rule, &Rival::rule) == 0) {
                    rivals.push_back({rule, length});
                }
            }
        }
        return rivals;
    }

    void change_condition(const ScanAction& action) {
        for (const ConditionChange& change : action.changes) {
            if (change.kind == ConditionChange::Push) {
                saved_conditions_.push_back(condition_);
            }
            if (change.kind != ConditionChange::Pop) {
                condition_ = std::ranges::find(scanner_.conditions, change.condition) - scanner_.conditions.begin();
            } else if (!saved_conditions_.empty()) {
                condition_ = saved_conditions_.back();
                saved_conditions_.pop_back();
            }
        }
    }

    /// An <<EOF>> rule that names no condition serves all those that have none yet, exclusive ones too.
    const ScanRule* end_rule() const {
        for (const ScanRule& rule : scanner_.end_rules) {
            const std::vector<std::string>& names = rule.written.conditions;
            if (names.empty() || names.front() == "*" ||
                std::ranges::count(names, scanner_.conditions[condition_]) > 0) {
                return &rule;
            }
        }
        return nullptr;
    }

    const Scanner& scanner_;
    const Dfa& dfa_;
    std::string_view text_;
    Rivals rivals_;
    std::size_t at_ = 0;
    std::size_t text_start_ = 0; ///< before `at_` after yymore
    std::size_t condition_ = 0;
    bool at_line_start_ = true;
    std::vector<std::size_t> saved_conditions_;
    std::vector<DfaStateId> path_; ///< the state after each byte of the match in hand
};

} // namespace

Scan scan(const Scanner& scanner, std::string_view text, Rivals rivals) {
    return ScanLoop(scanner, text, rivals).run();
}

void require_certain(const Scanner& scanner, const Scan& scan, const Source& input) {
    if (scan.matches.empty() || scan.matches.back().action->doubt.empty()) {
        return;
    }
    const Match& match = scan.matches.back();
    const LineColumn place = input.locate(match.range.begin);
    const std::string pattern = printable(match.rule->pattern());
    throw InputError(
        fmt::format("cannot tell what {} ({}:{}) does without running it: {}\n"
                    "note: the scanner reaches it at {}:{}:{}\n"
                    "note: --compile builds and runs the scanner; or give an action in a --map file, as in `{} {}`",
                    pattern, scanner.file, match.rule->written.line, match.action->doubt, input.name(), place.line,
                    place.column, pattern, match.length > 0 ? "return TOKEN;" : ";"));
}

void add_rivals(const Scanner& scanner, std::string_view text, std::size_t start, Match& match) {
    ScanLoop(scanner, text, Rivals::Listed).add_rivals(start, match);
}

std::string token_name(const Match& match, std::string_view text) {
    if (match.action->outcome == Outcome::Character && match.range.begin < text.size()) {
        return character_literal(text[match.range.begin]);
    }
    return match.action->token;
}

std::string outcome_text(const ScanAction& action) {
    switch (action.outcome) {
    case Outcome::Skip: return action.joins_next ? "(more)" : "(skip)";
    case Outcome::Token: return action.token;
    case Outcome::Character: return "yytext[0]";
    case Outcome::End: return "(end)";
    case Outcome::Error: return "(error)";
    default: return "(unknown)";
    }
}

std::string result_text(const Match& match, std::string_view text) {
    if (match.rule->is_default() && match.action->outcome == Outcome::Skip) {
        return "(echo)";
    }
    const std::string token = token_name(match, text);
    return token.empty() ? outcome_text(*match.action) : token;
}

} // namespace quadc::lab::grammar
