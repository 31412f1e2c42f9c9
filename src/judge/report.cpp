// A report is plain text or JUnit XML. The JSON form, which can also be read back, is in record.cpp.
#include "judge/report.h"

#include "support/text.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>

namespace quadc::judge {
namespace {

bool has_both_costs(const Result& result) {
    return result.cost > 0 && result.reference_cost > 0;
}

double cost_ratio(const Result& result) {
    return result.cost / result.reference_cost;
}

std::string cost_table(std::span<const Result> results) {
    std::string rows;
    for (const Result& result : results) {
        if (has_both_costs(result)) {
            rows += fmt::format("{:14} {:14} {:>7}  {}\n", result.cost, result.reference_cost,
                                result.folds_away ? "folded" : fmt::format("{:.2f}", cost_ratio(result)),
                                printable(result.name));
        }
    }
    return rows.empty() ? "" : fmt::format("{:>14} {:>14} {:>7}  case\n{}\n", "cost", "quadc -O2", "ratio", rows);
}

/// For a case that has failed, or that has passed with a remark.
std::string case_text(const Result& result) {
    std::string text = fmt::format("{}: {}", printable(result.name), result.verdict_name());
    const bool has_partial_credit = result.has_failed() && result.credit > 0;
    text += has_partial_credit ? fmt::format(", with {:.0f}% credit\n", 100 * result.credit) : "\n";
    for (const std::string_view line : split(result.detail, '\n')) {
        text += line.empty() ? "" : fmt::format("    {}\n", line);
    }
    if (!result.kept.empty()) {
        text += fmt::format("    the files, log.txt and reproduce.sh are in {}\n", printable(result.kept));
    }
    return text + '\n';
}

/// XML allows neither control characters nor U+FFFE and U+FFFF, even as references.
std::string xml_safe(std::string_view text) {
    std::string safe = joined(split(text, '\n'), "\n", printable);
    for (const std::string_view character : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        boost::replace_all(safe, character, "?");
    }
    return safe;
}

} // namespace

Summary summarise(std::span<const Result> results) {
    Summary summary;
    double logarithms = 0;
    int measured = 0;
    for (const Result& result : results) {
        ++(result.has_failed() ? summary.failed : result.verdict == Verdict::Passed ? summary.passed : summary.skipped);
        if (result.is_scored()) {
            summary.score += result.weight * result.credit;
            summary.full_score += result.weight;
        }
        if (has_both_costs(result) && !result.folds_away) {
            logarithms += std::log(cost_ratio(result));
            ++measured;
        }
    }
    summary.cost_ratio = measured > 0 ? std::exp(logarithms / measured) : 0;
    return summary;
}

std::string tally(std::span<const Result> results) {
    const Summary summary = summarise(results);
    std::string kinds;
    for (const std::string_view name : verdict_names) {
        const auto count = std::ranges::count_if(
            results, [&](const Result& result) { return result.has_failed() && result.verdict_name() == name; });
        kinds += count == 0 ? "" : fmt::format("{}{} {}", kinds.empty() ? " (" : ", ", count, name);
    }
    return fmt::format("{} passed, {} failed{}{}{}", summary.passed, summary.failed, kinds, kinds.empty() ? "" : ")",
                       summary.skipped > 0 ? fmt::format(", {} skipped", summary.skipped) : "");
}

std::string text_report(std::span<const Result> results) {
    std::string text = cost_table(results);
    for (const Result& result : results) {
        const bool has_remark = result.verdict == Verdict::Passed && !result.detail.empty();
        text += result.has_failed() || has_remark ? case_text(result) : "";
    }
    const Summary summary = summarise(results);
    if (summary.cost_ratio > 0) {
        text += fmt::format("cost: {:.2f} times quadc's, as a geometric mean\n", summary.cost_ratio);
    }
    if (std::ranges::any_of(results, &Result::folds_away)) {
        text += "cost: a folded case has no ratio, because quadc works out most of it while compiling\n";
    }
    if (summary.score != static_cast<double>(summary.passed) ||
        summary.full_score > static_cast<double>(summary.passed + summary.failed)) {
        text += fmt::format("score: {:.2f} of {:.10g}\n", summary.score, summary.full_score);
    }
    return text + tally(results) + '\n';
}

std::string junit_report(std::span<const Result> results, std::string_view suite) {
    const Summary summary = summarise(results);
    pugi::xml_document document;
    pugi::xml_node root = document.append_child("testsuite");
    root.append_attribute("name") = xml_safe(suite).c_str();
    root.append_attribute("tests") = results.size();
    root.append_attribute("failures") = summary.failed;
    root.append_attribute("errors") = 0;
    root.append_attribute("skipped") = summary.skipped;
    for (const Result& result : results) {
        pugi::xml_node node = root.append_child("testcase");
        node.append_attribute("name") = xml_safe(printable(result.name)).c_str();
        node.append_attribute("classname") = xml_safe(suite).c_str();
        node.append_attribute("time") = fmt::format("{:.3f}", result.seconds).c_str();
        if (result.verdict != Verdict::Passed) {
            pugi::xml_node remark = node.append_child(result.has_failed() ? "failure" : "skipped");
            remark.append_attribute("message") = std::string(result.verdict_name()).c_str();
            remark.text() = xml_safe(result.detail).c_str();
        }
    }
    // Saving to a stream would need a pugixml that was built for the same C++ library as quadc.
    struct TextWriter : pugi::xml_writer {
        std::string text;
        void write(const void* bytes, std::size_t size) override { text.append(static_cast<const char*>(bytes), size); }
    } out;
    document.save(out, "  ");
    return out.text;
}

} // namespace quadc::judge
