// From source text to quadruples, for SysY, MiniDecaf and MiniC. `options.language` must name one of their dialects.
#pragma once

#include "compiler/options.h"
#include "ir/module.h"
#include "support/diagnostics.h"

#include <optional>
#include <string>
#include <string_view>

namespace quadc::compiler {

/// The program's quadruples, or nothing and at least one error.
std::optional<ir::Module> translate(const Source& source, const Options& options, Diagnostics& diagnostics);

/// The tokens, parse tree, syntax tree or symbols, as `options.emit` and `options.format` ask; or nothing and at least
/// one error. Only the two trees can be drawn.
std::optional<std::string> view(const Source& source, const Options& options, Diagnostics& diagnostics);

/// Whether the text is free of lexical and syntax errors in that language. False for `quads` and `nullcat`.
bool parses(const Source& source, std::string_view language);

} // namespace quadc::compiler
