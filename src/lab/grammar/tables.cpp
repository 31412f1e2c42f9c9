// Fills the LL(1), LR(0) and SLR(1) tables. The stronger LR tables are Bison's work.
#include "lab/grammar/tables.h"
#include "support/lists.h"

namespace quadc::lab::grammar {
namespace {

Row row_of_transitions(const State& state) {
    Row row;
    for (const auto& [symbol, target] : state.transitions) {
        row[symbol].shift = target;
    }
    return row;
}

std::vector<RuleId> finished_rules(const Grammar& grammar, const State& state) {
    const auto is_complete = [&](Item item) { return !grammar.next_symbol(item); };
    return transformed(filtered(state.items, is_complete), &Item::rule);
}

Move winner(const Cell& cell) {
    if (cell.shift) {
        return {Move::Shift, cell.shift};
    }
    return cell.is_error || cell.reductions.empty() ? Move() : Move{Move::Reduce, {}, cell.reductions.front()};
}

} // namespace

LlTable ll1_table(const Grammar& grammar, const Sets& sets) {
    LlTable table;
    for (const SymbolId left : grammar.nonterminals()) {
        for (const RuleId rule : grammar.symbols[left].rules) {
            TokenSet predicting = sets.first(grammar.rules[rule].right);
            if (sets.nullable(grammar.rules[rule].right)) {
                predicting.insert(sets.follow(left).begin(), sets.follow(left).end());
            }
            for (const SymbolId token : predicting) {
                table[left][token].push_back(rule);
            }
        }
    }
    return table;
}

Row bison_row(const State& state) {
    Row row = row_of_transitions(state);
    for (const SymbolId token : state.errors) {
        row[token].is_error = true;
    }
    for (const Reduction& reduction : state.reductions) {
        std::vector<RuleId>& rules = row[reduction.token].reductions;
        rules.insert(reduction.is_taken ? rules.begin() : rules.end(), reduction.rule);
    }
    return row;
}

Row lr0_row(const Grammar& grammar, const State& state) {
    Row row = row_of_transitions(state);
    for (const RuleId rule : finished_rules(grammar, state)) {
        for (const SymbolId token : grammar.tokens()) {
            row[token].reductions.push_back(rule);
        }
    }
    return row;
}

Row slr1_row(const Grammar& grammar, const Sets& sets, const State& state) {
    Row row = row_of_transitions(state);
    for (const RuleId rule : finished_rules(grammar, state)) {
        for (const SymbolId token : rule == start_rule ? TokenSet{SymbolId()} : sets.follow(grammar.rules[rule].left)) {
            row[token].reductions.push_back(rule);
        }
    }
    return row;
}

Moves::Moves(const Grammar& grammar) : Moves(grammar, transformed(grammar.states, bison_row)) {}

Moves::Moves(const Grammar& grammar, const std::vector<Row>& rows) : most_idle_steps_(200 + 4 * grammar.rules.size()) {
    for (Row row : rows) {
        const Move fallback = winner(row[SymbolId()]);
        row.erase(SymbolId());

        IdVector<SymbolId, Move> moves(grammar.symbols.size(), fallback);
        bool needs_token = fallback.kind == Move::Error;
        for (const auto& [symbol, cell] : row) {
            moves[symbol] = winner(cell);
            const bool is_default = moves[symbol].kind == fallback.kind && moves[symbol].rule == fallback.rule;
            needs_token |= grammar.is_token(symbol) && !is_default;
        }
        moves_.add(std::move(moves));
        defaults_.add(fallback);
        needs_token_.add(needs_token);
    }
}

} // namespace quadc::lab::grammar
