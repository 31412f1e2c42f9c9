// Reads the rules of a .l file, and makes the copy of it that Flex is given.
#pragma once

#include "support/source.h"

#include <string>
#include <vector>

namespace quadc::lab::grammar {

struct FlexRule {
    std::string pattern;                 ///< as written, without the start conditions
    std::string code;                    ///< the action; for "|", that of the next rule
    std::vector<std::string> conditions; ///< those named before it and by the scopes around it
    int line = 0;

    bool is_at_end() const { return pattern == "<<EOF>>"; }
};

struct FlexFile {
    /// Line for line, only the definitions, start conditions, patterns and the options that bear on matching.
    std::string copy;
    std::vector<FlexRule> rules;
    std::vector<std::string> conditions{"INITIAL"};
    std::string preamble; ///< the C code before the rules, where macros are defined
    bool has_default_rule = true;
};

/// Accepts any text: it is for Flex to find fault with the copy.
FlexFile read_flex_file(const Source& source);

/// The length of the pattern that the text begins with.
std::size_t pattern_length(std::string_view text);

} // namespace quadc::lab::grammar
