// A record of what a stage does, step by step. `--trace` prints the steps as they come; `explain` keeps them.
#pragma once

#include "support/source.h"

#include <functional>
#include <string>
#include <string_view>

namespace quadc {

struct TraceStep {
    std::string_view action; ///< a fixed word, such as "shift", "merge" or "fill"
    std::string text;        ///< the whole step as one line for a reader
    Offset position = no_offset;
};

/// Empty when nobody is listening: test it before building a step.
using Trace = std::function<void(const TraceStep&)>;

} // namespace quadc
