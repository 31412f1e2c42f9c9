// Plants the BUAA course's errors a to m in a correct program, within the course's promises: one error to a line, and
// none that makes the parse ambiguous.
#pragma once

#include "judge/generate/print.h"
#include "judge/generate/random.h"

#include <map>

namespace quadc::judge::generate {

inline constexpr std::string_view all_error_codes = "abcdefghijklm";

/// Plants a few errors with codes from `codes`, at least one. Returns the code for each index into `lines` that has
/// one.
std::map<std::size_t, char> plant_errors(std::vector<Line>& lines, const Program& program, std::string_view codes,
                                         Random& random);

} // namespace quadc::judge::generate
