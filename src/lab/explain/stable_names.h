// Keeps the names of temporaries and labels the same from one pass to the next. The printer numbers them in order of
// appearance, so in its listings the removal of one quadruple renames everything after it.
#pragma once

#include "support/range.h"

#include <string>
#include <vector>

namespace quadc::lab::explain {

struct ListedQuad {
    std::string text;
    Offset position = no_offset;
    std::string result{}; ///< the temporary or variable that it assigns, if any
};

struct ListedBlock {
    std::string label;
    std::vector<ListedQuad> quads{};
};

/// A function as text.
struct ListedFunction {
    std::string heading{};
    bool is_ssa = false;
    std::vector<std::string> parameters{};
    std::vector<ListedBlock> blocks{};
};

/// The same code as `after`, in which whatever was already in `before` has the name that it had there.
ListedFunction with_old_names(ListedFunction after, const ListedFunction& before);

} // namespace quadc::lab::explain
