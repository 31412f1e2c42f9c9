// Shrinks a program while it stays interesting, by hierarchical delta debugging on its syntax tree.
#pragma once

#include "judge/reduce/guard.h"

#include <functional>

namespace quadc::judge::reduce {

using Interesting = std::function<bool(const std::string& text)>;

struct Reduction {
    std::string text;
    int tests = 0;            ///< calls of the test
    bool is_finished = false; ///< false if the time ran out before all edits were tried
};

/// The original must be interesting. Only programs that the guard admits are put to the test. `seconds` is 0 for no
/// limit. `on_progress`, if given, is called with each smaller program. Throws InputError if the original has no tree.
Reduction reduce(const Source& original, const Guard& guard, const Interesting& is_interesting, double seconds,
                 const std::function<void(const Reduction&)>& on_progress = {});

} // namespace quadc::judge::reduce
