// Puts a scanner together from its file, its map and Flex's tables.
#include "lab/flex/scanner.h"

#include "lab/common/generators.h"
#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace quadc::lab::grammar {
namespace {

/// A change to a condition that is held in a variable cannot be followed.
ScanAction checked(ScanAction action, const Scanner& scanner) {
    const auto is_unknown = [&](const ConditionChange& change) {
        return change.kind != ConditionChange::Pop &&
               std::ranges::find(scanner.conditions, change.condition) == scanner.conditions.end();
    };
    if (const auto change = std::ranges::find_if(action.changes, is_unknown); change != action.changes.end()) {
        return {.outcome = Outcome::Unknown, .doubt = fmt::format("{} is not a start condition", change->condition)};
    }
    return action;
}

/// The line on which a piece of code first stands, or 1.
int line_with(std::string_view code, const FlexFile& file) {
    const std::size_t at = file.text.find(trimmed(split(trimmed(code), '\n').front()));
    return 1 + static_cast<int>(std::ranges::count(file.text.substr(0, at == not_found ? 0 : at), '\n'));
}

/// The code without its #define and #include lines, which do nothing where they stand.
std::string statements_of(std::string_view code) {
    std::string statements;
    for (std::size_t at = 0, end = 0; at < code.size(); at = end + 1) {
        end = end_of_directive(code, at);
        const Words words = c_words(code.substr(at, end - at));
        if (words.size() < 2 || words[0] != "#" || !is_listed("define include", words[1])) {
            statements += code.substr(at, end + 1 - at);
        }
    }
    return statements;
}

void add_hooks(const FlexFile& file, const Definitions& definitions, Scanner& scanner) {
    const auto add = [&](std::string_view name, std::string_view code, const std::string& doubt) {
        scanner.hooks.push_back({{std::string(name), std::string(code), {}, line_with(code, file)},
                                 {.outcome = Outcome::Unknown, .doubt = doubt}});
    };
    const auto add_unless_idle = [&](std::string_view name, std::string_view code) {
        const ScanAction action = read_action(code, definitions);
        if (action.outcome != Outcome::Skip || !action.changes.empty() || action.kept_length || action.joins_next) {
            add(name, code, action.doubt.empty() ? "it changes the scan from outside the rules" : action.doubt);
        }
    };
    for (const std::string_view macro : {"YY_USER_INIT", "YY_USER_ACTION", "YY_BREAK"}) {
        if (definitions.macros().defines(macro)) {
            add_unless_idle(macro, macro);
        }
    }
    add_unless_idle("%{", statements_of(file.entry_code));
    if (definitions.macros().defines("YY_INPUT")) {
        add("YY_INPUT", "YY_INPUT", "it reads the input in its own way");
    }
    if (!file.options.contains("noyywrap") && !definitions.control_used_by("yywrap").empty()) {
        add("yywrap", "yywrap", "it may give the scanner more input");
    }
    if (definitions.has_function("yylex") && !file.options.contains("c++")) {
        add("yylex", "YY_DECL", "the parser takes its tokens from this function, and not from the rules");
    }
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
    std::ranges::for_each(scanner.hooks, replace_in);
    return is_known;
}

/// A map that was only found beside the scanner may be older than an edit, so lines that fit no rule are ignored.
void apply_map(const Source& map, bool must_fit, Scanner& scanner) {
    for (int line = 1; line <= map.line_count(); ++line) {
        const std::string_view text = trimmed(map.line_text(line));
        if (text.empty() || text.starts_with("//")) {
            continue;
        }
        const std::string_view pattern = text.substr(0, pattern_length(text));
        const ScanAction action = checked(read_action(text.substr(pattern.size()), Definitions()), scanner);
        const std::string place = fmt::format("{}:{}", map.name(), line);
        if (!action.doubt.empty()) {
            throw InputError(fmt::format("{}: this action is not understood either: {}", place, action.doubt));
        }
        if (replace_action(scanner, pattern, action)) {
            continue;
        }
        if (pattern.starts_with('"') && end_of_quoted(pattern, 0) == pattern.size()) {
            scanner.text_actions[unquoted(pattern)] = action;
        } else if (must_fit) {
            throw InputError(fmt::format("{}: {} has no rule {}", place, scanner.file, printable(pattern)));
        }
    }
}

} // namespace

std::string ScanRule::pattern() const {
    return written.conditions.empty() ? written.pattern
                                      : fmt::format("<{}>{}", fmt::join(written.conditions, ","), written.pattern);
}

Scanner load_scanner(const Source& source, const std::optional<std::filesystem::path>& map, MapUse use) {
    const FlexFile file = read_flex_file(source);
    const Definitions definitions(file, std::filesystem::path(source.name()).parent_path());
    Scanner scanner{source.name(), file.conditions, {}, {}, {}, read_dfa(run_flex(file.copy, source))};
    for (const FlexRule& written : file.rules) {
        const ScanRule rule{written, checked(read_action(written.code, definitions), scanner)};
        if (written.is_at_end()) {
            scanner.end_rules.push_back(rule);
        } else {
            scanner.rules.add(rule);
        }
    }
    scanner.rules.add({{"(no rule)", "ECHO", {}, 0},
                       {.outcome = file.has_default_rule() ? Outcome::Skip : Outcome::Error, .prints = true}});
    if (scanner.rules.size() != scanner.dfa.contexts.size()) {
        throw InputError(fmt::format("Flex finds {} rules in {}, but quadc finds {}: begin each rule on its own line",
                                     scanner.dfa.contexts.size() - 1, source.name(), scanner.rules.size() - 1));
    }
    add_hooks(file, definitions, scanner);
    scanner.named_patterns = file.named_patterns;
    const std::filesystem::path beside = std::filesystem::path(source.name()).replace_extension(".map");
    if (map && (!map->empty() || std::filesystem::exists(beside))) {
        apply_map(Source::load(map->empty() ? beside : *map), !map->empty() && use == MapUse::OneScanner, scanner);
    }
    return scanner;
}

std::string doubts(const Scanner& scanner) {
    std::string text;
    const auto warn = [&](const ScanRule& rule) {
        if (!rule.action.doubt.empty()) {
            text += fmt::format("{}:{}: warning: cannot tell what {} does without running it: {}\n", scanner.file,
                                rule.written.line, printable(rule.pattern()), rule.action.doubt);
        }
    };
    std::for_each(scanner.rules.begin(), scanner.rules.end(), warn);
    std::ranges::for_each(scanner.end_rules, warn);
    std::ranges::for_each(scanner.hooks, warn);
    return text.empty()
               ? text
               : text +
                     "note: a line such as `PATTERN return TOKEN;` in a --map file can replace each of these actions\n";
}

} // namespace quadc::lab::grammar
