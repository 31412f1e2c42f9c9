// The limits on a process, and the verdicts for the ways in which it can end.
#pragma once

#include "judge/verdict.h"
#include "support/process.h"

namespace quadc::judge {

/// These apply to each step separately. A step is a build, a compilation or a run.
struct Limits {
    double seconds = 10; ///< of processor time
    std::uint64_t memory_bytes = std::uint64_t{2} << 30;
    std::uint64_t output_bytes = std::uint64_t{64} << 20;
};

/// If a signal ends a command, the shell exits with 128 plus the signal's number. This recovers the signal.
ProcessResult with_signal_decoded(ProcessResult result);

/// The failure of a process that did not exit by itself. `who` is, for instance, "the compiler".
Result abnormal_end(const ProcessResult& result, std::string_view who, const Limits& limits);

/// Whether a shell says that it could not start the command.
bool was_not_started(const ProcessResult& result);

/// Whether a shell or a sandbox gives that status for a program that has faulted.
bool may_be_crash(const ProcessResult& result);

bool has_lli_crash_report(const ProcessResult& result);

} // namespace quadc::judge
