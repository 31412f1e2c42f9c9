// The format is CSV (RFC 4180). The file begins with a byte-order mark, which Excel needs to show Chinese names.
#include "judge/grading/gradebook.h"

#include "judge/grading/submissions.h"
#include "judge/report.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace quadc::judge {
namespace {

/// Quotes do not stop a spreadsheet from running a formula, but an apostrophe before it does.
std::string text_cell(std::string_view raw) {
    const std::string text = readable_name(raw);
    const bool looks_like_formula = trimmed(text).find_first_of("=+-@") == 0;
    return fmt::format("\"{}{}\"", looks_like_formula ? "'" : "", fmt::join(split(text, '"'), "\"\""));
}

/// The cases that some student has passed.
std::set<std::string> find_passed_cases(std::span<const Record> records) {
    std::set<std::string> names;
    for (const Record& record : records) {
        for (const Result& result : record.results) {
            if (result.verdict == Verdict::Passed) {
                names.insert(result.name);
            }
        }
    }
    return names;
}

/// A case whose result is undefined is scored only for those who pass it. So failing it would raise a percentage.
bool has_comparable_score(const Record& record, const std::set<std::string>& passed_cases) {
    return std::ranges::none_of(record.results, [&](const Result& result) {
        return result.verdict == Verdict::BadCase && passed_cases.contains(result.name);
    });
}

std::string state_of(const Record& record, bool is_comparable) {
    if (!record.setup_error.empty()) {
        return record.setup_error;
    }
    if (record.has_tool_failure()) {
        return "tool failure";
    }
    return is_comparable ? "judged" : "bad case";
}

std::string gradebook_row(const Record& record, bool is_comparable) {
    const Summary summary = summarise(record.results);
    const double percent = summary.full_score > 0 ? 100 * summary.score / summary.full_score : 0;
    std::string row = fmt::format("{},{},{:.10g},{:.10g},{},{},{},{}", text_cell(record.name),
                                  state_of(record, is_comparable), summary.score, summary.full_score,
                                  is_comparable ? fmt::format("{:.1f}", percent) : "", summary.passed, summary.failed,
                                  summary.cost_ratio > 0 ? fmt::format("{:.3f}", summary.cost_ratio) : "");
    for (const Result& result : record.results) {
        row += result.is_scored() ? fmt::format(",{:.10g}", result.weight * result.credit) : ",";
    }
    return row;
}

} // namespace

std::string gradebook(std::span<const Record> records, std::span<const Case> cases) {
    std::string table = "\xEF\xBB\xBFsubmission,state,score,full score,percent,passed,failed,cost ratio";
    for (const Case& test : cases) {
        table += ',' + text_cell(test.name);
    }
    const std::set<std::string> passed_cases = find_passed_cases(records);
    for (const Record& record : records) {
        table += "\r\n" + gradebook_row(record, has_comparable_score(record, passed_cases));
    }
    return table + "\r\n";
}

} // namespace quadc::judge
