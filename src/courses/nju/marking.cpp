// Reads the rules of a marking scheme, and compares the errors that a compiler has reported with them.
#include "courses/nju/marking.h"

#include "courses/expected.h"
#include "support/text.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

namespace quadc::courses::nju {
namespace {

std::string describe_report(const Report& report) {
    return fmt::format("type {} at line {}", printable(report.type), report.line);
}

Report report_of(std::string_view type, int line) {
    return {std::string(type == "a" ? "A" : type == "b" ? "B" : type), line};
}

/// The words of a line, without the empty ones.
std::vector<std::string_view> words_in(std::string_view line) {
    std::vector<std::string_view> words = split(trimmed(line), ' ');
    std::erase(words, "");
    return words;
}

struct MarkingRule {
    bool is_required = false;
    std::vector<Report> choices{};
};

/// Returns nothing if the line is not a rule.
std::optional<MarkingRule> read_rule(std::string_view line) {
    std::string spaced = boost::replace_all_copy(std::string(line), "|", " | ");
    std::ranges::replace(spaced, '\t', ' ');
    const std::vector<std::string_view> words = words_in(spaced);
    if (words.empty() || words.size() % 3 != 0 || !is_listed("required allowed", words.front())) {
        return std::nullopt;
    }
    MarkingRule rule{words.front() == "required"};
    for (std::size_t index = 0; index < words.size(); index += 3) {
        const std::optional<int> number = number_in<int>(words[index + 2]);
        if (!number || (index > 0 && words[index] != "|")) {
            return std::nullopt;
        }
        rule.choices.push_back(report_of(words[index + 1], *number));
    }
    return rule;
}

std::vector<MarkingRule> read_rules(std::string_view scheme) {
    std::vector<MarkingRule> rules;
    for (const std::string_view line : split(scheme, '\n')) {
        if (std::optional<MarkingRule> rule = read_rule(line)) {
            rules.push_back(std::move(*rule));
        }
    }
    return rules;
}

std::string with_quoted_line(const std::string& complaint, int line, const Source& source) {
    return complaint + "\n" + (line >= 1 && line <= source.line_count() ? quoted_line(source, line) + "\n" : "");
}

/// A message for each fault that is reported as two alternatives. An error that two rules list may be meant for
/// either, so it does not count. In lab 2, an error of another type is forgiven as a consequence, and error 18 may be
/// reported at every declaration.
std::vector<std::string> repeated_faults(const std::vector<MarkingRule>& rules, const std::set<Report>& reported,
                                         const Source& source) {
    std::map<Report, int> listings;
    for (const MarkingRule& rule : rules) {
        for (const Report& choice : rule.choices) {
            ++listings[choice];
        }
    }
    std::vector<std::string> complaints;
    for (const MarkingRule& rule : rules) {
        std::map<std::string, Report> first_of_type;
        for (const Report& choice : rule.choices) {
            if (!rule.is_required || !reported.contains(choice) || listings[choice] > 1 || choice.type == "18") {
                continue;
            }
            const auto [first, is_new] = first_of_type.emplace(choice.type == "A" ? "B" : choice.type, choice);
            if (!is_new) {
                complaints.push_back(
                    with_quoted_line(fmt::format("one fault is reported twice: as {}, and as {}",
                                                 describe_report(first->second), describe_report(choice)),
                                     choice.line, source));
            }
        }
    }
    return complaints;
}

} // namespace

std::vector<Report> read_reports(std::string_view output) {
    std::vector<Report> reports;
    for (const std::string_view line : split(output, '\n')) {
        const std::string head = lower_case(line.substr(0, line.find(':')));
        const std::vector<std::string_view> words = words_in(head);
        if (words.size() == 6 && words[0] == "error" && words[1] == "type" && words[3] == "at" && words[4] == "line") {
            reports.push_back(report_of(words[2], number_in<int>(words[5]).value_or(0)));
        }
    }
    return reports;
}

bool is_marking_rule(std::string_view line) {
    return read_rule(line).has_value();
}

std::string marking_rule(bool is_required, const std::vector<Report>& choices) {
    const auto text_of = [](const Report& choice) { return fmt::format("{} {}", choice.type, choice.line); };
    return choices.empty()
               ? ""
               : fmt::format("{} {}\n", is_required ? "required" : "allowed", joined(choices, " | ", text_of));
}

std::optional<Mismatch> mark_errors(std::string_view scheme, std::string_view output, const Source& source) {
    constexpr std::size_t most_shown = 4;
    const std::vector<Report> reports = read_reports(output);
    const std::set<Report> reported(reports.begin(), reports.end());
    std::set<Report> unexplained = reported;
    std::vector<std::string> complaints;
    int required = 0;
    const std::vector<MarkingRule> rules = read_rules(scheme);
    for (const MarkingRule& rule : rules) {
        const std::vector<Report>& choices = rule.choices;
        for (const Report& choice : choices) {
            unexplained.erase(choice);
        }
        if (!rule.is_required) {
            continue;
        }
        ++required;
        if (std::ranges::none_of(choices, [&](const Report& choice) { return reported.contains(choice); })) {
            const auto shown = std::span(choices).first(std::min(choices.size(), most_shown));
            complaints.push_back(with_quoted_line("an error is missing: " + joined(shown, ", or ", describe_report),
                                                  choices.front().line, source));
        }
    }
    for (const Report& report : unexplained) {
        complaints.push_back(with_quoted_line("there is no error of " + describe_report(report), report.line, source));
    }
    std::ranges::move(repeated_faults(rules, reported, source), std::back_inserter(complaints));
    if (complaints.empty()) {
        return std::nullopt;
    }
    const double credit = std::max(0.0, 1 - static_cast<double>(complaints.size()) / std::max(required, 1));
    complaints.resize(std::min(complaints.size(), most_shown));
    return Mismatch{joined(complaints, "", std::identity()), credit};
}

} // namespace quadc::courses::nju
