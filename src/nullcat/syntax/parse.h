// Source text to syntax tree.
#pragma once

#include "nullcat/syntax/tree.h"
#include "support/diagnostics.h"
#include "support/outline.h"
#include "support/trace.h"

namespace quadc::nullcat {

/// Who wants to follow the parser's steps.
struct ParseListeners {
    Trace trace{};
    Outline* parse_tree = nullptr;
};

/// Stops at the first error, and then the tree has no root.
Tree parse(const Source& source, Diagnostics& diagnostics, const ParseListeners& listeners = {});

} // namespace quadc::nullcat
