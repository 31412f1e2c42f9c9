// The stages of `--emit` that show an analysis of the middle or the back end, with its working. Where the compiler
// computes the fact, they show the compiler's own result. docs/analyses.md describes them.
#pragma once

#include "compiler/options.h"
#include "support/diagnostics.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::lab::views {

/// As `--emit` takes them.
std::vector<std::string_view> view_names();

/// The view of that name, in `options.format`; or nothing and at least one error. Throws UsageError if the view does
/// not suit the format or the target, and InputError if it would be too large.
std::optional<std::string> show_view(std::string_view name, const Source& source, const compiler::Options& options,
                                     Diagnostics& diagnostics);

} // namespace quadc::lab::views
