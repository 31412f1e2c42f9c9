// Summarises the results of one compiler, and writes reports of them.
#pragma once

#include "judge/verdict.h"

#include <optional>
#include <span>
#include <vector>

namespace quadc::judge {

struct Summary {
    std::size_t passed = 0;
    std::size_t failed = 0;
    std::size_t skipped = 0;
    double score = 0;      ///< the sum of each case's weight times its credit
    double full_score = 0; ///< the weights of the cases that could be judged
    double cost_ratio = 0; ///< the geometric mean of cost over quadc's; 0 if nothing was measured
};

Summary summarise(std::span<const Result> results);

/// "9 passed, 1 failed (1 wrong answer)".
std::string tally(std::span<const Result> results);

/// The costs beside quadc's own, then each failure, then the totals.
std::string text_report(std::span<const Result> results);

std::string junit_report(std::span<const Result> results, std::string_view suite);

/// The results of one compiler, as the judge stores them.
struct Record {
    std::string name{};        ///< of the submission, if it is one
    std::string fingerprint{}; ///< a hash of the submission, the tests and the options
    std::string setup_error{}; ///< why no case could be tried, as in "build failed"
    std::vector<Result> results{};

    bool has_tool_failure() const;
};

std::string json_report(const Record& record);

/// Returns nothing if the text is not a submission's record from `json_report`.
std::optional<Record> read_json_report(std::string_view text);

} // namespace quadc::judge
