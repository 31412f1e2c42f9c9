// The trial of one compiler on one case, and on many.
#pragma once

#include "judge/answers.h"

#include <functional>

namespace quadc::judge {

/// Compiles and runs one case in a fresh folder, and compares. Throws UsageError if a tool is missing.
Result try_case(const Case& test, const Answer& answer, const Defendant& defendant, const Rules& rules);

/// Tries every case, on so many threads. `on_result` is called as each ends, on one thread at a time.
std::vector<Result> try_all(const AnswerKey& key, const Defendant& defendant, std::size_t threads,
                            const std::function<void(const Result&)>& on_result);

} // namespace quadc::judge
