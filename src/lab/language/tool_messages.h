// Puts the messages of Bison, Flex and the C++ compiler in terms of the user's own files.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace quadc::lab::language {

/// Of all that the compiler printed, the errors and warnings, each with its source line. Those in quadc's own or in
/// generated code are left out if the user's files have an error. `folder` is where the compiler ran.
std::string compiler_messages(std::string_view printed, const std::filesystem::path& folder);

/// Bison's messages. It only warns of a rule that gives no value or one of the wrong type, and this makes that an
/// error.
std::string bison_messages(std::string_view printed, bool& has_errors);

/// Where a line begins with one of the keys, replaces that with its value.
std::string with_real_names(std::string_view messages, const std::map<std::string, std::string>& names);

} // namespace quadc::lab::language
