// Finds what lies behind a wrong line of output, by running the program and the compiler's code again. Each function
// gives whole lines for a report, or nothing where it cannot tell. Neither runs for long.
#pragma once

#include "judge/cases.h"
#include "judge/execute.h"

namespace quadc::judge {

/// The statement that prints what is expected at the first difference.
std::string statement_that_prints(const Case& test, std::string_view expected, std::string_view got);

/// The instruction that printed the first wrong character. Only quadc's own machines can tell.
std::string instruction_that_printed(const std::filesystem::path& code, const std::string& input,
                                     const Machine& machine, std::string_view expected, std::string_view got);

} // namespace quadc::judge
