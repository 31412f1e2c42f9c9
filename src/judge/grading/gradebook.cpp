// The format is CSV (RFC 4180). The file begins with a byte-order mark, which Excel needs to show Chinese names.
#include "judge/grading/gradebook.h"

#include "judge/grading/submissions.h"
#include "judge/report.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace quadc::judge {
namespace {

/// Quotes do not stop a spreadsheet from running a formula, but an apostrophe before it does.
std::string text_cell(std::string_view raw) {
    const std::string text = readable_name(raw);
    const bool looks_like_formula = trimmed(text).find_first_of("=+-@") == 0;
    return fmt::format("\"{}{}\"", looks_like_formula ? "'" : "", fmt::join(split(text, '"'), "\"\""));
}

std::string state_of(const Record& record) {
    if (!record.setup_error.empty()) {
        return record.setup_error;
    }
    return record.has_tool_failure() ? "tool failure" : "judged";
}

std::string gradebook_row(const Record& record) {
    const Summary summary = summarise(record.results);
    const double percent = summary.full_score > 0 ? 100 * summary.score / summary.full_score : 0;
    std::string row = fmt::format("{},{},{:.10g},{:.10g},{:.1f},{},{},{}", text_cell(record.name), state_of(record),
                                  summary.score, summary.full_score, percent, summary.passed, summary.failed,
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
    for (const Record& record : records) {
        table += "\r\n" + gradebook_row(record);
    }
    return table + "\r\n";
}

} // namespace quadc::judge
