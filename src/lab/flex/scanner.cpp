// Puts a scanner together from its file, its map and Flex's tables.
#include "lab/flex/scanner.h"

#include "lab/common/generators.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// A change to a condition that is held in a variable cannot be followed.
ScanAction checked(ScanAction action, const Scanner& scanner) {
    const auto is_unknown = [&](const ConditionChange& change) {
        return change.kind != ConditionChange::Pop &&
               std::ranges::find(scanner.conditions, change.condition) == scanner.conditions.end();
    };
    for (ConditionChange& change : action.changes) {
        if (is_unknown(change)) {
            action.doubt = fmt::format("{} is not a start condition", change.condition);
            change.condition = scanner.conditions.front();
        }
    }
    return action;
}

/// False if no rule has the pattern.
bool replace_action(Scanner& scanner, std::string_view pattern, const ScanAction& action) {
    bool is_known = false;
    const auto replace_in = [&](ScanRule& rule) {
        if (rule.pattern() == pattern) {
            rule.action = action;
            is_known = true;
        }
    };
    std::for_each(scanner.rules.begin(), scanner.rules.end(), replace_in);
    std::ranges::for_each(scanner.end_rules, replace_in);
    return is_known;
}

/// A map that was only found beside the scanner may lag behind an edit, and its stale lines are passed over.
void apply_map(const Source& map, bool was_named, Scanner& scanner) {
    for (int line = 1; line <= map.line_count(); ++line) {
        const std::string_view text = trimmed(map.line_text(line));
        if (text.empty() || text.starts_with("//")) {
            continue;
        }
        const std::string_view pattern = text.substr(0, pattern_length(text));
        const ScanAction action = checked(read_action(text.substr(pattern.size()), Macros("")), scanner);
        const std::string place = fmt::format("{}:{}", map.name(), line);
        if (!action.doubt.empty()) {
            throw InputError(fmt::format("{}: this action is not understood either: {}", place, action.doubt));
        }
        if (replace_action(scanner, pattern, action)) {
            continue;
        }
        if (pattern.starts_with('"') && end_of_quoted(pattern, 0) == pattern.size()) {
            scanner.text_actions[unquoted(pattern)] = action;
        } else if (was_named) {
            throw InputError(fmt::format("{}: {} has no rule {}", place, scanner.file, printable(pattern)));
        }
    }
}

} // namespace

std::string ScanRule::pattern() const {
    return written.conditions.empty() ? written.pattern
                                      : fmt::format("<{}>{}", fmt::join(written.conditions, ","), written.pattern);
}

Scanner load_scanner(const Source& source, const std::filesystem::path& map) {
    const FlexFile file = read_flex_file(source);
    const Macros macros(file.preamble);
    Scanner scanner{source.name(), file.conditions, {}, {}, {}, read_dfa(run_flex(file.copy, source))};
    for (const FlexRule& written : file.rules) {
        const ScanRule rule{written, checked(read_action(written.code, macros), scanner)};
        if (written.is_at_end()) {
            scanner.end_rules.push_back(rule);
        } else {
            scanner.rules.add(rule);
        }
    }
    scanner.rules.add({{"(no rule)", "ECHO", {}, 0},
                       {.outcome = file.has_default_rule ? Outcome::Skip : Outcome::Error, .prints = true}});
    if (scanner.rules.size() != scanner.dfa.contexts.size()) {
        throw InputError(fmt::format("Flex finds {} rules in {}, but quadc finds {}: begin each rule on its own line",
                                     scanner.dfa.contexts.size() - 1, source.name(), scanner.rules.size() - 1));
    }
    const std::filesystem::path beside = std::filesystem::path(source.name()).replace_extension(".map");
    if (!map.empty() || std::filesystem::exists(beside)) {
        apply_map(Source::load(map.empty() ? beside : map), !map.empty(), scanner);
    }
    return scanner;
}

std::string doubts(const Scanner& scanner) {
    std::string text;
    const auto warn = [&](const ScanRule& rule) {
        if (!rule.action.doubt.empty()) {
            text += fmt::format("{}:{}: warning: cannot understand the action of {}: {}\n", scanner.file,
                                rule.written.line, printable(rule.pattern()), rule.action.doubt);
        }
    };
    std::for_each(scanner.rules.begin(), scanner.rules.end(), warn);
    std::ranges::for_each(scanner.end_rules, warn);
    return text.empty() ? text : text + "note: a line such as `PATTERN return TOKEN;` in a --map file settles each\n";
}

} // namespace quadc::lab::grammar
