// Prints a derivation, and adds it and the parser's steps to the JSON of the tree.
#include "lab/report/parse_report.h"

#include "support/json.h"
#include "support/lists.h"

namespace quadc::lab::grammar {
namespace {

std::string derivation_text(const Grammar& grammar, const std::vector<DerivationStep>& derivation) {
    return in_columns(transformed(derivation, [&](const DerivationStep& step) {
        const std::string form = step.form.empty() ? "ε" : grammar.text(step.form);
        return step.rule ? std::vector{"=> " + form, "by " + grammar.text(step.rule)} : std::vector{"   " + form};
    }));
}

Json derivation_step_json(const Grammar& grammar, const DerivationStep& step) {
    Json json{{"form", transformed(step.form, [&](SymbolId symbol) { return grammar.name(symbol); })}};
    if (step.rule) {
        json["rule"] = grammar.text(step.rule);
        json["place"] = step.place;
    }
    return json;
}

} // namespace

std::string steps_text(const TextTable& steps) {
    TextTable rows{{"stack", "input", "action"}};
    rows.insert(rows.end(), steps.begin(), steps.end());
    return in_columns(rows);
}

std::string print(const Grammar& grammar, const ParseReport& report, const Source& input, Format format) {
    if (format == Format::Text && report.derivation) {
        return derivation_text(grammar, *report.derivation);
    }
    std::string tree = report.tree.root ? quadc::print(report.tree, input, format) : "";
    if (format != Format::Json || (report.steps.empty() && !report.derivation)) {
        return tree;
    }
    Json json = tree.empty() ? Json{{"nodes", Json::array()}} : Json::parse(tree);
    for (const std::vector<std::string>& step : report.steps) {
        json["steps"].push_back({{"stack", step[0]}, {"input", step[1]}, {"action", step[2]}});
    }
    for (const DerivationStep& step : report.derivation.value_or(std::vector<DerivationStep>())) {
        json["derivation"].push_back(derivation_step_json(grammar, step));
    }
    return json_text(json);
}

} // namespace quadc::lab::grammar
