// quadc grammar descent: writes a recursive-descent parser for an LL(1) grammar.
#include "cli/grammar_options.h"
#include "cli/overwrite.h"
#include "lab/rewrite/descent.h"
#include "support/failure.h"

namespace quadc::cli {
namespace {

int write_descent_parser(const Arguments& arguments) {
    check_report_file(arguments);
    write_report(arguments, descent_parser(open_grammar(arguments.only_operand("a .y or .bnf file"))));
    return exit_status::success;
}

} // namespace

Command grammar_descent_command() {
    return {"grammar descent",
            "GRAMMAR",
            "Write a recursive-descent parser in C++ for an LL(1) grammar.",
            {
                output_file_option(),
                force_option(),
            },
            {"quadc grammar descent expr.bnf -o parser.cpp"},
            write_descent_parser};
}

} // namespace quadc::cli
