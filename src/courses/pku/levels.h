// The levels of Peking University's course. Each adds to the language of those before it: level 1 has only a `main`
// that returns a number, and level 9 has all of SysY. Level 2 adds RISC-V code, and nothing to the language.
#pragma once

#include "ast/tree.h"

#include <string_view>

namespace quadc::courses::pku {

constexpr int last_level = 9;

/// The lowest level whose language has the whole program, and the first thing in the program that needs it.
struct Need {
    int level = 1;
    std::string_view feature{};
    Range range{};
};

Need level_needed(const ast::Tree& tree);

/// Reads "3" or "lv3". Throws UsageError for anything that is not a level.
int level_named(std::string_view name);

} // namespace quadc::courses::pku
