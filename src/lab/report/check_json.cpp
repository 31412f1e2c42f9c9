// The report of `grammar check`, for scripts. docs/grammar-lab.md lists the keys.
#include "lab/report/check_report.h"

#include "lab/advice/advice.h"
#include "lab/analysis/classes.h"
#include "lab/parse/spelling.h"
#include "support/json.h"
#include "support/lists.h"

namespace quadc::lab::grammar {
namespace {

Json names_json(const Grammar& grammar, const TokenSet& tokens) {
    return transformed(tokens, [&](SymbolId token) { return grammar.name(token); });
}

Json items_json(const Grammar& grammar, const std::set<Item>& items) {
    return transformed(items, [&](Item item) {
        return Json{{"item", grammar.text(item)}, {"line", grammar.rules[item.rule].line}};
    });
}

Json group_json(const Grammar& grammar, const ConflictGroup& group, const std::vector<Advice>& advice,
                const Spellings& spellings) {
    Json examples = Json::array();
    for (std::size_t side = 0; group.example && side < group.example->readings.size(); ++side) {
        const Reading& reading = group.example->readings[side];
        examples.push_back({{"before", spell(reading.before, spellings)},
                            {"after", spell(reading.after, spellings)},
                            {"structure", reading.structure}});
    }
    const auto advice_json = [](const Advice& piece) {
        return Json{{"text", piece.text}, {"declarations", piece.declarations}, {"effect", piece.effect}};
    };
    return {{"kind", group.kind()},
            {"count", group.conflicts.size()},
            {"tokens", names_json(grammar, group.tokens)},
            {"reduce", items_json(grammar, group.reducing)},
            {"shift", items_json(grammar, group.shifting)},
            {"ambiguous", group.example && group.example->is_ambiguous},
            {"examples", examples},
            {"declarations", advice.empty() ? std::vector<std::string>() : advice.front().declarations},
            {"advice", transformed(advice, advice_json)}};
}

void add_symbol_facts(const Grammar& grammar, const Sets& sets, Json& report) {
    for (const char* key : {"nullable", "left_recursive", "useless"}) {
        report[key] = Json::array();
    }
    for (const SymbolId symbol : grammar.nonterminals()) {
        if (sets.nullable(symbol)) {
            report["nullable"].push_back(grammar.name(symbol));
        }
        report["first"][grammar.name(symbol)] = names_json(grammar, sets.first(symbol));
        report["follow"][grammar.name(symbol)] = names_json(grammar, sets.follow(symbol));
    }
    for (const LeftRecursion& recursion : find_left_recursion(grammar, sets)) {
        report["left_recursive"].push_back(grammar.name(recursion.symbol));
    }
    for (const UselessSymbol& useless : find_useless_symbols(grammar)) {
        report["useless"].push_back(grammar.name(useless.symbol));
    }
}

Json resolutions_json(const Grammar& grammar) {
    Json list = Json::array();
    for (const StateId state : grammar.states.ids()) {
        for (const Resolution& resolution : grammar.states[state].resolutions) {
            list.push_back({{"state", state.index()},
                            {"rule", grammar.text(resolution.rule)},
                            {"line", grammar.rules[resolution.rule].line},
                            {"token", grammar.name(resolution.token)},
                            {"choice", resolution.choice},
                            {"reason", resolution.reason}});
        }
    }
    return list;
}

} // namespace

std::string check_json(const Grammar& grammar, const CheckRequest& request) {
    const Sets sets(grammar);
    const ConflictCounts counts = count_conflicts(grammar);
    Json report = {{"file", grammar.file},
                   {"rules", grammar.rules.size() - 1},
                   {"states", grammar.state_count()},
                   {"shift_reduce", counts.shift_reduce},
                   {"reduce_reduce", counts.reduce_reduce},
                   {"classes", Json::array()},
                   {"missed_classes", Json::object()},
                   {"conflicts", Json::array()}};
    for (const Membership& membership : classify(grammar, sets)) {
        if (membership.holds()) {
            report["classes"].push_back(membership.name);
        } else {
            report["missed_classes"][std::string(membership.name)] = {{"reason", membership.reason},
                                                                      {"rules", membership.rules}};
        }
    }
    const Spellings spellings = spellings_of(grammar);
    Adviser adviser(grammar);
    for (const ConflictGroup& group : explain_conflicts(grammar, sets, request.example_seconds)) {
        report["conflicts"].push_back(group_json(grammar, group, adviser.advise(group), spellings));
    }
    if (request.with_resolved) {
        report["resolved"] = resolutions_json(grammar);
    }
    add_symbol_facts(grammar, sets, report);
    return json_text(report);
}

} // namespace quadc::lab::grammar
