// Reads the rules of a .l file, and makes the copy of it that Flex is given.
#pragma once

#include "support/source.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace quadc::lab::grammar {

struct FlexRule {
    std::string pattern;                 ///< as written, without the start conditions
    std::string code;                    ///< the action; for "|", that of the next rule
    std::vector<std::string> conditions; ///< those named before it and by the scopes around it
    int line = 0;
    std::size_t code_start = 0; ///< the offset of the action in the file's `text`; 0 for "|"

    bool is_at_end() const { return pattern == "<<EOF>>"; }
};

/// The definitions before the first %%, such as `digit [0-9]`.
using NamedPatterns = std::map<std::string, std::string, std::less<>>;

struct FlexFile {
    std::string text; ///< the whole file, with a line feed after each line

    /// Line for line, only the definitions, start conditions, patterns and the options that bear on matching.
    std::string copy;
    std::vector<FlexRule> rules;
    NamedPatterns named_patterns;
    std::vector<std::string> conditions{"INITIAL"};
    std::string preamble;        ///< the C code before the rules, where macros are defined
    std::string entry_code;      ///< the C code above the first rule, which runs at each call of yylex
    std::string epilogue;        ///< the C code after the rules
    std::size_t rules_begin = 0; ///< the offset in `text` of the first %%
    std::size_t rules_end = 0;   ///< and of the second, or the end
    std::set<std::string> options;

    bool has_default_rule() const { return !options.contains("nodefault"); }
};

/// Accepts any text: it is for Flex to find fault with the copy.
FlexFile read_flex_file(const Source& source);

/// The length of the pattern that the text begins with.
std::size_t pattern_length(std::string_view text);

/// The pattern with each {name} replaced by its definition. Names beyond the first few hundred are left as they are.
std::string expand_names(std::string pattern, const NamedPatterns& definitions);

} // namespace quadc::lab::grammar
