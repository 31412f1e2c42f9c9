// Breadth-first search over strings, run through both scanners. A string is extended only if it leaves the two in a
// pair of situations not seen before, so the search visits the product of the two automata and then ends.
#include "lab/diff/diff.h"

#include "lab/common/bytes.h"
#include "lab/common/columns.h"
#include "lab/common/deadline.h"
#include "lab/flex/scan.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

namespace quadc::lab::grammar {
namespace {

/// What can be seen of a scanner's work on one string.
struct Observation {
    std::vector<std::string> pieces;
    std::string situation;               ///< the start condition, and the match that more text could still change
    const ScanRule* uncertain = nullptr; ///< a rule whose effect is not certain; the pieces end before its match
};

/// After an uncertain action, any pieces may follow.
bool certainly_differ(const Observation& one, const Observation& other) {
    const auto [first, second] = std::ranges::mismatch(one.pieces, other.pieces);
    const bool one_ends = first == one.pieces.end();
    const bool other_ends = second == other.pieces.end();
    const bool is_open = (one_ends && one.uncertain != nullptr) || (other_ends && other.uncertain != nullptr);
    return !is_open && !(one_ends && other_ends);
}

class Observer {
public:
    explicit Observer(const Scanner& scanner)
        : scanner_(scanner), returns_tokens_(std::ranges::any_of(scanner.rules, [](const ScanRule& rule) {
              return rule.action.outcome == Outcome::Token || rule.action.outcome == Outcome::Character;
          })) {}

    Observation observe(std::string_view text) const {
        Observation seen;
        try {
            const Scan result = scan(scanner_, text);
            std::string unfinished;
            for (const Match& match : result.matches) {
                if (match.action->outcome == Outcome::Unknown) {
                    seen.uncertain = match.rule;
                } else if (const std::string label = label_of(match, text); !label.empty()) {
                    const Range range = match.range;
                    seen.pieces.push_back(label + " " + c_quoted(text.substr(range.begin, range.end - range.begin)));
                }
                if (match.state_at_end && unfinished.empty()) {
                    unfinished = fmt::format("{} {} {}", match.state_at_end.index(), match.rule->written.line,
                                             match.range.end == text.size());
                }
            }
            seen.situation = fmt::format("{} {} {}", result.last_condition, unfinished, seen.uncertain != nullptr);
        } catch (const InputError&) {
            seen.pieces = {"(never finishes)"};
        }
        return seen;
    }

private:
    /// Empty for a match that leaves no trace. In a scanner that returns no tokens, any action counts.
    std::string label_of(const Match& match, std::string_view text) const {
        const ScanAction& action = *match.action;
        if (action.outcome == Outcome::End && !action.prints) {
            return match.range.begin == text.size() ? "" : "(end)";
        }
        if (match.rule->is_default() || action.outcome != Outcome::Skip) {
            return result_text(match, text);
        }
        Words words = c_words(match.rule->written.code);
        std::erase_if(words, [](std::string_view word) { return word == "{" || word == "}" || word == ";"; });
        const bool is_seen = action.prints || (!returns_tokens_ && action.changes.empty());
        return is_seen && !words.empty() ? fmt::format("{{{}}}", fmt::join(words, "")) : "";
    }

    const Scanner& scanner_;
    bool returns_tokens_;
};

/// One byte for each set of bytes that neither scanner tells apart.
std::string shared_alphabet(const Dfa& older, const Dfa& newer) {
    std::string alphabet;
    std::set<std::pair<std::size_t, std::size_t>> classes;
    for (const char byte : bytes_by_legibility()) {
        const auto index = static_cast<unsigned char>(byte);
        if (classes.emplace(older.classes[index], newer.classes[index]).second) {
            alphabet += byte;
        }
    }
    return alphabet;
}

std::string patterns_only_in(const Scanner& scanner, const Scanner& other, char sign) {
    std::string out;
    for (const ScanRule& rule : scanner.rules) {
        if (std::ranges::count(other.rules, rule.pattern(), &ScanRule::pattern) == 0) {
            out += fmt::format("  {} {}  (line {})\n", sign, printable(rule.pattern()), rule.written.line);
        }
    }
    return out;
}

std::string pieces_text(const Observation& seen) {
    const std::string_view rest = seen.uncertain != nullptr ? ", and then an action that is not certain" : "";
    return seen.pieces.empty() ? "(no token)" : fmt::format("{}{}", fmt::join(seen.pieces, ", "), rest);
}

/// The uncertain rules that the search has reached.
class UncertainRules {
public:
    void note(const Scanner& scanner, const ScanRule* rule, std::string_view text) {
        if (rule != nullptr && rules_.insert(rule).second) {
            notes_ += fmt::format("note: {} reaches {} ({}:{}): {}\n", c_quoted(text), printable(rule->pattern()),
                                  scanner.file, rule->written.line, rule->action.doubt);
        }
    }

    void require_none() const {
        if (!rules_.empty()) {
            throw InputError(fmt::format("cannot tell whether the scanners differ without running their actions\n{}"
                                         "note: give each action in a --map file, as in `PATTERN return TOKEN;`, or "
                                         "compare what `grammar scan --compile` prints for the two",
                                         notes_));
        }
    }

private:
    std::set<const ScanRule*> rules_;
    std::string notes_;
};

} // namespace

Comparison compare_scanners(const Scanner& older, const Scanner& newer, double seconds) {
    const std::string changes =
        fmt::format("Rules: {} -> {}\n{}{}DFA states: {} -> {}\n\n", older.rules.size() - 1, newer.rules.size() - 1,
                    patterns_only_in(older, newer, '-'), patterns_only_in(newer, older, '+'),
                    older.dfa.states.size() - 1, newer.dfa.states.size() - 1);
    const std::array<Observer, 2> observers{Observer(older), Observer(newer)};
    const std::string alphabet = shared_alphabet(older.dfa, newer.dfa);
    const Deadline deadline(seconds);
    std::set<std::string> situations;
    UncertainRules uncertain_rules;
    std::size_t tried = 0;
    std::size_t longest = 0;
    std::deque<std::string> queue{""};
    for (; !queue.empty() && !deadline.has_passed(); queue.pop_front()) {
        for (const char byte : alphabet) {
            const std::string text = queue.front() + byte;
            const Observation before = observers[0].observe(text);
            const Observation after = observers[1].observe(text);
            if (certainly_differ(before, after)) {
                return {fmt::format("{}Split differently: {}\n  old: {}\n  new: {}\n", changes, c_quoted(text),
                                    pieces_text(before), pieces_text(after)),
                        true};
            }
            uncertain_rules.note(older, before.uncertain, text);
            uncertain_rules.note(newer, after.uncertain, text);
            if (situations.insert(before.situation + "|" + after.situation).second) {
                queue.push_back(text);
            }
            ++tried;
            longest = text.size();
        }
    }
    uncertain_rules.require_none();
    return {fmt::format("{}No difference found in {} of up to {}, {}.\n", changes, counted(tried, "string"),
                        counted(longest, "byte"),
                        queue.empty() ? "which take every step that the two automata can take together"
                                      : "and then time ran out"),
            false};
}

} // namespace quadc::lab::grammar
