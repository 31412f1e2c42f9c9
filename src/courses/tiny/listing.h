// The listing that Louden's TINY compiler prints with all its switches on.
#pragma once

#include "compiler/options.h"

namespace quadc::courses::tiny {

/// The source with its tokens, the syntax tree and the symbol table. It stops before a stage that finds an error, and
/// leaves the reporting of that to the compilation. Throws UsageError unless the language is MiniC.
std::string listing(const Source& source, const compiler::Options& options);

} // namespace quadc::courses::tiny
