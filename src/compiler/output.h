// What `quadc FILE` writes: the value of one stage of the compiler, as text.
#pragma once

#include "compiler/options.h"
#include "support/diagnostics.h"

#include <optional>
#include <string>

namespace quadc::compiler {

/// The value that `options.emit` names, in `options.format`; or nothing and at least one error.
std::optional<std::string> compile_to_text(const Source& source, const Options& options, Diagnostics& diagnostics);

} // namespace quadc::compiler
