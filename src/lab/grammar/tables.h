// The textbook's parsing tables, with every entry of a cell kept so that conflicts show.
#pragma once

#include "lab/grammar/grammar.h"
#include "lab/grammar/sets.h"

namespace quadc::lab::grammar {

/// The rules that a predictive parser could choose, by nonterminal and then by token.
using LlTable = std::map<SymbolId, std::map<SymbolId, std::vector<RuleId>>>;
LlTable ll1_table(const Grammar& grammar, const Sets& sets);

struct Cell {
    StateId shift{}; ///< or the goto, under a nonterminal
    std::vector<RuleId> reductions{};
    bool is_error = false; ///< by %nonassoc

    bool has_conflict() const { return reductions.size() + (shift ? 1 : 0) > 1; }
};

/// A state's cells by symbol. A default reduction stands under no symbol.
using Row = std::map<SymbolId, Cell>;

/// The row as Bison made it, with the losers of conflicts after the winners.
Row bison_row(const State& state);

/// Rows made from a state's items alone: a finished rule is reduced on any token, or on FOLLOW of its left side.
Row lr0_row(const Grammar& grammar, const State& state);
Row slr1_row(const Grammar& grammar, const Sets& sets, const State& state);

/// The one thing that Bison's parser does in a state on a symbol.
struct Move {
    enum Kind : std::uint8_t { Error, Shift, Reduce };

    Kind kind = Error;
    StateId state{};
    RuleId rule{};
};

/// An LR table, laid out for running. In a conflict it shifts, or else reduces the first rule of the cell.
class Moves {
public:
    /// Bison's table.
    explicit Moves(const Grammar& grammar);

    /// Any table, with a row for each state.
    Moves(const Grammar& grammar, const std::vector<Row>& rows);

    /// `symbol` is none for a token that the grammar does not have.
    Move on(StateId state, SymbolId symbol) const { return symbol ? moves_[state][symbol] : defaults_[state]; }

    /// False where the parser reduces without asking the scanner for a token.
    bool needs_token(StateId state) const { return needs_token_[state]; }

    /// A parser that reduces more often than this without a shift or a shallower stack is in an infinite loop.
    std::size_t most_idle_steps() const { return most_idle_steps_; }

private:
    IdVector<StateId, IdVector<SymbolId, Move>> moves_;
    IdVector<StateId, Move> defaults_;
    IdVector<StateId, bool> needs_token_;
    std::size_t most_idle_steps_;
};

} // namespace quadc::lab::grammar
