// Two shortest-path searches. The first is the "lookahead-sensitive path" of Isradisaikul and Myers, which Bison's
// counterexamples also begin with, reduced to one bit: whether the token in question can follow.
#include "lab/analysis/prefixes.h"

#include <algorithm>
#include <deque>
#include <tuple>

namespace quadc::lab::grammar {
namespace {

struct Place {
    StateId state;
    Item item;
    bool token_follows = false;

    auto operator<=>(const Place&) const = default;
};

Symbols symbols_read(const Grammar& grammar, const std::map<Place, Place>& came_from, Place place) {
    Symbols prefix;
    for (; came_from.at(place) != place; place = came_from.at(place)) {
        if (place.item.dot > 0) {
            prefix.push_back(grammar.rules[place.item.rule].right[place.item.dot - 1]);
        }
    }
    std::ranges::reverse(prefix);
    return prefix;
}

bool can_come_first(const Sets& sets, SymbolId token, std::span<const SymbolId> string, bool comes_after) {
    for (const SymbolId symbol : string) {
        if (sets.first(symbol).contains(token)) {
            return true;
        }
        if (!sets.nullable(symbol)) {
            return false;
        }
    }
    return comes_after;
}

} // namespace

std::optional<Symbols> shortest_prefix(const Grammar& grammar, const Sets& sets, StateId state, Item item,
                                       SymbolId token) {
    const Place origin{first_state, {start_rule, 0}};
    std::map<Place, Place> came_from;
    // Stepping into a rule reads nothing, so such steps go to the front of the queue.
    std::deque<std::pair<Place, Place>> queue{{origin, origin}};
    while (!queue.empty()) {
        const auto [place, previous] = queue.front();
        queue.pop_front();
        if (!came_from.emplace(place, previous).second) {
            continue;
        }
        if (place.state == state && place.item == item && (place.token_follows || !token)) {
            return symbols_read(grammar, came_from, place);
        }
        const SymbolId next = grammar.next_symbol(place.item);
        const std::map<SymbolId, StateId>& transitions = grammar.states[place.state].transitions;
        if (!transitions.contains(next)) {
            continue;
        }
        const Item advanced{place.item.rule, place.item.dot + 1};
        queue.emplace_back(Place{transitions.at(next), advanced, place.token_follows}, place);
        const auto rest = std::span(grammar.rules[advanced.rule].right).subspan(advanced.dot);
        const bool token_follows = can_come_first(sets, token, rest, place.token_follows);
        for (const RuleId rule : grammar.symbols[next].rules) {
            queue.emplace_front(Place{place.state, {rule, 0}, token_follows}, place);
        }
    }
    return std::nullopt;
}

Sentence shortest_completion(const Grammar& grammar, const SentenceMaker& maker, const StateStack& stack) {
    // Dijkstra's algorithm. Finishing a rule leaves the bottom `depth` states of the stack and one new state on top.
    using Node = std::tuple<std::size_t, std::size_t, StateId, Symbols>; // length, depth, top, what was added
    std::set<Node> queue{{0, stack.size() - 1, stack.back(), {}}};
    std::set<std::pair<std::size_t, StateId>> done;
    while (!queue.empty()) {
        const auto [length, depth, top, added] = queue.extract(queue.begin()).value();
        if (depth == 0 && top != first_state) {
            return maker.shortest(added);
        }
        if (!done.emplace(depth, top).second) {
            continue;
        }
        for (const Item item : grammar.states[top].items) {
            if (item.dot == 0 && item.rule != start_rule) {
                continue;
            }
            const Rule& rule = grammar.rules[item.rule];
            Symbols longer = added;
            longer.insert(longer.end(), rule.right.begin() + static_cast<std::ptrdiff_t>(item.dot), rule.right.end());
            if (item.rule == start_rule) {
                queue.emplace(maker.length(longer), 0, StateId(), longer);
            } else {
                const StateId next = grammar.states[stack[depth - item.dot]].transitions.at(rule.left);
                queue.emplace(maker.length(longer), depth - item.dot + 1, next, longer);
            }
        }
    }
    return {};
}

} // namespace quadc::lab::grammar
