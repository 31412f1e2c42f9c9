// Each subexpression is built from a start state that it is given. So in a concatenation, the accepting state of one
// part is the start state of the next, as the book has it.
#include "lab/regex/nfa.h"

#include "support/failure.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::regex {
namespace {

class ThompsonBuilder {
public:
    Nfa build_whole(const Pattern& pattern) && {
        build(pattern, new_state());
        return std::move(nfa_);
    }

private:
    NfaStateId new_state() {
        if (nfa_.edges.size() == most_nfa_states) {
            throw InputError(fmt::format("the NFA of this pattern is past the limit of {} states", most_nfa_states));
        }
        return nfa_.edges.add({});
    }

    /// Adds a state, and an edge to it.
    NfaStateId extend(NfaStateId from, const ByteSet& bytes = {}) {
        const NfaStateId state = new_state();
        nfa_.edges[from].push_back({state, bytes});
        return state;
    }

    /// Returns the accepting state, which is always the newest.
    NfaStateId build(const Pattern& pattern, NfaStateId start) {
        NfaStateId end = start;
        std::string_view construction;
        switch (pattern.kind) {
        case Pattern::Empty:
        case Pattern::Bytes:
            construction = pattern.kind == Pattern::Empty ? "empty string" : "symbol";
            end = extend(start, pattern.bytes);
            break;
        case Pattern::Concatenation:
            construction = "concatenation";
            for (const Pattern& part : pattern.parts) {
                end = build(part, end);
            }
            break;
        case Pattern::Union:
            construction = "union";
            end = build_union(pattern, start);
            break;
        case Pattern::Repetition:
            construction = pattern.least == 0 && !pattern.most ? "closure" : "repetition";
            end = build_repetition(pattern, start);
            break;
        }
        nfa_.fragments.push_back({pattern.range, construction, start, end});
        return end;
    }

    NfaStateId build_union(const Pattern& pattern, NfaStateId start) {
        const NfaStateId first_end = build(pattern.parts[0], extend(start));
        const NfaStateId second_end = build(pattern.parts[1], extend(start));
        const NfaStateId end = extend(first_end);
        nfa_.edges[second_end].push_back({end});
        return end;
    }

    /// r{2,4} is built as r r r? r?, and r{2,} as r r+.
    NfaStateId build_repetition(const Pattern& pattern, NfaStateId start) {
        const std::size_t copies = pattern.most.value_or(std::max<std::size_t>(pattern.least, 1));
        NfaStateId end = copies == 0 ? extend(start) : start;
        for (std::size_t copy = 1; copy <= copies; ++copy) {
            const bool may_skip = copy > pattern.least;
            const bool may_repeat = copy == copies && !pattern.most;
            end = may_skip || may_repeat ? build_closure(pattern.parts[0], end, may_skip, may_repeat)
                                         : build(pattern.parts[0], end);
        }
        return end;
    }

    /// The book's automaton for r*. That for r+ lacks the edge that skips r, and that for r? the edge that repeats it.
    NfaStateId build_closure(const Pattern& inner, NfaStateId start, bool may_skip, bool may_repeat) {
        const NfaStateId inner_start = extend(start);
        const NfaStateId inner_end = build(inner, inner_start);
        if (may_repeat) {
            nfa_.edges[inner_end].push_back({inner_start});
        }
        const NfaStateId end = extend(inner_end);
        if (may_skip) {
            nfa_.edges[start].push_back({end});
        }
        return end;
    }

    Nfa nfa_;
};

} // namespace

NfaStates Nfa::closure(NfaStates states) const {
    std::vector<bool> is_in(edges.size());
    for (const NfaStateId state : states) {
        is_in[state.index()] = true;
    }
    for (std::size_t index = 0; index < states.size(); ++index) {
        for (const NfaEdge& edge : edges[states[index]]) {
            if (!is_in[edge.target.index()] && edge.bytes.none()) {
                is_in[edge.target.index()] = true;
                states.push_back(edge.target);
            }
        }
    }
    std::ranges::sort(states);
    return states;
}

NfaStates Nfa::move(const NfaStates& states, char byte) const {
    NfaStates targets; // an edge with a byte leads to the next state in order, so these come out sorted
    for (const NfaStateId state : states) {
        for (const NfaEdge& edge : edges[state]) {
            if (edge.bytes[static_cast<unsigned char>(byte)]) {
                targets.push_back(edge.target);
            }
        }
    }
    return targets;
}

Nfa thompson_nfa(const Pattern& pattern) {
    return ThompsonBuilder().build_whole(pattern);
}

} // namespace quadc::lab::regex
