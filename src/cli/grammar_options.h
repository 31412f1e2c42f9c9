// What the `quadc grammar` commands share on the command line.
#pragma once

#include "cli/command.h"
#include "lab/flex/scanner.h"
#include "lab/grammar/grammar.h"
#include "support/format.h"

namespace quadc::cli {

/// --format, -o and --force, after `first`.
std::vector<Option> with_report_options(std::vector<Option> first);

Format report_format(const Arguments& arguments);

/// Call before the work. Throws UsageError if the report may not be written to the file after -o.
void check_report_file(const Arguments& arguments, std::span<const std::filesystem::path> more_inputs = {});

/// Writes to the file after -o, or to standard output.
void write_report(const Arguments& arguments, std::string_view report);

/// Throws InputError for an input past 4 MiB. A tree or a listing takes some hundreds of bytes for each token.
void check_input_size(const Source& input);

/// A file, or the files under a folder. A folder of test programs also has their .in and .out files, which are skipped.
std::vector<std::filesystem::path> inputs_under(const std::filesystem::path& place);

/// True for the suffixes of Bison's files, and for .bnf.
bool is_grammar_name(const std::filesystem::path& file);

/// Loads a .y or .bnf file.
lab::grammar::Grammar open_grammar(const std::string& file);

/// Loads a scanner with its --map.
lab::grammar::Scanner open_scanner(const Arguments& arguments, const std::string& file);

/// Throws UsageError for an option that needs --compile and lacks it, or that does not go with it.
void check_compile_switches(const Arguments& arguments);

/// The time that compiled code may take on each input.
double compiled_seconds(const Arguments& arguments);

} // namespace quadc::cli
