// Spells a random program in its language, one statement to a line.
#pragma once

#include "judge/generate/program.h"

namespace quadc::judge::generate {

/// A line of source, with the facts that errors.h needs to insert an error before it or into it.
struct Line {
    int depth = 0;
    std::string text;
    std::optional<Kind> starts{};       ///< the statement that begins here, if any
    const Function* function = nullptr; ///< the one that it lies in
    bool in_loop = false;               ///< or in a `switch`
    std::optional<std::string> error{}; ///< the code of the one that has been planted here
};

/// The text of an expression, with only the necessary parentheses. In a language without implicit conversions, the
/// expression is cast to `wanted`, unless that is Void.
std::string spelled(const Expression& expression, const Program& program, Type wanted = Type::Void);

/// In double quotes, with only the escapes that have a letter of their own.
std::string spelled_string(std::string_view text);

std::vector<Line> c_lines(const Program& program);
std::vector<Line> minic_lines(const Program& program);

} // namespace quadc::judge::generate
