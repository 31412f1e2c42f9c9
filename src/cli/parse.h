// Turns the words of a command line into Arguments, through Boost.Program_options.
#pragma once

#include "cli/command.h"

namespace quadc::cli {

/// Throws a UsageError, with the nearest known spelling, for an unknown option or value.
Arguments parse_arguments(const Command& command, std::vector<std::string> words);

/// The usage line, options and examples of a command; for plain compilation, the other commands too.
std::string help_text(const Command& command);

} // namespace quadc::cli
