// The workbench: a page on which a grammar and a program are edited, and the local server behind it.
// The page is in page/. docs/workbench.md describes both.
#pragma once

#include <filesystem>
#include <optional>

namespace quadc::lab::workbench {

struct ServeOptions {
    std::optional<std::filesystem::path> folder{}; ///< without one, the work is kept in the scratch folder
    int port = 0;                                  ///< 0 for any that is free
    bool opens_browser = true;
};

/// Prints the address, and serves until quadc is interrupted. Throws UsageError if it cannot start.
[[noreturn]] void serve(const ServeOptions& options);

} // namespace quadc::lab::workbench
