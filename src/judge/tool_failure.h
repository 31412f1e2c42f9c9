// Decides whether a step failed because of a tool, such as the sandbox or an emulator. A message is no proof, since a
// student's program can print the same words. So the tool is run again without the student's work, and it is blamed
// only if it fails then too.
#pragma once

#include "judge/execute.h"

namespace quadc::judge {

/// Whether a failed step has printed a known error message of a tool. If the tool then works, its failure may
/// have been temporary, so the caller makes a second attempt before it blames the student.
bool looks_like_tool_failure(const ProcessResult& step);

/// The verdict for a step that has failed in `folder`, if the sandbox, the wrapper or Java cannot start there.
std::optional<Result> failure_to_start(const ProcessResult& step, const std::filesystem::path& folder,
                                       const TestedCompiler& tested, const Limits& limits);

/// The verdict for a failed run of the file `code`, if the emulator or the user's runner fails in the same way on a
/// program that does nothing.
std::optional<Result> failure_of_machine(const ProcessResult& run, const std::filesystem::path& code,
                                         const TestedCompiler& tested, Machine machine);

} // namespace quadc::judge
