// The fresh folder in which one case is compiled and run, and the running of other people's commands there.
#pragma once

#include "judge/shell.h"
#include "judge/verdict.h"
#include "support/files.h"

namespace quadc::judge {

/// For each step on its own: a build, a compilation or a run.
struct Limits {
    double seconds = 10;
    std::uint64_t memory_bytes = std::uint64_t{2} << 30;
    std::uint64_t output_bytes = std::uint64_t{64} << 20;
};

/// The compiler under test.
struct TestedCompiler {
    std::string command;
    std::filesystem::path home; ///< from where its relative paths lead
    std::string wrapper{};      ///< a command to put before each of its own, such as a sandbox's
    bool is_submission = false; ///< all in `home` is its own
};

class Workspace {
public:
    Workspace(const TestedCompiler& tested, const Limits& limits) : tested_(tested), limits_(limits) {}

    const std::filesystem::path& path() const { return folder_.path(); }

    /// Lets the relative paths in `commands` work here, by copying what they name, or all of a submission. A file that
    /// they only execute is linked. `hidden` and the files that a course's compiler reads or writes are left out.
    void copy_home(std::string_view commands, std::span<const std::filesystem::path> hidden) const;

    /// Both run a command here, inside the wrapper.
    ProcessResult run(std::string_view command, std::vector<Placeholder> placeholders, std::string input = "") const;
    ProcessResult run(const CommandLine& command, std::string input) const;

private:
    const TestedCompiler& tested_;
    Limits limits_;
    TemporaryDirectory folder_;
};

/// Runs a user's command in a folder, inside the wrapper. It may use {dir} and {home} besides the given placeholders.
ProcessResult run_in(const std::filesystem::path& folder, std::string_view command, const TestedCompiler& tested,
                     const Limits& limits, std::vector<Placeholder> placeholders = {}, std::string input = "");

/// A shell reports a command that a signal ended as one that exited with 128 and the signal's number. This undoes that.
ProcessResult seen_through_shell(ProcessResult result);

/// The failure of a process that did not exit by itself. `who` is, for instance, "the compiler".
Result abnormal_end(const ProcessResult& result, std::string_view who, const Limits& limits);

} // namespace quadc::judge
