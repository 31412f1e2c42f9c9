// The views of `--emit` that show an analysis of the optimiser or the back end, step by step. If the compiler itself
// does the analysis, the view shows the compiler's own result. docs/analyses.md describes them.
#pragma once

#include "compiler/options.h"
#include "ir/module.h"
#include "support/diagnostics.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::lab::views {

/// The names that `--emit` takes for these views.
std::vector<std::string_view> view_names();

/// The view of that name, in `options.format`; or nothing and at least one error. Throws UsageError if the view does
/// not suit the format or the target, and InputError if it would be too large.
std::optional<std::string> show_view(std::string_view name, const Source& source, const compiler::Options& options,
                                     Diagnostics& diagnostics);

/// The JSON of a view of quadruples, for a module that the caller has already. Throws InputError if the view would list
/// more than so many items.
std::string view_json(std::string_view name, const ir::Module& module, const Source& source, std::size_t most_items);

} // namespace quadc::lab::views
