// quadc grammar rewrite: removes left recursion and factors common prefixes.
#include "cli/grammar_options.h"
#include "cli/overwrite.h"
#include "lab/rewrite/rewrite_report.h"
#include "support/failure.h"

namespace quadc::cli {
namespace {

int rewrite_grammar(const Arguments& arguments) {
    check_report_file(arguments);
    const lab::grammar::Grammar grammar = open_grammar(arguments.only_operand("a .y or .bnf file"));
    const lab::grammar::RewriteReport report = rewrite_report(grammar);
    const bool is_text = report_format(arguments) == Format::Text;
    write_report(arguments, is_text ? rewrite_text(grammar, report) : rewrite_json(grammar, report));
    return exit_status::success;
}

} // namespace

Command grammar_rewrite_command() {
    return {"grammar rewrite",
            "GRAMMAR",
            "Remove left recursion and factor common prefixes, step by step.",
            {
                {"format", "FORMAT", "the form of the output", {"text", "json"}},
                output_file_option(),
                force_option(),
            },
            {"quadc grammar rewrite expr.bnf", "quadc grammar rewrite calc.y -o top_down.y"},
            rewrite_grammar};
}

} // namespace quadc::cli
