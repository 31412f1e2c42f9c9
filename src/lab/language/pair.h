// Compiles a user's pair, NAME.y and NAME.l, into a module.
#pragma once

#include "lab/language/load.h"
#include "syntax/reader.h"

#include <filesystem>
#include <vector>

namespace quadc::lab::language {

/// The dialects of the built-in language whose grammar has the same file name; none if there is no such language.
std::vector<lang::Dialect> built_in_settings(const std::filesystem::path& grammar);

/// Throws InputError if the pair is at fault, and UsageError if a file or a tool is missing.
const syntax::Pair& build_pair(const std::filesystem::path& grammar, Conflicts conflicts);

} // namespace quadc::lab::language
