// Builds a user's .l and .y files with the real Flex, Bison and C++ compiler, and adds them to the table of languages.
#pragma once

#include "lang/dialect.h"

#include <filesystem>
#include <string_view>
#include <vector>

namespace quadc::lab::language {

enum class Conflicts : std::uint8_t { Refuse, Allow };

/// Whether a .y file with this text builds the shared syntax tree.
bool builds_shared_tree(std::string_view grammar);

/// Loads a grammar, with the .l file beside it, as a language of its own. Returns its dialects, in the order stated.
/// Throws InputError if the pair is at fault, and UsageError if a file or a tool is missing.
std::vector<const lang::Dialect*> load_language(const std::filesystem::path& grammar, Conflicts conflicts);

/// The same, but the pair takes the place of the built-in one whose files have the same name.
void replace_language(const std::filesystem::path& grammar, Conflicts conflicts);

/// Compiles the hand-written parsers again, with the files in this folder in place of those of the same names.
void replace_handwritten_parsers(const std::filesystem::path& folder);

} // namespace quadc::lab::language
