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

    /// Code that belongs to no rule and still bears on the scan, such as YY_USER_INIT. Each has its name for a pattern.
    std::vector<ScanRule> hooks{};

    NamedPatterns named_patterns{};
};

/// A map that serves two scanners may have lines for rules that only the other has.
enum class MapUse : std::uint8_t { OneScanner, Shared };

/// A map holds lines of the form `PATTERN ACTION`. A pattern that the scanner has gets that action instead of its own.
/// Any other must be a quoted text, which gets the action whenever a rule returns a token for just that text.
/// With an empty `map`, the scanner's name with the suffix .map is read if it exists. With none, no map is read.
/// Throws InputError if Flex refuses the file or the map is faulty, and UsageError if Flex is missing.
Scanner load_scanner(const Source& source, const std::optional<std::filesystem::path>& map = std::filesystem::path(),
                     MapUse use = MapUse::OneScanner);

/// A warning for each action whose effect is not certain, or nothing.
std::string doubts(const Scanner& scanner);

} // namespace quadc::lab::grammar
