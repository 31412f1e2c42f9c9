// What `quadc grammar parse` prints about one input.
#pragma once

#include "lab/parse/parse.h"
#include "lab/textbook/derivation.h"

#include <optional>

namespace quadc::lab::grammar {

struct ParseReport {
    Outline tree;                   ///< it has no root if the parser gave up
    std::vector<ParseStep> steps{}; ///< empty unless the parse was traced
    std::optional<std::vector<DerivationStep>> derivation{};
};

/// The steps under a heading.
std::string steps_text(const std::vector<ParseStep>& steps);

/// Text is the derivation if there is one, and otherwise the tree. JSON has all that the report has.
std::string print(const Grammar& grammar, const ParseReport& report, const Source& input, Format format);

} // namespace quadc::lab::grammar
