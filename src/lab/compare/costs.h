// What each parser costs: to run on some files, and to write.
#pragma once

#include "lab/compare/difference.h"
#include "support/source.h"

namespace quadc::lab::compare {

struct Input {
    Source source;
    const BothParsers* parsers;
};

/// A table of time, memory, steps, greatest stack depth and lines of source, with a column for each parser.
std::string describe_costs(const std::vector<Input>& inputs);

} // namespace quadc::lab::compare
