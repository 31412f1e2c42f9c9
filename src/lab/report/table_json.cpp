// The rounds, the item sets and the parsing tables, for scripts.
#include "lab/report/table_report.h"

#include "support/json.h"
#include "support/lists.h"
#include "support/text.h"

namespace quadc::lab::grammar {
namespace {

template <typename SymbolRange>
Json symbols_json(const Grammar& grammar, const SymbolRange& symbols, bool with_empty = false) {
    Json names = transformed(symbols, [&](SymbolId symbol) { return grammar.name(symbol); });
    if (with_empty) {
        names.push_back("ε");
    }
    return names;
}

Json family_json(const Grammar& grammar, const SetFamily& family) {
    Json sets = Json::object();
    for (const auto& [symbol, tokens] : family.sets) {
        sets[grammar.name(symbol)] = symbols_json(grammar, tokens, family.with_empty.contains(symbol));
    }
    const auto gain_json = [&](const SetGain& gain) {
        return Json{{"symbol", grammar.name(gain.symbol)},
                    {"gains", symbols_json(grammar, gain.tokens, gain.gains_empty)},
                    {"rule", gain.rule.index()}};
    };
    const auto round_json = [&](const std::vector<SetGain>& gains) { return Json(transformed(gains, gain_json)); };
    return {{"sets", sets}, {"rounds", transformed(family.rounds, round_json)}};
}

Json rules_json(const Grammar& grammar) {
    return transformed(grammar.useful_rules(), [&](RuleId id) {
        const Rule& rule = grammar.rules[id];
        return Json{{"number", id.index()},
                    {"left", grammar.name(rule.left)},
                    {"right", symbols_json(grammar, rule.right)},
                    {"line", rule.line}};
    });
}

template <typename Gotos>
Json gotos_json(const Grammar& grammar, const Gotos& gotos) {
    Json targets = Json::object();
    for (const auto& [symbol, target] : gotos) {
        targets[grammar.name(symbol)] = target.index();
    }
    return targets;
}

Json item_json(Item item, const std::string& text, bool is_kernel) {
    return {{"item", text}, {"rule", item.rule.index()}, {"dot", item.dot}, {"kernel", is_kernel}};
}

Json item_set_json(const Grammar& grammar, const ItemSet& set) {
    Json items = Json::array();
    for (const LookaheadItem& item : set.items) {
        Json entry = item_json(item.core, textbook_text(grammar, item.core), items.size() < set.kernel_size);
        entry["lookaheads"] = symbols_json(grammar, item.lookaheads);
        items.push_back(std::move(entry));
    }
    return {{"name", set.name},
            {"items", items},
            {"goto", gotos_json(grammar, set.gotos)},
            {"found_from", set.found_from ? Json(set.found_from.index()) : Json()},
            {"found_by", set.found_from ? Json(grammar.name(set.found_by)) : Json()},
            {"merged_from", transformed(set.merged_from, &StateId::index)}};
}

Json bison_states_json(const Grammar& grammar) {
    Json states = Json::array();
    const auto json_of = [&](Item item) {
        return item_json(item, grammar.text(item), item.dot > 0 || item.rule == start_rule);
    };
    for (const State& state : grammar.states) {
        states.push_back({{"name", std::to_string(states.size())},
                          {"items", transformed(state.items, json_of)},
                          {"goto", gotos_json(grammar, state.transitions)}});
    }
    return states;
}

Json passes_json(const Grammar& grammar, const LrCollection& collection) {
    const auto gain_json = [&](const LookaheadGain& gain) {
        return Json{{"set", gain.set.index()},
                    {"item", textbook_text(grammar, gain.item)},
                    {"gains", symbols_json(grammar, gain.tokens)}};
    };
    return transformed(collection.passes, [&](const auto& gains) { return Json(transformed(gains, gain_json)); });
}

/// For each row's name, and then each column's, the list of the cell's entries.
Json cells_json(const Grammar& grammar, const TableReport& report) {
    Json table = Json::object();
    for (const auto& [left, row] : report.predictions.value_or(LlTable())) {
        for (const auto& [token, rules] : row) {
            table[grammar.name(left)][grammar.name(token)] = transformed(rules, &RuleId::index);
        }
    }
    if (report.relations) {
        for (const auto& [pair, relations] : report.relations->relations) {
            table[grammar.name(pair.first)][grammar.name(pair.second)] =
                transformed(relations, [](char relation) { return std::string(1, relation); });
        }
    }
    for (std::size_t state = 0; state < report.rows.size(); ++state) {
        Json& row = table[report.state_name(StateId(state))] = Json::object();
        for (const auto& [symbol, cell] : report.rows[state]) {
            row[symbol ? grammar.name(symbol) : "(other)"] = report.entries(grammar, symbol, cell);
        }
    }
    return table;
}

} // namespace

std::string table_json(const Grammar& grammar, const TableReport& report) {
    Json json{{"file", grammar.file},
              {"terminals", symbols_json(grammar, grammar.used_tokens())},
              {"nonterminals", symbols_json(grammar, grammar.nonterminals())},
              {"productions", rules_json(grammar)}};
    for (const SetFamily& family : report.families) {
        json[lower_case(family.name)] = family_json(grammar, family);
    }
    if (report.collection) {
        const auto json_of = [&](const ItemSet& set) { return item_set_json(grammar, set); };
        json["item_sets"] = transformed(report.collection->sets, json_of);
        if (report.collection->method == LrMethod::Lalr1) {
            json["lookahead_passes"] = passes_json(grammar, *report.collection);
        }
    } else if (report.request.kind == "lr") {
        json["item_sets"] = bison_states_json(grammar);
    }
    if (!report.request.kind.empty()) {
        json["kind"] = report.request.kind;
        json["table"] = cells_json(grammar, report);
        json["conflicting_cells"] = report.conflicts();
    }
    return json_text(json);
}

} // namespace quadc::lab::grammar
