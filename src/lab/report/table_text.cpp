// Prints the rounds, the item sets and the parsing tables.
#include "lab/report/table_report.h"

#include "lab/analysis/classes.h"
#include "lab/common/columns.h"
#include "lab/report/check_report.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace quadc::lab::grammar {
namespace {

std::string members_text(const Grammar& grammar, const TokenSet& tokens, bool has_empty) {
    return grammar.text(tokens) + (!has_empty ? "" : tokens.empty() ? "ε" : " ε");
}

std::string family_text(const Grammar& grammar, const SetFamily& family, bool with_rounds) {
    const auto set_name = [&](SymbolId symbol) { return fmt::format("{}({})", family.name, grammar.name(symbol)); };
    TextTable gains;
    for (std::size_t round = 0; round < family.rounds.size(); ++round) {
        std::string label = fmt::format("round {}", round + 1);
        for (const SetGain& gain : family.rounds[round]) {
            gains.push_back({std::exchange(label, ""), set_name(gain.symbol),
                             "gains " + members_text(grammar, gain.tokens, gain.gains_empty),
                             gain.rule == start_rule ? "as the start symbol" : "by " + grammar.text(gain.rule)});
        }
    }
    TextTable sets;
    for (const auto& [symbol, tokens] : family.sets) {
        sets.push_back(
            {set_name(symbol), "{ " + members_text(grammar, tokens, family.with_empty.contains(symbol)) + " }"});
    }
    const std::string working =
        fmt::format("{}  round {}  no set changes\n\n", in_columns(gains, "  "), family.rounds.size());
    return fmt::format("{}\n{}{}", family.name, with_rounds ? working : "", in_columns(sets, "  "));
}

std::string numbered_rules(const Grammar& grammar, const TableReport& report) {
    TextTable rows;
    if (report.request.kind == "lr") {
        rows.push_back({"  0", grammar.text(start_rule)});
    }
    for (const RuleId rule : grammar.useful_rules()) {
        rows.push_back({fmt::format("{:3}", rule.index()), with_line(grammar, rule)});
    }
    return "Rules\n" + in_columns(rows);
}

TextTable heading(const Grammar& grammar, std::string corner, const Symbols& columns) {
    TextTable rows{{std::move(corner)}};
    for (const SymbolId symbol : columns) {
        rows.back().push_back(symbol ? grammar.name(symbol) : "(other)");
    }
    return rows;
}

std::string ll1_text(const Grammar& grammar, const LlTable& table) {
    const Symbols columns = grammar.used_tokens();
    TextTable rows = heading(grammar, "", columns);
    for (const auto& [left, row] : table) {
        rows.push_back({grammar.name(left)});
        for (const SymbolId token : columns) {
            const std::vector<RuleId> rules = row.contains(token) ? row.at(token) : std::vector<RuleId>();
            rows.back().push_back(joined(rules, "/", [](RuleId rule) { return std::to_string(rule.index()); }));
        }
    }
    return "LL(1) table: the rule to predict. A cell with several is a conflict.\n" + in_columns(rows);
}

std::string relations_text(const Grammar& grammar, const OperatorTable& table) {
    const Symbols tokens = grammar.used_tokens();
    TextTable rows = heading(grammar, "", tokens);
    for (const SymbolId left : tokens) {
        rows.push_back({grammar.name(left)});
        for (const SymbolId right : tokens) {
            rows.back().push_back(fmt::format("{}", fmt::join(table.between(left, right), "/")));
        }
    }
    return "Precedence relations, from a row's terminal to a column's. A cell with several is a conflict.\n" +
           in_columns(rows, "  ");
}

std::string lr_text(const Grammar& grammar, const TableReport& report) {
    Symbols columns = grammar.used_tokens();
    if (!report.collection) {
        columns.emplace_back(); // Bison's default reductions
    }
    const Symbols nonterminals = grammar.nonterminals();
    columns.insert(columns.end(), nonterminals.begin(), nonterminals.end());

    TextTable rows = heading(grammar, "state", columns);
    for (std::size_t state = 0; state < report.rows.size(); ++state) {
        Row row = report.rows[state];
        rows.push_back({report.state_name(StateId(state))});
        for (const SymbolId symbol : columns) {
            rows.back().push_back(fmt::format("{}", fmt::join(report.entries(grammar, symbol, row[symbol]), "/")));
        }
    }
    return fmt::format("{} table: s shifts to a state, r reduces a rule, a bare number is a goto. A cell with several "
                       "is a conflict.\n{}",
                       report.collection ? title_of(report.collection->method) : "LR", in_columns(rows));
}

std::string set_heading(const Grammar& grammar, const ItemSets& sets, const ItemSet& set) {
    std::string text = "I" + set.name;
    if (set.found_from) {
        text += fmt::format(" = GOTO(I{}, {})", sets[set.found_from].name, grammar.name(set.found_by));
    }
    if (set.merged_from.size() > 1) {
        text += ", the union of the LR(1) sets " +
                joined(set.merged_from, " ", [](StateId id) { return fmt::format("I{}", id.index()); });
    }
    return text;
}

std::string item_sets_text(const Grammar& grammar, const LrCollection& collection) {
    const ItemSets& sets = collection.sets;
    std::string out = fmt::format("{} item sets: {}. A + marks an item that the closure adds.\n",
                                  title_of(collection.method), sets.size());
    for (const ItemSet& set : sets) {
        out += "\n" + printable(set_heading(grammar, sets, set)) + "\n";
        for (std::size_t index = 0; index < set.items.size(); ++index) {
            out += (index < set.kernel_size ? "    " : "  + ") + printable(item_text(grammar, set.items[index])) + "\n";
        }
        const std::string gotos = joined(set.gotos, ", ", [&](const auto& edge) {
            return fmt::format("{} to I{}", grammar.name(edge.first), sets[edge.second].name);
        });
        out += gotos.empty() ? "" : "  on " + printable(gotos) + "\n";
    }
    return out;
}

std::string passes_text(const Grammar& grammar, const LrCollection& collection) {
    TextTable rows;
    for (std::size_t pass = 0; pass < collection.passes.size(); ++pass) {
        std::string label = pass == 0 ? "spontaneous" : fmt::format("pass {}", pass);
        if (collection.passes[pass].empty()) {
            rows.push_back({label, "", "no set changes"});
        }
        for (const LookaheadGain& gain : collection.passes[pass]) {
            rows.push_back({std::exchange(label, ""), "I" + collection.sets[gain.set].name,
                            textbook_text(grammar, gain.item), "gains " + grammar.text(gain.tokens)});
        }
    }
    return "Lookaheads of the kernel items, by propagation\n" + in_columns(rows, "  ");
}

} // namespace

std::string item_text(const Grammar& grammar, const LookaheadItem& item) {
    Symbols tokens = item.lookaheads;
    std::stable_partition(tokens.begin(), tokens.end(), [](SymbolId token) { return token != end_token; });
    return textbook_text(grammar, item.core) + (tokens.empty() ? "" : ", ") +
           joined(tokens, "/", [&](SymbolId token) { return grammar.name(token); });
}

std::string table_text(const Grammar& grammar, const TableReport& report) {
    const TableRequest& request = report.request;
    std::vector<std::string> sections;
    for (const SetFamily& family : report.families) {
        sections.push_back(family_text(grammar, family, request.with_rounds));
    }
    if (request.with_rounds && report.collection && !report.collection->passes.empty()) {
        sections.push_back(passes_text(grammar, *report.collection));
    }
    if (request.with_states) {
        sections.push_back(report.collection ? item_sets_text(grammar, *report.collection) : states_text(grammar));
    }
    if (report.relations) {
        sections.push_back(relations_text(grammar, *report.relations));
    } else if (request.with_table) {
        sections.push_back(numbered_rules(grammar, report));
        sections.push_back(report.predictions ? ll1_text(grammar, *report.predictions) : lr_text(grammar, report));
    }
    return fmt::format("{}", fmt::join(sections, "\n"));
}

} // namespace quadc::lab::grammar
