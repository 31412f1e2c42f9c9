// The ways in which a program might be made smaller. An edit is a guess: it need not keep the program's meaning, nor
// even leave it valid, since the guard and the user's test decide. Edits change the text, and so keep its spelling.
#pragma once

#include "judge/reduce/parsed.h"

#include <span>

namespace quadc::judge::reduce {

struct Change {
    Range range;
    std::string text{};
};

/// Changes that are made together. One that overlaps an earlier one is left out.
using Edit = std::vector<Change>;
using Edits = std::vector<Edit>;

std::string applied(std::string_view text, Edit edit);

/// Removes the items from `first` up to `end` from a list, together with the right separators.
Change without_items(std::span<const Range> items, std::size_t first, std::size_t end);

/// Runs of that many neighbouring statements or definitions, last ones first.
Edits remove_statements(const Parsed& program, std::size_t run);

/// A branch, a loop or a block in favour of what it holds.
Edits unwrap_statements(const Parsed& program);

/// An expression in favour of a small number or of an operand, and a chain or a list without some of its items.
Edits simplify_expressions(const Parsed& program);

/// A `printf` without an argument, or with a plainer format.
Edits simplify_formats(const Parsed& program);

/// A variable that is replaced by its initialiser, or by a number or another variable.
Edits remove_variables(const Parsed& program);

/// An array that becomes a scalar.
Edits remove_dimensions(const Parsed& program);

/// A parameter together with its argument in every call.
Edits remove_parameters(const Parsed& program);

/// A function with all its calls, which are dropped or replaced by its body; or `main`, whose place it takes.
Edits remove_functions(const Parsed& program);

/// A few tokens in a row, or a pair of brackets: whatever the tree does not show.
Edits remove_tokens(const Parsed& program);

/// One edit, which removes comments and empty lines, puts each statement on a line of its own and indents afresh.
Edit tidy_layout(const Parsed& program);

/// Some of the comments, for a fault that `tidy_layout` would lose.
Edits remove_comments(const Parsed& program);

} // namespace quadc::judge::reduce
