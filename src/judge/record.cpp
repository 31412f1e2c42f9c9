// Records from earlier releases lack the keys "folded" and "kept", so the reader does not require those.
#include "judge/record.h"

#include "judge/report.h"
#include "support/json.h"

#include <algorithm>
#include <cmath>

namespace quadc::judge {
namespace {

/// A whole number is written without a fraction.
Json number_or_null(double number) {
    const auto whole = static_cast<std::uint64_t>(number);
    return number <= 0 ? Json() : static_cast<double>(whole) == number ? Json(whole) : Json(number);
}

} // namespace

bool Record::has_tool_failure() const {
    return std::ranges::count(results, Verdict::ToolFailure, &Result::verdict) > 0;
}

std::string json_report(const Record& record) {
    const Summary summary = summarise(record.results);
    Json report;
    if (!record.name.empty()) {
        report["submission"] = record.name;
        report["fingerprint"] = record.fingerprint;
        report["trouble"] = record.setup_error;
    }
    report["passed"] = summary.passed;
    report["failed"] = summary.failed;
    report["skipped"] = summary.skipped;
    report["score"] = summary.score;
    report["full_score"] = summary.full_score;
    report["cost_ratio"] = summary.cost_ratio > 0 ? Json(summary.cost_ratio) : Json();
    Json& cases = report["cases"] = Json::array();
    for (const Result& result : record.results) {
        Json& entry = cases.emplace_back();
        entry["name"] = result.name;
        entry["verdict"] = result.verdict_name();
        entry["detail"] = result.detail;
        entry["weight"] = result.weight;
        entry["credit"] = result.credit;
        entry["cost"] = number_or_null(result.cost);
        entry["quadc_cost"] = number_or_null(result.reference_cost);
        entry["folded"] = result.folds_away;
        entry["kept"] = result.kept.empty() ? Json() : Json(result.kept);
        entry["seconds"] = std::round(result.seconds * 1000) / 1000;
    }
    return json_text(report);
}

std::optional<Record> read_json_report(std::string_view text) {
    const auto number = [](const Json& value) { return value.is_null() ? 0 : value.get<double>(); };
    try {
        const Json report = Json::parse(text);
        Record record{report.at("submission"), report.at("fingerprint"), report.at("trouble")};
        for (const Json& entry : report.at("cases")) {
            const auto* name = std::ranges::find(verdict_names, entry.at("verdict").get<std::string>());
            if (name == verdict_names.end()) {
                return std::nullopt;
            }
            record.results.push_back(
                {.verdict = static_cast<Verdict>(name - verdict_names.begin()),
                 .detail = entry.at("detail"),
                 .credit = entry.at("credit"),
                 .cost = number(entry.at("cost")),
                 .reference_cost = number(entry.at("quadc_cost")),
                 .seconds = entry.at("seconds"),
                 .name = entry.at("name"),
                 .weight = entry.at("weight"),
                 .folds_away = entry.value("folded", false),
                 .kept = entry.value("kept", Json()).is_string() ? entry.at("kept").get<std::string>() : ""});
        }
        return record;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

} // namespace quadc::judge
