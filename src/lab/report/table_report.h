// What `quadc grammar check` prints for --table, --states and --rounds. docs/textbook.md lists the keys of the JSON.
#pragma once

#include "lab/textbook/item_sets.h"
#include "lab/textbook/operator_precedence.h"

namespace quadc::lab::grammar {

/// "lr" is the table that Bison's parser uses. The others are the textbook's, and ignore precedence declarations.
constexpr std::array<std::string_view, 7> table_names{"ll1", "lr", "lr0", "slr1", "lalr1", "lr1", "operator"};

struct TableRequest {
    std::string kind; ///< one of `table_names`, or empty for FIRST and FOLLOW alone
    bool with_table = false;
    bool with_states = false;
    bool with_rounds = false;
};

/// FIRST, FOLLOW, FIRSTVT or LASTVT of every nonterminal, and how it was computed.
struct SetFamily {
    std::string_view name;
    SetRounds rounds;
    std::map<SymbolId, TokenSet> sets{};
    std::set<SymbolId> with_empty{}; ///< the nonterminals whose set has ε
};

/// The results for a request. At most one of the three kinds of table is filled.
struct TableReport {
    TableRequest request;
    std::vector<SetFamily> families{};
    std::optional<LlTable> predictions{};
    std::optional<OperatorTable> relations{};
    std::vector<Row> rows{};
    std::optional<LrCollection> collection{}; ///< the item sets behind the rows, unless the rows are Bison's

    std::string state_name(StateId state) const {
        return collection ? collection->sets[state].name : std::to_string(state.index());
    }

    /// The entries of a cell: "s5", "r2", "acc" or, under a nonterminal, "8". A conflict has several.
    std::vector<std::string> entries(const Grammar& grammar, SymbolId symbol, const Cell& cell) const;

    /// The number of cells that have more than one entry.
    std::size_t conflicts() const;
};

TableReport table_report(const Grammar& grammar, const TableRequest& request);

/// An item with its lookaheads, as in "C -> c • C, c/d".
std::string item_text(const Grammar& grammar, const LookaheadItem& item);

std::string table_text(const Grammar& grammar, const TableReport& report);
std::string table_json(const Grammar& grammar, const TableReport& report);

/// The item sets with their GOTO edges, and those with a conflict in red. The report must have a collection.
std::string item_sets_dot(const Grammar& grammar, const TableReport& report);

} // namespace quadc::lab::grammar
