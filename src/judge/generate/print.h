// Spells a random program in its language, one statement to a line.
#pragma once

#include "judge/generate/program.h"

namespace quadc::judge::generate {

/// A line of source, with what the planter of errors must know about its place.
struct Line {
    int depth = 0;
    std::string text;
    std::optional<Kind> starts{};       ///< the statement that begins here, if any
    const Function* function = nullptr; ///< the one that it lies in
    bool in_loop = false;
};

/// With only the parentheses that precedence demands.
std::string spelled(const Expression& expression, const Program& program);

std::vector<Line> c_lines(const Program& program);
std::vector<Line> minic_lines(const Program& program);

} // namespace quadc::judge::generate
