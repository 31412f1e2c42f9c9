// What the `quadc grammar` commands share on the command line.
#pragma once

#include "cli/command.h"
#include "lab/flex/scanner.h"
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

/// Loads a scanner with its --map, and warns of the actions that are not understood.
lab::grammar::Scanner open_scanner(const Arguments& arguments, const std::string& file);

} // namespace quadc::cli
