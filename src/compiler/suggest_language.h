// Advice for a user who has compiled a file as the wrong language.
#pragma once

#include "compiler/options.h"
#include "support/diagnostics.h"
#include "support/source.h"

namespace quadc::compiler {

/// For a file with errors: if its syntax is that of another language, adds advice that names the language.
void suggest_language(const Source& source, const Options& options, Diagnostics& diagnostics);

} // namespace quadc::compiler
