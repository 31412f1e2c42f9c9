// A job is one run of quadc that the page asks for. This turns a job into its command line.
//
// The page sends its editors' texts with each job, as page/api.js describes. Whatever it sends becomes only the value
// of an option or the contents of a temporary file, never an option or a path.
#pragma once

#include "support/json.h"
#include "support/process.h"

#include <filesystem>
#include <string>

namespace quadc::lab::workbench {

struct JobCommand {
    CommandLine words{}; ///< those after "quadc"; empty if there is nothing to do
    std::string input{};
    double processor_seconds = 10;
    std::string hidden_file{}; ///< a file that the command must not find in its folder
};

/// Writes the job's files into an empty folder, in which the command is to run. Throws UsageError for a bad job.
JobCommand prepare_job(const Json& job, const std::filesystem::path& folder);

} // namespace quadc::lab::workbench
