// Precedence removes moves from states, and then Bison drops the states that cannot be reached and numbers the rest
// anew. So two tables are compared by walking both from the first state.
#include "lab/advice/trial.h"

#include "lab/bison/load.h"
#include "lab/diff/diff.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {

SymbolId Trial::add_token(const std::string& name) {
    return copy_.symbols.add({.name = name, .identifier = name, .is_token = true});
}

void Trial::declare(const std::string& associativity, const TokenSet& tokens, int level) {
    for (const SymbolId token : tokens) {
        copy_.symbols[token].precedence = level;
        copy_.symbols[token].associativity = associativity;
    }
    if (!tokens.empty()) {
        declarations_.push_back(fmt::format("%{} {}", associativity, copy_.text(tokens)));
    }
}

void Trial::add_prec(RuleId rule, SymbolId token) {
    copy_.rules[rule].precedence_token = token;
    const Rule& changed = copy_.rules[rule];
    const auto as_written = [&](SymbolId symbol) { return copy_.is_action(symbol) ? "{ ... }" : copy_.name(symbol); };
    const std::string right = changed.right.empty() ? "%empty" : joined(changed.right, " ", as_written);
    declarations_.push_back(fmt::format("{}: {} %prec {}   (on line {})", copy_.name(changed.left), right,
                                        copy_.name(token), changed.line));
}

void Trial::set_table_kind(const std::string& kind) {
    copy_.settings.table_kind = kind;
    declarations_.push_back("%define lr.type " + kind);
}

bool Trial::resolves(const ConflictGroup& group) {
    copy_.states = rebuilt_automaton(copy_);
    const auto is_in_group = [&](const Conflict& remaining) {
        return std::ranges::any_of(group.conflicts, [&](const Conflict& old) {
            return old.rule == remaining.rule && old.rival == remaining.rival && old.token == remaining.token;
        });
    };
    return std::ranges::none_of(find_conflicts(copy_), is_in_group);
}

bool Trial::keeps_moves_outside(std::span<const Conflict> conflicts) const {
    const Moves before(original_);
    const Moves after(copy_);
    std::vector<std::pair<StateId, StateId>> pairs{{first_state, first_state}};
    std::set seen{pairs.front()};
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const std::pair<StateId, StateId> states = pairs[index];
        for (const SymbolId symbol : original_.symbols.ids()) {
            const Move old_move = before.on(states.first, symbol);
            const Move new_move = after.on(states.second, symbol);
            const auto is_here = [&](const Conflict& it) { return it.state == states.first && it.token == symbol; };
            if (old_move.kind == Move::Shift && new_move.kind == Move::Shift) {
                if (seen.emplace(old_move.state, new_move.state).second) {
                    pairs.emplace_back(old_move.state, new_move.state);
                }
                continue;
            }
            // A default reduction on any other token only delays the report of an error.
            const bool matters =
                old_move.kind == Move::Shift || new_move.kind == Move::Shift ||
                copy_.states[states.second].errors.contains(symbol) ||
                original_.states[states.first].errors.contains(symbol) ||
                std::ranges::count(original_.states[states.first].reductions, symbol, &Reduction::token) > 0;
            if (matters && (old_move.kind != new_move.kind || old_move.rule != new_move.rule) &&
                std::ranges::none_of(conflicts, is_here)) {
                return false;
            }
        }
    }
    return true;
}

std::optional<std::string> Trial::harmless_change() const {
    const ParserPair pair(original_, copy_);
    const SearchResult result = search_sentences(pair, {}, {.tokens = 6, .seconds = 1});
    if (result.witnesses.contains(Difference::OnlyOld)) {
        return std::nullopt;
    }
    if (const auto found = result.witnesses.find(Difference::OnlyNew); found != result.witnesses.end()) {
        return fmt::format("The parser then also accepts `{}`.", witness_text(pair, 1, found->second.front(), false));
    }
    if (const auto found = result.witnesses.find(Difference::Grouping); found != result.witnesses.end()) {
        return fmt::format("This changes `{}` into `{}`.", witness_text(pair, 0, found->second.front(), true),
                           witness_text(pair, 1, found->second.front(), true));
    }
    return "";
}

} // namespace quadc::lab::grammar
