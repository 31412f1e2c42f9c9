// One self-contained page that follows a program through every stage. The page itself is in page/.
#pragma once

#include "compiler/options.h"
#include "support/diagnostics.h"

#include <optional>

namespace quadc::lab::explain {

struct Request {
    const Source& source;
    compiler::Options options;
    std::optional<std::string> input{}; ///< if given, the program is run on it, and its cost shown by line
    std::uint64_t max_steps = 0;
};

/// The page, with whichever stages succeeded. The program's errors go into `diagnostics` too.
std::string page_for(const Request& request, Diagnostics& diagnostics);

} // namespace quadc::lab::explain
