// A match is open from its record until the scanner returns or matches again. Only then is its outcome known.
#include "lab/compiled/trace.h"

#include "lab/common/c_code.h"
#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <tuple>

namespace quadc::lab::grammar {
namespace {

/// Stands for the code above the first rule, which can return a token with no match.
const ScanRule entry_rule{{"%{", "", {}, 1}, {.outcome = Outcome::Unknown}};

/// False if the scanner's own code calls the function only as a statement, or only for the token's value.
bool may_use_result(const FlexFile& file, std::string_view function) {
    const std::string code =
        file.preamble + file.entry_code + joined(file.rules, ";", &FlexRule::code) + ";" + file.epilogue;
    const Words words = c_words(code);
    bool is_called = false;
    std::size_t statement = 0;
    for (std::size_t at = 1; at < words.size(); ++at) {
        const std::string_view before = words[at - 1];
        statement = is_listed("; { }", before) ? at : statement;
        if (words[at] == function) {
            const bool is_declaration =
                before == "*" || (is_letter(before.front()) && !is_listed("return else", before));
            const bool is_discarded =
                statement == at || before == ")" || before == "else" || words[statement] == "yylval";
            if (!is_declaration && !is_discarded) {
                return true;
            }
            is_called |= !is_declaration;
        }
    }
    return !is_called;
}

class TraceReader {
public:
    TraceReader(std::string_view records, const TraceContext& context, std::string_view input, Rivals rivals)
        : rest_(records), context_(context), scanner_(context.scanner), namer_(context), input_(input),
          rivals_(rivals) {}

    Trace read(std::optional<int> exit_status) && {
        while (rest_.ends_with('\n') && !trace_.has_ended) {
            const char kind = rest_.front();
            rest_.remove_prefix(1);
            switch (kind) {
            case 'M': read_match(); break;
            case 'E': read_end_rule(); break;
            case 'U': read_missing_call(); break;
            case 'L': drop_repeats_at_end(); break;
            default: read_return(kind);
            }
            rest_.remove_prefix(std::min(end_of_line(rest_, 0) + 1, rest_.size()));
        }
        if (is_open_) {
            close_match(!exit_status        ? Outcome::Skip
                        : *exit_status == 0 ? Outcome::End
                                            : Outcome::Error,
                        "", condition_);
            trace_.has_ended = exit_status.has_value();
        }
        trace_.scan.last_condition = trace_.has_ended ? condition_at_end_.value_or(condition_) : 0;
        return std::move(trace_);
    }

private:
    long number() {
        long value = 0;
        const char* end = rest_.data() + rest_.size();
        rest_.remove_prefix(std::from_chars(std::min(rest_.data() + 1, end), end, value).ptr - rest_.data());
        return value;
    }

    std::size_t condition() {
        const auto value = static_cast<std::size_t>(number());
        return value < scanner_.conditions.size() ? value : 0;
    }

    Match& open_match(const ScanRule& rule, Range range, std::size_t condition) {
        if (is_open_) {
            close_match(Outcome::Skip, "", condition);
        }
        is_open_ = true;
        condition_ = condition;
        return trace_.scan.matches.emplace_back(Match{&rule, &rule.action, range, condition});
    }

    void close_match(Outcome outcome, const std::string& token, std::size_t next_condition) {
        Match& match = trace_.scan.matches.back();
        const ScanAction*& known = actions_[{match.rule, outcome, token, match.condition, next_condition}];
        if (known == nullptr) {
            ScanAction action{.outcome = outcome,
                              .token = token,
                              .joins_next = match.rule->action.joins_next,
                              .prints = match.rule->action.prints};
            if (next_condition != match.condition) {
                action.changes.push_back({ConditionChange::Begin, scanner_.conditions[next_condition]});
            }
            known = trace_.scan.observed.emplace_back(std::make_unique<ScanAction>(action)).get();
        }
        match.action = known;
        is_open_ = false;
        condition_ = next_condition;
    }

    Offset last_end() const { return trace_.scan.matches.empty() ? 0 : trace_.scan.matches.back().range.end; }

    void read_match() {
        const PatternId rule(number() - 1);
        const std::size_t in_condition = condition();
        const long start = number();
        const long end = number();
        const auto length = static_cast<std::size_t>(number());
        const std::string_view text = rest_.substr(1, length);
        rest_.remove_prefix(1 + text.size());
        if (!scanner_.rules.contains(rule)) {
            throw InputError(fmt::format("the compiled scanner of {} overwrote its own memory", scanner_.file));
        }
        const long begin = end - std::ssize(text);
        if (begin < 0 || end > std::ssize(input_) || input_.substr(begin, text.size()) != text) {
            open_match(scanner_.rules[rule], point_at(last_end()), in_condition).other_text = text;
            return;
        }
        // An action that returned no token gave back the rest of its text with yyless.
        if (is_open_ && start < last_end() && start >= trace_.scan.matches.back().range.begin) {
            trace_.scan.matches.back().range.end = static_cast<Offset>(start);
        }
        Match& match =
            open_match(scanner_.rules[rule], {static_cast<Offset>(begin), static_cast<Offset>(end)}, in_condition);
        if (rivals_ == Rivals::Listed) {
            add_rivals(scanner_, input_, start, match);
        }
    }

    void read_end_rule() {
        const long line = number();
        // Several <<EOF>> rules that are joined by | have the line of the last.
        const auto is_reached = [&](const ScanRule& rule) { return rule.written.line >= line; };
        const auto rule = std::ranges::find_if(scanner_.end_rules, is_reached);
        const std::size_t in_condition = condition();
        condition_at_end_ = condition_at_end_.value_or(in_condition);
        open_match(rule == scanner_.end_rules.end() ? entry_rule : *rule, point_at(static_cast<Offset>(input_.size())),
                   in_condition);
    }

    void read_return(char kind) {
        const long value = number();
        const auto length = static_cast<Offset>(number());
        const std::size_t next_condition = condition();
        trace_.has_ended = value <= 0;
        // At the end of the input, Flex itself returns 0 after a rule that returned nothing.
        const bool is_flexs_end = trace_.has_ended && (!is_open_ || !is_own_end(trace_.scan.matches.back()));
        if (is_flexs_end) {
            if (is_open_) {
                close_match(Outcome::Skip, "", next_condition);
            }
            condition_ = next_condition;
            return;
        }
        Match& match = is_open_ ? trace_.scan.matches.back() : open_match(entry_rule, point_at(last_end()), condition_);
        match.range.end = std::min(match.range.end, match.range.begin + length);
        const std::string name = kind == 'T' || value <= 0 ? "" : name_of(kind, value, match);
        if (kind == 'T' || name.ends_with("YYerror")) {
            close_match(Outcome::Error, "", next_condition);
        } else {
            close_match(value <= 0 ? Outcome::End : Outcome::Token, name, next_condition);
        }
    }

    /// False if the 0 may have come from Flex, after the match's action returned nothing.
    bool is_own_end(const Match& match) const {
        const Outcome outcome = match.rule->action.outcome;
        const std::string& code = match.rule->written.code;
        if (outcome == Outcome::Unknown && match.range.end < input_.size()) {
            return has_word(code, "return") || has_word(code, "yyterminate");
        }
        return match.rule->written.is_at_end() || (outcome != Outcome::Skip && outcome != Outcome::Unknown);
    }

    const std::string& name_of(char kind, long value, const Match& match) {
        const std::string_view text = match.text(input_);
        const char first_byte = text.empty() ? '\0' : text.front();
        std::string& name = names_[{match.rule, value, first_byte}];
        if (name.empty()) {
            name = kind == 'S' ? namer_.name_of_kind(value) : namer_.name_of(value, *match.rule, first_byte);
        }
        return name;
    }

    void read_missing_call() {
        const auto found = context_.program.stubs.find(std::string(trimmed(rest_.substr(0, end_of_line(rest_, 0)))));
        if (!is_open_ || found == context_.program.stubs.end()) {
            return;
        }
        const ScanRule& rule = *trace_.scan.matches.back().rule;
        const std::string& function = found->second;
        if (rule.action.outcome == Outcome::Unknown && checked_.insert(function).second &&
            may_use_result(context_.file, function.substr(function.rfind(':') + 1))) {
            throw InputError(fmt::format("the token of {} ({}:{}) may depend on {}, which no file defines\n"
                                         "note: name the file that defines it after --",
                                         printable(rule.pattern()), scanner_.file, rule.written.line, function));
        }
    }

    /// The scanner would return the same token for ever, so it is shown once.
    void drop_repeats_at_end() {
        std::vector<Match>& matches = trace_.scan.matches;
        while (matches.size() > 1 && matches.back().action == matches[matches.size() - 2].action) {
            matches.pop_back();
        }
        trace_.has_ended = true;
    }

    std::string_view rest_;
    const TraceContext& context_;
    const Scanner& scanner_;
    TokenNamer namer_;
    std::string_view input_;
    Rivals rivals_;
    Trace trace_;
    bool is_open_ = false; ///< the last match's action has not been seen to finish
    std::size_t condition_ = 0;
    std::optional<std::size_t> condition_at_end_;
    std::map<std::tuple<const ScanRule*, Outcome, std::string, std::size_t, std::size_t>, const ScanAction*> actions_;
    std::map<std::tuple<const ScanRule*, long, char>, std::string> names_;
    std::set<std::string> checked_;
};

} // namespace

Trace read_trace(std::string_view records, const TraceContext& context, std::string_view input, Rivals rivals,
                 std::optional<int> exit_status) {
    return TraceReader(records, context, input, rivals).read(exit_status);
}

} // namespace quadc::lab::grammar
