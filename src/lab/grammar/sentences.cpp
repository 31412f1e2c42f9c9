// Shortest derivations are found like the shortest paths of the Bellman-Ford algorithm: repeat until no length falls.
#include "lab/grammar/sentences.h"
#include "support/lists.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

constexpr std::size_t error_length = 10'000;

/// Rules that double a string at each step can make even the shortest too long to write. Those are left out.
constexpr std::size_t too_long = 1'000'000;

/// Below this depth a random derivation takes the shortest way, so that a cycle of rules ends.
constexpr int deepest_choice = 400;

} // namespace

SentenceMaker::SentenceMaker(const Grammar& grammar)
    : grammar_(grammar), lengths_(grammar.symbols.size(), too_long), shortest_rules_(grammar.symbols.size()) {
    for (const SymbolId token : grammar.tokens()) {
        lengths_[token] = token == error_token ? error_length : 1;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (const RuleId id : grammar.rules.ids()) {
            const Rule& rule = grammar.rules[id];
            if (rule.is_useful && length(rule.right) < lengths_[rule.left]) {
                lengths_[rule.left] = length(rule.right);
                shortest_rules_[rule.left] = id;
                changed = true;
            }
        }
    }
}

std::size_t SentenceMaker::length(std::span<const SymbolId> string) const {
    std::size_t sum = 0;
    for (const SymbolId symbol : string) {
        sum += lengths_[symbol];
    }
    return sum;
}

bool SentenceMaker::needs_error(std::span<const SymbolId> string) const {
    return length(string) >= error_length && std::ranges::count(shortest(string), error_token) > 0;
}

void SentenceMaker::append_shortest(SymbolId symbol, Sentence& sentence) const {
    if (grammar_.is_token(symbol) && symbol != end_token) {
        sentence.push_back(symbol);
    } else if (shortest_rules_[symbol] && lengths_[symbol] > 0) {
        for (const SymbolId part : grammar_.rules[shortest_rules_[symbol]].right) {
            append_shortest(part, sentence);
        }
    }
}

Sentence SentenceMaker::shortest(std::span<const SymbolId> string) const {
    Sentence sentence;
    for (const SymbolId symbol : string) {
        append_shortest(symbol, sentence);
    }
    return sentence;
}

const SentenceMaker::Parents& SentenceMaker::parents_under(SymbolId root) {
    const auto [entry, is_new] = parents_.try_emplace(root);
    std::map<SymbolId, std::size_t> around{{root, 0}}; // how many tokens stand around each nonterminal
    for (bool changed = is_new; changed;) {
        changed = false;
        for (const RuleId id : grammar_.rules.ids()) {
            const Rule& rule = grammar_.rules[id];
            for (std::size_t dot = 0; rule.is_useful && around.contains(rule.left) && dot < rule.right.size(); ++dot) {
                const SymbolId child = rule.right[dot];
                const std::size_t count = around[rule.left] + length(rule.right) - lengths_[child];
                if (!grammar_.is_token(child) && (!around.contains(child) || count < around[child])) {
                    around[child] = count;
                    entry->second[child] = {id, dot};
                    changed = true;
                }
            }
        }
    }
    return entry->second;
}

/// Puts the rest of the item's rule around a string that stands for the symbol after the dot.
void SentenceMaker::surround(Symbols& string, Item item) const {
    const Symbols& right = grammar_.rules[item.rule].right;
    const auto dot = right.begin() + static_cast<std::ptrdiff_t>(item.dot);
    string.insert(string.begin(), right.begin(), dot);
    string.insert(string.end(), dot + 1, right.end());
}

/// Turns a string that `inner` derives into one that `root` derives. False if there is no way.
bool SentenceMaker::surround(Symbols& string, SymbolId inner, SymbolId root) {
    const Parents& parents = parents_under(root);
    while (inner != root && parents.contains(inner)) {
        const Item parent = parents.at(inner);
        surround(string, parent);
        inner = grammar_.rules[parent.rule].left;
    }
    return inner == root;
}

std::optional<Sentence> SentenceMaker::whole_sentence(Symbols string, SymbolId symbol) {
    if (!surround(string, symbol, grammar_.rules[start_rule].left) || length(string) >= error_length) {
        return std::nullopt;
    }
    return shortest(string);
}

std::optional<Sentence> SentenceMaker::shortest_through(RuleId rule) {
    return whole_sentence(grammar_.rules[rule].right, grammar_.rules[rule].left);
}

std::optional<Sentence> SentenceMaker::shortest_through(Item outer, RuleId inner) {
    Symbols string = grammar_.rules[inner].right;
    if (!surround(string, grammar_.rules[inner].left, grammar_.next_symbol(outer))) {
        return std::nullopt;
    }
    surround(string, outer);
    return whole_sentence(std::move(string), grammar_.rules[outer.rule].left);
}

std::vector<Sentence> SentenceMaker::shortest_through_each_rule() {
    std::vector<Sentence> sentences;
    for (const RuleId rule : grammar_.useful_rules()) {
        if (std::optional<Sentence> sentence = shortest_through(rule)) {
            sentences.push_back(std::move(*sentence));
        }
    }
    std::ranges::stable_sort(sentences, {}, &Sentence::size);
    return sentences;
}

void SentenceMaker::append_random(SymbolId symbol, std::size_t budget, int depth, std::mt19937_64& generator,
                                  Sentence& sentence) const {
    const std::vector<RuleId> affordable = filtered(grammar_.symbols[symbol].rules, [&](RuleId rule) {
        return length(grammar_.rules[rule].right) <= std::min(budget, error_length - 1);
    });
    if (affordable.empty() || depth > deepest_choice) {
        append_shortest(symbol, sentence);
        return;
    }
    const Symbols& right = grammar_.rules[affordable[generator() % affordable.size()]].right;
    std::size_t spare = budget - length(right);
    auto waiting = std::ranges::count_if(right, [&](SymbolId part) { return !grammar_.is_token(part); });
    for (const SymbolId part : right) {
        // Each nonterminal gets a random share of the tokens to spare, and the last gets all that are left.
        const bool is_last = !grammar_.is_token(part) && --waiting == 0;
        const std::size_t share = is_last ? spare : generator() % (spare + 1);
        const std::size_t least = sentence.size() + lengths_[part];
        append_random(part, lengths_[part] + share, depth + 1, generator, sentence);
        spare -= std::max(sentence.size(), least) - least;
    }
}

Sentence SentenceMaker::random(std::mt19937_64& generator, std::size_t most_tokens) const {
    Sentence sentence;
    append_random(grammar_.start(), most_tokens, 0, generator, sentence);
    return sentence;
}

} // namespace quadc::lab::grammar
