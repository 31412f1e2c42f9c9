// Keeps what a failing case leaves behind, in a folder of its own: the compiler's files, the whole log, and a script
// that judges the case again.
#pragma once

#include "judge/cases.h"
#include "judge/workspace.h"

namespace quadc::judge {

/// Marks a folder as one that the judge has made, and so may replace. No tests are looked for in it.
constexpr std::string_view kept_folder_mark = ".kept-by-quadc";

/// Where the failures of one compiler go.
struct KeepOptions {
    std::filesystem::path folder{}; ///< empty to keep nothing
    std::string script{};           ///< judges the program in $program again; $here is the case's own folder
};

/// A different folder for each case, inside the given one.
std::vector<std::filesystem::path> places_to_keep(const std::filesystem::path& folder, std::span<const Case> cases);

/// Removes the folder that an earlier run kept at that path. Returns false, and removes nothing, if the judge did not
/// make the folder or if it contains `input`.
bool clear_place(const std::filesystem::path& place, const std::filesystem::path& input);

struct Evidence {
    const Case& test;
    const Result& result;
    const Workspace& workspace;
    std::string_view expected;
    std::optional<std::string> printed; ///< by the compiled program, if that ran
};

/// Fills a place that has been cleared. Throws UsageError if it cannot be written.
void keep_failure(const std::filesystem::path& place, const Evidence& evidence, std::string_view script);

/// Writes the log of a failed build to a place that has been cleared.
void keep_build_log(const std::filesystem::path& place, const Step& build);

} // namespace quadc::judge
