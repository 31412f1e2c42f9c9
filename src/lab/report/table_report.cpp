// Computes the sets and the table that a request asks for.
#include "lab/report/table_report.h"

#include "support/lists.h"

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

std::vector<SetFamily> first_and_follow(const Grammar& grammar, const Sets& sets) {
    SetFamily first{"FIRST", sets.first_rounds()};
    SetFamily follow{"FOLLOW", sets.follow_rounds()};
    for (const SymbolId symbol : grammar.nonterminals()) {
        first.sets[symbol] = sets.first(symbol);
        follow.sets[symbol] = sets.follow(symbol);
        if (sets.nullable(symbol)) {
            first.with_empty.insert(symbol);
        }
    }
    return {first, follow};
}

} // namespace

std::vector<std::string> TableReport::entries(const Grammar& grammar, SymbolId symbol, const Cell& cell) const {
    std::vector<std::string> texts;
    if (cell.shift || cell.is_error) {
        texts.push_back(cell.shift ? (grammar.is_token(symbol) ? "s" : "") + state_name(cell.shift) : "err");
    }
    for (const RuleId rule : cell.reductions) {
        texts.push_back(rule == start_rule ? "acc" : "r" + std::to_string(rule.index()));
    }
    return texts;
}

std::size_t TableReport::conflicts() const {
    const auto has_several = [](const auto& cell) { return cell.second.size() > 1; };
    std::size_t count = relations ? std::ranges::count_if(relations->relations, has_several) : 0;
    for (const auto& [left, row] : predictions.value_or(LlTable())) {
        count += std::ranges::count_if(row, has_several);
    }
    for (const Row& row : rows) {
        count += std::ranges::count_if(row, [](const auto& cell) { return cell.second.has_conflict(); });
    }
    return count;
}

TableReport table_report(const Grammar& grammar, const TableRequest& request) {
    TableReport report{request};
    if (request.kind == "operator") {
        const OperatorTable& table = report.relations.emplace(operator_table(grammar));
        report.families = {{"FIRSTVT", table.firstvt.rounds, table.firstvt.sets},
                           {"LASTVT", table.lastvt.rounds, table.lastvt.sets}};
        return report;
    }
    const Sets sets(grammar);
    if (request.with_rounds) {
        report.families = first_and_follow(grammar, sets);
    }
    if (const std::optional<LrMethod> method = lr_method_named(request.kind)) {
        report.rows = lr_table(grammar, report.collection.emplace(item_sets(grammar, *method)));
    } else if (request.kind == "lr") {
        report.rows = transformed(grammar.states, bison_row);
    } else if (request.kind == "ll1") {
        report.predictions = ll1_table(grammar, sets);
    }
    return report;
}

} // namespace quadc::lab::grammar
