// Follows a program through every stage, for the page that `quadc explain` writes and for any live page that shows the
// same views. The views themselves are JavaScript, in page/; start reading them at page/views.js.
#pragma once

#include "compiler/options.h"
#include "support/diagnostics.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::lab::explain {

struct Request {
    const Source& source;
    compiler::Options options;
    std::optional<std::string> input{}; ///< if given, the section "heat" runs the program on it
    std::uint64_t max_steps = 0;        ///< a limit for that run; 0 for none
};

/// The names of the sections, which are the parts of the data that a caller can ask for separately.
std::vector<std::string> all_sections();

/// The JSON that page/program_text.js describes. It always has the source, the diagnostics and the tokens, and it has
/// each of `sections` whose stage succeeded. The program's errors go into `diagnostics` too.
std::string data_for(const Request& request, std::span<const std::string> sections, Diagnostics& diagnostics);

/// One self-contained HTML page, with every section.
std::string page_for(const Request& request, Diagnostics& diagnostics);

/// The JavaScript and the CSS of the views.
std::string_view views_script();
std::string_view views_style();

} // namespace quadc::lab::explain
