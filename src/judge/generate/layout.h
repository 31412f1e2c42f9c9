// Turns a program's lines into text. Each program gets a style of its own, so that the tests try a compiler's scanner
// as well: comments, tabs, CRLF, no blanks at all, or line breaks in the middle of a statement.
#pragma once

#include "judge/generate/print.h"
#include "judge/generate/random.h"

namespace quadc::judge::generate {

struct Text {
    std::string source;
    std::vector<int> line_numbers; ///< on which each of the lines begins, counting from 1
};

/// If `keeps_lines`, each line stays whole and on a line of its own, as the courses promise of programs with errors.
Text lay_out(const std::vector<Line>& lines, const Program& program, bool keeps_lines, Random random);

/// The tokens of one printed line.
std::vector<std::string_view> tokens_of(std::string_view line);

} // namespace quadc::judge::generate
