// The fresh folder in which one case is compiled and run, and the running of other people's commands there.
#pragma once

#include "judge/confinement.h"
#include "judge/endings.h"
#include "judge/shell.h"
#include "support/files.h"

namespace quadc::judge {

/// The compiler under test.
struct TestedCompiler {
    std::string command;
    std::filesystem::path home; ///< the folder to which the command's relative paths refer
    Confinement confinement{};
    bool is_submission = false; ///< if so, everything in `home` belongs to the compiler
};

/// A command that has been run.
struct Step {
    std::string command;
    ProcessResult result;
};

class Workspace {
public:
    Workspace(const TestedCompiler& tested, const Limits& limits) : tested_(tested), limits_(limits) {}

    const std::filesystem::path& path() const { return folder_.path(); }
    const Limits& limits() const { return limits_; }

    /// Lets the relative paths in `commands` work here, by copying what they name, or all of a submission. A file that
    /// they only execute is linked. `hidden` and the files that a course's compiler reads or writes are left out.
    void copy_home(std::string_view commands, std::span<const std::filesystem::path> hidden) const;

    /// Both run a command here, confined and within the limits.
    ProcessResult run(std::string_view command, std::vector<Placeholder> placeholders, std::string input = "");
    ProcessResult run(const CommandLine& command, std::string input);

    /// The same for one of quadc's own tools, such as a linker, which tight limits on the compiler must not stop.
    ProcessResult run_tool(const CommandLine& command);

    const std::vector<Step>& steps() const { return steps_; }

    /// The plain files here that are not copies from the home folder, as relative paths, without hidden folders.
    std::vector<std::filesystem::path> new_files() const;

private:
    ProcessResult record(std::string command, ProcessResult result);

    const TestedCompiler& tested_;
    Limits limits_;
    TemporaryDirectory folder_;
    std::vector<Step> steps_;
};

/// Runs a user's command in a folder, confined. It may use {dir}, {home} and {runtime} besides the given placeholders.
ProcessResult run_in(const std::filesystem::path& folder, std::string_view command, const TestedCompiler& tested,
                     const Limits& limits, std::vector<Placeholder> placeholders = {}, std::string input = "");

} // namespace quadc::judge
