// Options that give a time.
#pragma once

#include "cli/command.h"

namespace quadc::cli {

/// Throws UsageError unless the option's value is a number of seconds above 0, which may have a fraction.
double seconds_option(const Arguments& arguments, std::string_view name, double otherwise);

} // namespace quadc::cli
