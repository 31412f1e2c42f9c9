// Inserts errors into a correct program. As in the courses' tests, a line has at most one error, and no error makes
// the parse ambiguous.
#pragma once

#include "judge/generate/print.h"
#include "judge/generate/random.h"

namespace quadc::judge::generate {

/// The codes of the errors that can be planted with those features, in the course's order. A language whose course
/// gives its errors no codes has one, which is empty.
std::vector<std::string> error_codes(Family family, Features features);

/// Plants `count` errors with codes from `codes`, and records each in its line.
void plant_errors(std::vector<Line>& lines, const Program& program, std::span<const std::string> codes, int count,
                  Random& random);

/// Adds a few of `cmm_front_end_lines`.
void add_front_end_lines(std::vector<Line>& lines, const Program& program, Random& random);

} // namespace quadc::judge::generate
