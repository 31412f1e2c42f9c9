// The results of one compiler as JSON, which the judge stores and reads again when it resumes a class.
#pragma once

#include "judge/verdict.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::judge {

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
