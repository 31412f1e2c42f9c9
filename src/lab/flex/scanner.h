// A Flex scanner that runs without being compiled: Flex's own automaton, and the actions as they were read.
#pragma once

#include "lab/flex/action.h"
#include "lab/flex/dfa.h"
#include "lab/flex/flex_file.h"

#include <filesystem>

namespace quadc::lab::grammar {

struct ScanRule {
    FlexRule written;
    ScanAction action;

    bool is_default() const { return written.line == 0; }

    /// The pattern with its start conditions, as in `<COMMENT>"*/"`.
    std::string pattern() const;
};

struct Scanner {
    std::string file;
    std::vector<std::string> conditions;
    IdVector<PatternId, ScanRule> rules;
    std::vector<ScanRule> end_rules;                             ///< the <<EOF>> rules
    std::map<std::string, ScanAction, std::less<>> text_actions; ///< from the map: keywords that code looks up
    Dfa dfa;
};

/// A map holds lines of the form `PATTERN ACTION`. A pattern that the scanner has gets that action instead of its own.
/// Any other must be a quoted text, which gets the action whenever a rule returns a token for just that text.
/// With no `map`, the scanner's name with the suffix .map is read if it exists.
/// Throws InputError if Flex refuses the file or the map is faulty, and UsageError if Flex is missing.
Scanner load_scanner(const Source& source, const std::filesystem::path& map = {});

/// A warning for each action that is not understood, or nothing.
std::string doubts(const Scanner& scanner);

} // namespace quadc::lab::grammar
