// Prints a derivation, and adds it and the parser's steps to the JSON of the tree.
#include "lab/report/parse_report.h"

#include "lab/common/columns.h"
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

Json parse_step_json(const ParseStep& step) {
    Json json{
        {"stack", step.stack}, {"input", step.input}, {"action", step.action},           {"depth", step.depth},
        {"top", step.top},     {"token", step.token}, {"begin", step.token_range.begin}, {"end", step.token_range.end}};
    if (!step.state.empty()) {
        json["state"] = step.state;
    }
    if (step.rule) {
        json["rule"] = step.rule.index();
    }
    return json;
}

} // namespace

std::string steps_text(const std::vector<ParseStep>& steps) {
    TextTable rows{{"stack", "input", "action"}};
    for (const ParseStep& step : steps) {
        rows.push_back({step.stack, step.input, step.action});
    }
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
    for (const ParseStep& step : report.steps) {
        json["steps"].push_back(parse_step_json(step));
    }
    for (const DerivationStep& step : report.derivation.value_or(std::vector<DerivationStep>())) {
        json["derivation"].push_back(derivation_step_json(grammar, step));
    }
    return json_text(json);
}

} // namespace quadc::lab::grammar
