// Two parsers take the two sides of a conflict and then read the same symbols, each reducing whenever it likes. If
// their stacks become equal, they have built two trees for one phrase.
#include "lab/analysis/examples.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// Ambiguity is undecidable, so the search is cut off.
constexpr std::size_t most_pairs_tried = 600;
constexpr std::size_t most_stacks_by_reducing = 100;

/// A parser's stack, with the text of the tree under each state.
struct Forest {
    StateStack states;
    std::vector<std::string> trees;
};

struct ForestPair {
    Forest first;
    Forest second;
    Symbols read; ///< since the conflict
};

class ExampleFinder {
public:
    ExampleFinder(const Grammar& grammar, const Sets& sets, const SentenceMaker& maker, const Conflict& conflict)
        : grammar_(grammar), sets_(sets), maker_(maker), conflict_(conflict) {}

    std::optional<Example> find(const Deadline& deadline) const {
        const std::optional<Symbols> prefix = prefix_for(conflict_.rule);
        const std::optional<Symbols> rival_prefix = conflict_.rival ? prefix_for(conflict_.rival) : prefix;
        if (!prefix || !rival_prefix) {
            return std::nullopt;
        }
        if (std::optional<Example> example =
                unify(prefix->size() >= rival_prefix->size() ? *prefix : *rival_prefix, deadline)) {
            return example;
        }
        const std::optional<Reading> first = separate_reading(*rival_prefix, conflict_.rival);
        const std::optional<Reading> second = separate_reading(*prefix, conflict_.rule);
        return first && second ? std::optional(Example{false, {*first, *second}}) : std::nullopt;
    }

private:
    std::optional<Symbols> prefix_for(RuleId rule) const {
        const Item finished{rule, grammar_.rules[rule].right.size()};
        return shortest_prefix(grammar_, sets_, conflict_.state, finished, conflict_.token);
    }

    bool can_read(const Forest& forest, SymbolId symbol) const {
        return grammar_.states[forest.states.back()].transitions.contains(symbol);
    }

    Forest pushed(Forest forest, SymbolId symbol, std::string tree) const {
        forest.states.push_back(grammar_.states[forest.states.back()].transitions.at(symbol));
        forest.trees.push_back(std::move(tree));
        return forest;
    }

    Forest reduced(Forest forest, RuleId id) const {
        const Rule& rule = grammar_.rules[id];
        const std::size_t kept = forest.states.size() - rule.right.size();
        std::string tree = "[" + grammar_.name(rule.left) + ":";
        for (std::size_t index = kept; index < forest.trees.size(); ++index) {
            tree += " " + forest.trees[index];
        }
        // A chain of one-symbol rules is shown only where the conflict is about one of them.
        const bool is_chain = rule.right.size() == 1 && id != conflict_.rule && id != conflict_.rival;
        tree = is_chain ? forest.trees.back() : tree + "]";
        forest.states.resize(kept);
        forest.trees.resize(kept);
        return pushed(std::move(forest), rule.left, std::move(tree));
    }

    /// The forest itself, and those that reductions make of it.
    std::vector<Forest> reductions_of(const Forest& forest) const {
        std::vector<Forest> found{forest};
        std::set<StateStack> seen{forest.states};
        for (std::size_t index = 0; index < found.size() && found.size() < most_stacks_by_reducing; ++index) {
            for (const Item item : grammar_.states[found[index].states.back()].items) {
                if (!grammar_.next_symbol(item) && item.rule != start_rule) {
                    Forest next = reduced(found[index], item.rule);
                    if (seen.insert(next.states).second) {
                        found.push_back(std::move(next));
                    }
                }
            }
        }
        return found;
    }

    /// The ways to reduce `rule`, if there is one, and then to get the conflict's token shifted.
    std::vector<Forest> after_move(const Symbols& prefix, RuleId rule) const {
        Forest forest{{first_state}, {""}};
        for (const SymbolId symbol : prefix) {
            forest = pushed(std::move(forest), symbol, grammar_.name(symbol));
        }
        std::vector<Forest> found;
        for (const Forest& ready : rule ? reductions_of(reduced(forest, rule)) : std::vector{forest}) {
            if (can_read(ready, conflict_.token)) {
                found.push_back(pushed(ready, conflict_.token, grammar_.name(conflict_.token)));
            }
        }
        return found;
    }

    Reading reading(const Symbols& prefix, const Symbols& read, const Forest& forest) const {
        Reading result{maker_.shortest(prefix), maker_.shortest(read), ""};
        const Sentence rest = shortest_completion(grammar_, maker_, forest.states);
        result.after.insert(result.after.end(), rest.begin(), rest.end());
        return result;
    }

    std::optional<Reading> separate_reading(const Symbols& prefix, RuleId rule) const {
        const std::vector<Forest> forests = after_move(prefix, rule);
        return forests.empty() ? std::nullopt : std::optional(reading(prefix, {conflict_.token}, forests.front()));
    }

    Example ambiguity(const Symbols& prefix, const ForestPair& pair) const {
        Example example{true, {}};
        example.readings.fill(reading(prefix, pair.read, pair.first));
        // The trees that the two have in common, at either end, are left out.
        const std::vector<std::string>& first = pair.first.trees;
        const std::vector<std::string>& second = pair.second.trees;
        const auto begin = std::mismatch(first.begin(), first.end(), second.begin()).first - first.begin();
        const auto end = first.rend() - std::mismatch(first.rbegin(), first.rend(), second.rbegin()).first;
        for (auto index = begin; index < end; ++index) {
            example.readings[0].structure += (index == begin ? "" : " ") + first[index];
            example.readings[1].structure += (index == begin ? "" : " ") + second[index];
        }
        return example;
    }

    /// A priority queue, in which pairs with short stacks and few symbols read come first.
    struct Frontier {
        std::multimap<std::size_t, ForestPair> waiting;
        std::set<std::pair<StateStack, StateStack>> seen;

        void add(ForestPair pair) {
            if (seen.emplace(pair.first.states, pair.second.states).second) {
                const std::size_t weight = pair.first.states.size() + pair.second.states.size() + pair.read.size();
                waiting.emplace(weight, std::move(pair));
            }
        }
    };

    /// Reads one more symbol on both sides. Nonterminals go first, since they make the more general example.
    void extend(const Forest& first, const Forest& second, const Symbols& read, Frontier& frontier) const {
        const std::map<SymbolId, StateId>& transitions = grammar_.states[first.states.back()].transitions;
        for (auto entry = transitions.rbegin(); entry != transitions.rend(); ++entry) {
            if (const SymbolId symbol = entry->first; symbol != error_token && can_read(second, symbol)) {
                Symbols longer = read;
                longer.push_back(symbol);
                const std::string& name = grammar_.name(symbol);
                frontier.add({pushed(first, symbol, name), pushed(second, symbol, name), std::move(longer)});
            }
        }
    }

    std::optional<Example> unify(const Symbols& prefix, const Deadline& deadline) const {
        Frontier frontier;
        for (const Forest& first : after_move(prefix, conflict_.rival)) {
            for (const Forest& second : after_move(prefix, conflict_.rule)) {
                frontier.add({first, second, {conflict_.token}});
            }
        }
        for (std::size_t tried = 0; tried < most_pairs_tried && !frontier.waiting.empty(); ++tried) {
            const ForestPair pair = std::move(frontier.waiting.extract(frontier.waiting.begin()).mapped());
            const std::vector<Forest> seconds = reductions_of(pair.second);
            for (const Forest& first : reductions_of(pair.first)) {
                if (deadline.has_passed()) {
                    return std::nullopt;
                }
                for (const Forest& second : seconds) {
                    if (first.states == second.states) {
                        return ambiguity(prefix, {first, second, pair.read});
                    }
                    extend(first, second, pair.read, frontier);
                }
            }
        }
        return std::nullopt;
    }

    const Grammar& grammar_;
    const Sets& sets_;
    const SentenceMaker& maker_;
    Conflict conflict_;
};

} // namespace

std::optional<Example> find_example(const Grammar& grammar, const Sets& sets, const SentenceMaker& maker,
                                    const Conflict& conflict, const Deadline& deadline) {
    return ExampleFinder(grammar, sets, maker, conflict).find(deadline);
}

} // namespace quadc::lab::grammar
