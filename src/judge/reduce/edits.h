// The edits that may make a program smaller. Each function proposes a list of them. An edit is a guess: it need not
// keep the program's meaning, nor even leave it valid, since the guard and the user's test decide. Edits change the
// text, and so keep its spelling.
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

/// Removes `run` consecutive statements or definitions. The last ones are tried first.
Edits remove_statements(const Parsed& program, std::size_t run);

/// Replaces a branch, a loop or a block with its body.
Edits unwrap_statements(const Parsed& program);

/// Replaces an expression with a small number or one of its operands, or removes items from a chain or a list.
Edits simplify_expressions(const Parsed& program);

/// Removes arguments from a `printf`, or simplifies its format.
Edits simplify_formats(const Parsed& program);

/// Replaces a variable with its initialiser, a number or another variable.
Edits remove_variables(const Parsed& program);

/// Turns an array into a scalar.
Edits remove_dimensions(const Parsed& program);

/// Removes a parameter, and its argument from every call.
Edits remove_parameters(const Parsed& program);

/// Removes a function, and replaces its calls with a number or with its body. A function may also replace `main`.
Edits remove_functions(const Parsed& program);

/// Removes a few consecutive tokens or a pair of brackets. This reaches text that has no node in the tree.
Edits remove_tokens(const Parsed& program);

/// One edit, which removes comments and empty lines, puts each statement on a line of its own and indents afresh.
Edit tidy_layout(const Parsed& program);

/// Removes only some of the comments. This is needed if the failure depends on one of them.
Edits remove_comments(const Parsed& program);

} // namespace quadc::judge::reduce
