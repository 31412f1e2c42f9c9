// Rewrites each kind of `for` as a plain loop over hidden locals:
//     { setup; while (has_next) { { var variable = element; body }; advance } }
#pragma once

#include "nullcat/check/program.h"

namespace quadc::nullcat {

struct Walk {
    Stmts setup;
    const Expr* has_next;
    const Expr* element;
    const Stmt* advance;
};

/// Nothing if the value is neither an array nor an Iterable.
std::optional<Walk> walk_sequence(Program& program, const Expr* sequence);

/// Counts in Long if either end is one, and else in Int. Two Chars give Chars. Each end is evaluated once.
Walk walk_range(Program& program, const Expr* from, const Expr* to);

const Stmt* make_for_loop(Factory& make, const Walk& walk, const Local* variable, const Stmt* body, Range range);

} // namespace quadc::nullcat
