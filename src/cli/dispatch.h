// Finds the subcommand that a command line names, and runs it.
#pragma once

#include <span>
#include <string>

namespace quadc::cli {

/// `words` follow the program's name. Returns the exit status, or throws one of the errors in support/failure.h.
int dispatch(std::span<const std::string> words);

} // namespace quadc::cli
