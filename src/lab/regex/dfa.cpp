// All three algorithms visit states breadth first, and input symbols in the order of their bytes.
#include "lab/regex/dfa.h"

#include "support/failure.h"
#include "support/lists.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>

namespace quadc::lab::regex {
namespace {

char first_byte(const ByteSet& bytes) {
    std::size_t byte = 0;
    while (!bytes[byte]) {
        ++byte;
    }
    return static_cast<char>(byte);
}

/// Two bytes are one input symbol if every label has both or neither.
std::vector<ByteSet> alphabet_of(const Nfa& nfa) {
    std::unordered_set<ByteSet> labels;
    for (const std::vector<NfaEdge>& edges : nfa.edges) {
        for (const NfaEdge& edge : edges) {
            labels.insert(edge.bytes);
        }
    }
    std::vector<ByteSet> alphabet;
    std::map<std::vector<bool>, std::size_t> symbols;
    for (std::size_t byte = 0; byte < ByteSet().size(); ++byte) {
        const std::vector<bool> memberships = transformed(labels, [&](const ByteSet& label) { return label[byte]; });
        if (std::ranges::count(memberships, true) > 0) {
            const std::size_t symbol = symbols.emplace(memberships, symbols.size()).first->second;
            alphabet.resize(symbols.size());
            alphabet[symbol].set(byte);
        }
    }
    return alphabet;
}

void check_dfa_size(std::size_t states, std::size_t members) {
    if (states > most_dfa_states) {
        throw InputError(fmt::format("the DFA of this pattern is past the limit of {} states", most_dfa_states));
    }
    if (members > most_subset_members) {
        throw InputError(fmt::format("the subsets of this pattern's DFA are past the limit of {} NFA states in all",
                                     most_subset_members));
    }
}

/// For each state, the number of its group.
using Groups = IdVector<DfaStateId, DfaStateId>;

/// Puts two states in one group if they have the same key.
template <typename KeyOf>
Partition partition_by(const Dfa& dfa, KeyOf key_of) {
    Partition partition;
    std::map<decltype(key_of(Dfa::start)), std::size_t> groups;
    for (const DfaStateId state : dfa.states.ids()) {
        const std::size_t group = groups.emplace(key_of(state), groups.size()).first->second;
        partition.resize(groups.size());
        partition[group].push_back(state);
    }
    return partition;
}

Groups groups_of(const Dfa& dfa, const Partition& partition) {
    Groups groups(dfa.states.size());
    for (std::size_t group = 0; group < partition.size(); ++group) {
        for (const DfaStateId state : partition[group]) {
            groups[state] = DfaStateId(group);
        }
    }
    return groups;
}

/// The group that each input symbol leads to. Every state can reach an accepting one, so the dead state stays apart.
std::vector<DfaStateId> next_groups(const DfaState& state, const Groups& groups) {
    return transformed(state.next, [&](DfaStateId next) { return next ? groups[next] : next; });
}

/// One byte for each set of bytes that neither automaton tells apart.
std::string bytes_to_try(const Dfa& one, const Dfa& other) {
    std::string bytes;
    std::set<std::pair<std::ptrdiff_t, std::ptrdiff_t>> seen;
    for (const char byte : grammar::bytes_by_legibility()) {
        const auto symbol_in = [&](const Dfa& dfa) {
            const auto has_byte = [&](const ByteSet& symbol) { return symbol[static_cast<unsigned char>(byte)]; };
            return std::ranges::find_if(dfa.alphabet, has_byte) - dfa.alphabet.begin();
        };
        if (seen.emplace(symbol_in(one), symbol_in(other)).second) {
            bytes += byte;
        }
    }
    return bytes;
}

} // namespace

DfaStateId Dfa::step(DfaStateId state, char byte) const {
    for (std::size_t symbol = 0; state && symbol < alphabet.size(); ++symbol) {
        if (alphabet[symbol][static_cast<unsigned char>(byte)]) {
            return states[state].next[symbol];
        }
    }
    return {};
}

SubsetConstruction subset_construction(const Nfa& nfa) {
    SubsetConstruction result{{alphabet_of(nfa)}};
    // In Thompson's NFA no ε-edge leads to the target of a move, so different moves have different closures.
    std::map<NfaStates, DfaStateId> known;
    std::size_t members = 0;
    const auto state_for = [&](const NfaStates& moved, DfaStateId from, std::size_t symbol) {
        const auto [entry, is_new] = known.try_emplace(moved, DfaStateId(known.size()));
        if (is_new) {
            NfaStates states = nfa.closure(moved);
            members += states.size();
            check_dfa_size(known.size(), members);
            result.dfa.states.add({states.back() == nfa.accepting()});
            result.subsets.add({std::move(states), moved, from, symbol});
        }
        return entry->second;
    };
    state_for({Nfa::start}, {}, 0);
    const std::vector<char> bytes = transformed(result.dfa.alphabet, first_byte);
    for (DfaStateId state = Dfa::start; result.subsets.contains(state); state = DfaStateId(state.index() + 1)) {
        for (std::size_t symbol = 0; symbol < bytes.size(); ++symbol) {
            const NfaStates moved = nfa.move(result.subsets[state].states, bytes[symbol]);
            const DfaStateId next = moved.empty() ? DfaStateId() : state_for(moved, state, symbol);
            result.dfa.states[state].next.push_back(next);
        }
    }
    return result;
}

Minimisation minimise(const Dfa& dfa) {
    Minimisation result{{dfa.alphabet}, {partition_by(dfa, [&](DfaStateId state) { return dfa.accepts_in(state); })}};
    Groups groups;
    while (true) {
        groups = groups_of(dfa, result.rounds.back());
        Partition finer = partition_by(
            dfa, [&](DfaStateId state) { return std::pair(groups[state], next_groups(dfa.states[state], groups)); });
        if (finer.size() == result.rounds.back().size()) {
            break;
        }
        result.rounds.push_back(std::move(finer));
    }
    for (const std::vector<DfaStateId>& group : result.rounds.back()) {
        const DfaState& representative = dfa.states[group.front()];
        result.dfa.states.add({representative.is_accepting, next_groups(representative, groups)});
    }
    return result;
}

std::optional<std::string> shortest_difference(const Dfa& one, const Dfa& other) {
    struct Visit {
        std::pair<DfaStateId, DfaStateId> states;
        std::size_t previous = 0;
        char byte = 0;
    };
    const std::string bytes = bytes_to_try(one, other);
    std::vector<Visit> visits{{{Dfa::start, Dfa::start}}};
    std::set seen{visits.front().states};
    for (std::size_t index = 0; index < visits.size(); ++index) {
        const auto [first, second] = visits[index].states;
        if (one.accepts_in(first) != other.accepts_in(second)) {
            std::string text;
            for (std::size_t at = index; at > 0; at = visits[at].previous) {
                text += visits[at].byte;
            }
            return std::string(text.rbegin(), text.rend());
        }
        for (const char byte : bytes) {
            if (const std::pair next(one.step(first, byte), other.step(second, byte)); seen.insert(next).second) {
                visits.push_back({next, index, byte});
            }
        }
    }
    return std::nullopt;
}

} // namespace quadc::lab::regex
