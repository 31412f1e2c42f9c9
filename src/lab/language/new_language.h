// The files that `quadc new` writes. They are made from grammar/starter/, or from a built-in pair.
#pragma once

#include "lang/dialect.h"

#include <map>
#include <string>

namespace quadc::lab::language {

constexpr std::string_view test_script = "run-tests";

/// The suffix of the language's programs.
std::string suffix_for(const std::string& name);

/// The contents of the new folder, by path. `model` is the language to copy, or null for the small starting language.
/// Throws UsageError if the name does not suit a language.
std::map<std::string, std::string> new_language_files(const std::string& name, const lang::Dialect* model);

} // namespace quadc::lab::language
