// Tests one compiler on one case, or on many.
#pragma once

#include "judge/answers.h"
#include "judge/keep.h"

#include <functional>

namespace quadc::judge {

/// Compiles and runs one case in a fresh folder, and compares. A failure's files go to the folder of `keeping`. Throws
/// UsageError if a tool is missing.
Result try_case(const Case& test, const Answer& answer, const TestedCompiler& tested, const Rules& rules,
                const KeepOptions& keeping = {});

/// Tries every case, with that number of threads. Each failure gets a folder inside that of `keeping`. `on_result` is
/// called as each case ends, on one thread at a time.
std::vector<Result> try_all(const AnswerKey& key, const TestedCompiler& tested, const KeepOptions& keeping,
                            std::size_t threads, const std::function<void(const Result&)>& on_result);

} // namespace quadc::judge
