// quadc grammar check: what kind of grammar a .y or .bnf file holds, and what is wrong with it.
#include "cli/grammar_options.h"
#include "lab/analysis/conflicts.h"
#include "lab/report/check_report.h"
#include "lab/report/table_report.h"
#include "support/failure.h"

namespace quadc::cli {
namespace {

std::string textbook_report(const lab::grammar::Grammar& grammar, const Arguments& arguments, Format format) {
    const bool is_drawing = format == Format::Dot || format == Format::Svg;
    const bool has_states = arguments.has("states") || is_drawing;
    const std::string kind = arguments.value("table", !has_states ? "" : grammar.is_textbook ? "lalr1" : "lr");
    if ((kind == "operator" && has_states) || (kind == "ll1" && is_drawing)) {
        throw UsageError("only an LR table has states to print or draw");
    }
    const lab::grammar::TableReport report =
        table_report(grammar, {kind, arguments.has("table"), arguments.has("states"), arguments.has("rounds")});
    if (is_drawing) {
        return drawn(report.collection ? item_sets_dot(grammar, report) : automaton_dot(grammar), format);
    }
    return format == Format::Text ? table_text(grammar, report) : table_json(grammar, report);
}

std::string grammar_report(const lab::grammar::Grammar& grammar, const Arguments& arguments) {
    const Format format = report_format(arguments);
    if (arguments.has("table") || arguments.has("states") || arguments.has("rounds") || format == Format::Dot ||
        format == Format::Svg) {
        return textbook_report(grammar, arguments, format);
    }
    const lab::grammar::CheckRequest request{arguments.values("only"), arguments.has("resolved"),
                                             static_cast<double>(arguments.number("seconds", 1))};
    return format == Format::Text ? check_text(grammar, request) : check_json(grammar, request);
}

int check_grammar(const Arguments& arguments) {
    check_report_file(arguments);
    const lab::grammar::Grammar grammar = open_grammar(arguments.only_operand("a .y or .bnf file"));
    write_report(arguments, grammar_report(grammar, arguments));
    return has_unexpected_conflicts(grammar) ? exit_status::bad_input : exit_status::success;
}

} // namespace

Command grammar_check_command() {
    using lab::grammar::section_names;
    using lab::grammar::table_names;
    return {
        "grammar check",
        "GRAMMAR",
        "Analyse a grammar (.y or .bnf) and explain its conflicts.",
        with_report_options({
            {"only", "SECTION", "print only this (may be repeated)", {section_names.begin(), section_names.end()}},
            {"resolved", "", "also list the conflicts that precedence resolved"},
            {"table", "KIND", "print a parsing table (lr is Bison's own)", {table_names.begin(), table_names.end()}},
            {"states", "", "print the LR item sets, of the --table if one is named"},
            {"rounds", "", "show how the sets are computed, round by round"},
            {"seconds", "N", "how long to search for examples (default 1)"},
        }),
        {"quadc grammar check calc.y", "quadc grammar check calc.y --table ll1",
         "quadc grammar check expr.bnf --table lr1 --states",
         "quadc grammar check calc.y --format svg -o automaton.svg"},
        check_grammar};
}

} // namespace quadc::cli
