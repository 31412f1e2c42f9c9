// quadc regex: from a regular expression to an NFA, a DFA and the minimal DFA.
#include "cli/grammar_options.h"
#include "lab/regex/regex_report.h"
#include "support/failure.h"

#include <algorithm>

namespace quadc::cli {
namespace {

int show_automata(const Arguments& arguments) {
    namespace regex = lab::regex;
    std::vector<std::string> patterns = arguments.operands;
    patterns.insert(patterns.end(), arguments.passed_on.begin(), arguments.passed_on.end());
    if (patterns.empty() || patterns.size() > 2) {
        throw UsageError("give one pattern, or two to compare; put each in single quotes, as in '(a|b)*abb'");
    }
    check_report_file(arguments);
    const Format format = report_format(arguments);
    regex::RegexReport report{regex::automata_of(Source("pattern", patterns.front())), arguments.values("only")};
    for (const std::string& text : arguments.values("text")) {
        report.runs.push_back(run_on(report.automata, text));
    }
    if (patterns.size() == 2) {
        report.equivalence =
            compare_patterns(report.automata, regex::automata_of(Source("second pattern", patterns[1])));
    }
    const bool answers_question = format == Format::Text && (report.equivalence || !report.runs.empty());
    if (report.shown.empty() && !answers_question) {
        report.shown.assign(regex::automaton_names.begin(), regex::automaton_names.end());
    }
    switch (format) {
    case Format::Text: write_report(arguments, regex_text(report)); break;
    case Format::Json: write_report(arguments, regex_json(report)); break;
    default: write_report(arguments, drawn(regex_dot(report), format));
    }
    const bool differs = report.equivalence && report.equivalence->witness;
    return !differs && std::ranges::all_of(report.runs, &regex::Run::is_accepted) ? exit_status::success
                                                                                  : exit_status::bad_input;
}

} // namespace

Command regex_command() {
    using lab::regex::automaton_names;
    return {"regex",
            "PATTERN [OTHER]",
            "Build the NFA, DFA and minimal DFA of a pattern, or compare two patterns.",
            with_report_options({
                {"text", "TEXT", "run the automata on this string (may be repeated)"},
                {"only",
                 "AUTOMATON",
                 "print or draw only this (may be repeated)",
                 {automaton_names.begin(), automaton_names.end()}},
            }),
            {"quadc regex '(a|b)*abb'", "quadc regex '(a|b)*abb' --text aabb", "quadc regex '(a|b)*' '(a*b*)*'",
             "quadc regex '(a|b)*abb' --only nfa --format svg -o nfa.svg", "quadc regex -- '-?[0-9]+'"},
            show_automata};
}

} // namespace quadc::cli
