// Groups conflicts, and finds an example of each group.
#include "lab/analysis/conflicts.h"

#include "lab/grammar/tables.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

ConflictGroup group_of_one(const Grammar& grammar, const Conflict& conflict) {
    ConflictGroup group{{conflict}};
    group.tokens.insert(conflict.token);
    for (const Item item : grammar.states[conflict.state].items) {
        const SymbolId next = grammar.next_symbol(item);
        if (!next && (item.rule == conflict.rule || item.rule == conflict.rival)) {
            group.reducing.insert(item);
        } else if (next == conflict.token && !conflict.rival) {
            group.shifting.insert(item);
        }
    }
    return group;
}

/// A rule that only begins with the token is not a cause of the conflict.
bool is_cause(const ConflictGroup& group, RuleId rule) {
    return std::ranges::any_of(group.reducing, [&](Item item) { return item.rule == rule; }) ||
           std::ranges::any_of(group.shifting, [&](Item item) { return item.rule == rule && item.dot > 0; });
}

bool share_a_cause(const ConflictGroup& one, const ConflictGroup& other) {
    const auto causes_both = [&](Item item) { return is_cause(other, item.rule) && is_cause(one, item.rule); };
    return one.kind() == other.kind() &&
           (std::ranges::any_of(other.reducing, causes_both) || std::ranges::any_of(other.shifting, causes_both));
}

void absorb(ConflictGroup& group, ConflictGroup& other) {
    group.conflicts.insert(group.conflicts.end(), other.conflicts.begin(), other.conflicts.end());
    group.reducing.merge(other.reducing);
    group.shifting.merge(other.shifting);
    group.tokens.merge(other.tokens);
    other.conflicts.clear();
}

std::vector<ConflictGroup> group_conflicts(const Grammar& grammar) {
    std::vector<ConflictGroup> groups;
    for (const Conflict& conflict : find_conflicts(grammar)) {
        groups.push_back(group_of_one(grammar, conflict));
        for (auto older = groups.rbegin() + 1, newer = groups.rbegin(); older != groups.rend(); ++older) {
            if (share_a_cause(*older, *newer)) {
                absorb(*older, *newer);
                newer = older;
            }
        }
        std::erase_if(groups, [](const ConflictGroup& group) { return group.conflicts.empty(); });
    }
    return groups;
}

} // namespace

std::vector<Conflict> find_conflicts(const Grammar& grammar) {
    std::vector<Conflict> conflicts;
    for (const StateId state : grammar.states.ids()) {
        for (const auto& [token, cell] : bison_row(grammar.states[state])) {
            if (cell.shift && !cell.reductions.empty()) {
                conflicts.push_back({state, token, cell.reductions.front()});
            }
            for (std::size_t index = 1; index < cell.reductions.size(); ++index) {
                conflicts.push_back({state, token, cell.reductions[index], cell.reductions.front()});
            }
        }
    }
    return conflicts;
}

ConflictCounts count_conflicts(const Grammar& grammar) {
    ConflictCounts counts;
    for (const Conflict& conflict : find_conflicts(grammar)) {
        ++(conflict.rival ? counts.reduce_reduce : counts.shift_reduce);
    }
    return counts;
}

ConflictCounts expected_conflicts(const Grammar& grammar) {
    const ParserSettings& settings = grammar.settings;
    return {settings.expected_shift_reduce, settings.is_glr ? settings.expected_reduce_reduce : 0};
}

bool has_unexpected_conflicts(const Grammar& grammar) {
    const ConflictCounts found = count_conflicts(grammar);
    const ConflictCounts expected = expected_conflicts(grammar);
    return found.shift_reduce > expected.shift_reduce || found.reduce_reduce > expected.reduce_reduce;
}

std::vector<ConflictGroup> explain_conflicts(const Grammar& grammar, const Sets& sets, double seconds) {
    const SentenceMaker maker(grammar);
    const Deadline deadline(seconds);
    std::vector<ConflictGroup> groups = group_conflicts(grammar);
    for (ConflictGroup& group : groups) {
        if (!deadline.has_passed()) {
            // Each group has its own share of the time, so that a hard one leaves time for the others.
            const Deadline share(seconds / static_cast<double>(groups.size()));
            group.example = find_example(grammar, sets, maker, group.conflicts.front(), share);
        }
    }
    return groups;
}

} // namespace quadc::lab::grammar
