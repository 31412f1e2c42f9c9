// Tests one compiler on one case, or on many.
#pragma once

#include "judge/answers.h"

#include <functional>

namespace quadc::judge {

/// Compiles and runs one case in a fresh folder, and compares. Throws UsageError if a tool is missing.
Result try_case(const Case& test, const Answer& answer, const TestedCompiler& tested, const Rules& rules);

/// Tries every case, on so many threads. `on_result` is called as each ends, on one thread at a time.
std::vector<Result> try_all(const AnswerKey& key, const TestedCompiler& tested, std::size_t threads,
                            const std::function<void(const Result&)>& on_result);

} // namespace quadc::judge
