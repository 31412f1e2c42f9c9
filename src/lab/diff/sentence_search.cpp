// Two searches. One tries a shortest sentence that uses each change, whatever its length. The other goes breadth first
// through all short sentences, and stays small by following each pair of parser stacks only once.
#include "lab/diff/sentence_search.h"

#include "lab/analysis/conflicts.h"
#include "support/lists.h"

#include <algorithm>
#include <unordered_set>

namespace quadc::lab::grammar {
namespace {

constexpr std::size_t witnesses_kept = 3;
constexpr std::size_t most_pair_states = 2'000'000;
constexpr SharedTokenId shared_end{0};

class SentenceSearch {
public:
    SentenceSearch(const ParserPair& pair, const SearchLimits& limits)
        : pair_(pair), limits_(limits),
          deadline_(limits.seconds), makers_{SentenceMaker(pair.grammar(0)), SentenceMaker(pair.grammar(1))} {}

    SearchResult run(const std::array<std::vector<RuleId>, 2>& changed) && {
        for (std::size_t side = 0; side < 2; ++side) {
            for (const RuleId rule : changed[side]) {
                try_targeted(side, makers_[side].shortest_through(rule));
            }
        }
        // The other targeted sentences may take half of the time.
        const Deadline half(limits_.seconds / 2);
        for (std::size_t side = 0; side < 2; ++side) {
            target_choices(side, half);
            target_nestings(side, changed[side], half);
        }
        try_all_short_sentences();
        return std::move(result_);
    }

private:
    PairState state_after(const SharedSentence& sentence, Phrases& phrases) const {
        PairState state;
        for (const SharedTokenId token : sentence) {
            pair_.feed(state, token, phrases);
        }
        return state;
    }

    static std::optional<Difference> difference_at_end(const PairState& state) {
        if (state.is_alive(0) != state.is_alive(1)) {
            return state.is_alive(0) ? Difference::OnlyOld : Difference::OnlyNew;
        }
        return state.is_alive(0) && state.groups_differently() ? std::optional(Difference::Grouping) : std::nullopt;
    }

    void try_sentence(const SharedSentence& sentence) {
        Witness witness{sentence, {}};
        PairState state = state_after(sentence, witness.phrases);
        pair_.feed(state, shared_end, witness.phrases);
        const std::optional<Difference> difference = difference_at_end(state);
        if (!difference) {
            return;
        }
        std::vector<Witness>& found = result_.witnesses[*difference];
        if (std::ranges::count(found, sentence, &Witness::sentence) == 0) {
            const auto length_of = [](const Witness& other) { return other.sentence.size(); };
            found.insert(std::ranges::upper_bound(found, sentence.size(), {}, length_of), std::move(witness));
            found.resize(std::min(found.size(), witnesses_kept));
        }
    }

    void try_targeted(std::size_t side, const std::optional<Sentence>& sentence) {
        if (sentence) {
            ++result_.targeted_sentences;
            try_sentence(pair_.shared(side, *sentence));
        }
    }

    /// How a rule groups shows only when it meets another, as `a - b` meets itself in `a - b - c`.
    void target_nestings(std::size_t side, const std::vector<RuleId>& changed, const Deadline& deadline) {
        const Grammar& grammar = pair_.grammar(side);
        const auto nest = [&](RuleId outer, RuleId inner) {
            for (Item item{outer, 0}; grammar.next_symbol(item) && !deadline.has_passed(); ++item.dot) {
                if (!grammar.is_token(grammar.next_symbol(item))) {
                    try_targeted(side, makers_[side].shortest_through(item, inner));
                }
            }
        };
        for (const RuleId rule : changed) {
            for (const RuleId other : grammar.rules.ids()) {
                nest(rule, other);
                nest(other, rule);
            }
        }
    }

    /// The conflicts of a grammar, resolved or not, each under a description of the choice that was made.
    static std::map<std::string, Conflict> choices_of(const Grammar& grammar) {
        std::map<std::string, Conflict> choices;
        const auto add = [&](const Conflict& conflict, const std::string& choice) {
            choices.emplace(grammar.text(conflict.rule) + " " + grammar.name(conflict.token) + " " + choice, conflict);
        };
        for (const StateId state : grammar.states.ids()) {
            for (const Resolution& resolution : grammar.states[state].resolutions) {
                add({state, resolution.token, resolution.rule}, resolution.choice);
            }
        }
        for (const Conflict& conflict : find_conflicts(grammar)) {
            add(conflict, conflict.rival ? grammar.text(conflict.rival) : "shift");
        }
        return choices;
    }

    /// A change of precedence, or of the order of rules, changes no rule but only these choices.
    void target_choices(std::size_t side, const Deadline& deadline) {
        const Grammar& grammar = pair_.grammar(side);
        const Sets sets(grammar);
        const std::map<std::string, Conflict> others = choices_of(pair_.grammar(1 - side));
        for (const auto& [description, conflict] : choices_of(grammar)) {
            if (others.contains(description) || deadline.has_passed()) {
                continue;
            }
            // The choice may cut off a rule altogether, and then any sentence through that rule shows it.
            for (const Item item : grammar.states[conflict.state].items) {
                if (grammar.next_symbol(item) == conflict.token) {
                    try_targeted(side, makers_[side].shortest_through(item.rule));
                }
            }
            const Item finished{conflict.rule, grammar.rules[conflict.rule].right.size()};
            if (const auto prefix = shortest_prefix(grammar, sets, conflict.state, finished, conflict.token)) {
                Symbols symbols = *prefix;
                symbols.push_back(conflict.token);
                finish_and_try(pair_.shared(side, makers_[side].shortest(symbols)));
            }
        }
    }

    void finish_and_try(const SharedSentence& prefix) {
        Phrases ignored;
        const PairState state = state_after(prefix, ignored);
        for (std::size_t side = 0; side < 2; ++side) {
            StateStack stack = transformed(state.stacks[side], &PairState::Entry::state);
            if (!stack.empty()) {
                SharedSentence sentence =
                    pair_.shared(side, shortest_completion(pair_.grammar(side), makers_[side], stack));
                sentence.insert(sentence.begin(), prefix.begin(), prefix.end());
                ++result_.targeted_sentences;
                try_sentence(sentence);
            }
        }
    }

    /// Tries each prefix as a sentence, and unless `is_last` gives the prefixes that are one token longer.
    /// Gives nothing if time or memory runs out.
    std::optional<std::vector<SharedSentence>> next_level(const std::vector<SharedSentence>& prefixes, bool is_last) {
        std::vector<SharedSentence> longer;
        Phrases phrases;
        PairState next;
        for (const SharedSentence& prefix : prefixes) {
            if (deadline_.has_passed() || seen_.size() > most_pair_states) {
                return std::nullopt;
            }
            const PairState state = state_after(prefix, phrases);
            for (const SharedTokenId token : IdRange<SharedTokenId>{is_last ? 1 : pair_.tokens().size()}) {
                if (!pair_.may_take(state, token)) {
                    continue;
                }
                next = state;
                phrases[0].clear();
                phrases[1].clear();
                pair_.feed(next, token, phrases);
                if (token == shared_end && difference_at_end(next)) {
                    try_sentence(prefix);
                } else if (token != shared_end && is_promising(next) && seen_.insert(next.key()).second) {
                    longer.emplace_back(prefix).push_back(token);
                }
            }
        }
        return longer;
    }

    /// Once a parser has stopped, only one kind of difference is possible, and a shorter example may be known.
    bool is_promising(const PairState& state) const {
        if (state.is_alive(0) == state.is_alive(1)) {
            return state.is_alive(0);
        }
        const auto found = result_.witnesses.find(*difference_at_end(state));
        return found == result_.witnesses.end() || found->second.front().sentence.size() >= state.length;
    }

    void try_all_short_sentences() {
        std::optional<std::vector<SharedSentence>> prefixes = std::vector<SharedSentence>(1);
        for (std::size_t length = 0; prefixes && length <= limits_.tokens; ++length) {
            prefixes = next_level(*prefixes, length == limits_.tokens);
            result_.covered_length = prefixes ? length : result_.covered_length;
        }
    }

    const ParserPair& pair_;
    SearchLimits limits_;
    Deadline deadline_;
    std::array<SentenceMaker, 2> makers_;
    std::unordered_set<std::string> seen_;
    SearchResult result_;
};

} // namespace

SearchResult search_sentences(const ParserPair& pair, const std::array<std::vector<RuleId>, 2>& changed,
                              const SearchLimits& limits) {
    return SentenceSearch(pair, limits).run(changed);
}

} // namespace quadc::lab::grammar
