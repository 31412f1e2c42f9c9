// quadc grammar check: what kind of grammar a .y file holds, and what is wrong with it.
#include "cli/grammar_options.h"
#include "lab/analysis/conflicts.h"
#include "lab/bison/load.h"
#include "lab/report/check_report.h"
#include "support/failure.h"

namespace quadc::cli {
namespace {

std::string grammar_report(const lab::grammar::Grammar& grammar, const Arguments& arguments) {
    const Format format = report_format(arguments);
    if (arguments.has("table") || arguments.has("states")) {
        if (format != Format::Text) {
            throw UsageError("--table and --states print text only");
        }
        const std::string states = arguments.has("states") ? states_text(grammar) : "";
        const std::string table = arguments.has("table") ? table_text(grammar, arguments.value("table")) : "";
        return states + (states.empty() || table.empty() ? "" : "\n") + table;
    }
    const lab::grammar::CheckRequest request{arguments.values("only"), arguments.has("resolved"),
                                             static_cast<double>(arguments.number("seconds", 1))};
    switch (format) {
    case Format::Text: return check_text(grammar, request);
    case Format::Json: return check_json(grammar, request);
    default: return drawn(automaton_dot(grammar), format);
    }
}

int check_grammar(const Arguments& arguments) {
    check_report_file(arguments);
    const lab::grammar::Grammar grammar = lab::grammar::load_grammar(Source::load(arguments.only_operand("a .y file")));
    write_report(arguments, grammar_report(grammar, arguments));
    return has_unexpected_conflicts(grammar) ? exit_status::bad_input : exit_status::success;
}

} // namespace

Command grammar_check_command() {
    using lab::grammar::section_names;
    using lab::grammar::table_names;
    return {
        "grammar check",
        "GRAMMAR.y",
        "Analyse a Bison grammar and explain its conflicts.",
        with_report_options({
            {"only", "SECTION", "print only this (may be repeated)", {section_names.begin(), section_names.end()}},
            {"resolved", "", "also list the conflicts that precedence resolved"},
            {"table", "KIND", "print a parsing table (lr is Bison's own)", {table_names.begin(), table_names.end()}},
            {"states", "", "print the LR states with their items"},
            {"seconds", "N", "how long to search for examples (default 1)"},
        }),
        {"quadc grammar check calc.y", "quadc grammar check calc.y --table ll1",
         "quadc grammar check calc.y --format svg -o automaton.svg"},
        check_grammar};
}

} // namespace quadc::cli
