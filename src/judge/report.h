// Summarises the results of one compiler, and writes reports of them.
#pragma once

#include "judge/verdict.h"

#include <span>
#include <string>
#include <string_view>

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

} // namespace quadc::judge
