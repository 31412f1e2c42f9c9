// Compiles C++ into a shared library, which is here called a module, and loads it into the running quadc.
//
// The tools work in a temporary folder, on copies with plain names. So no path of the user's reaches a tool's command
// line, and a module holds exactly the text that its key was made from.
#pragma once

#include "support/process.h"

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace quadc::lab::language {

/// In the temporary folder, the link to the user's folder.
constexpr std::string_view folder_link = "quadc-folder/";

struct ModuleRecipe {
    std::string subject;                             ///< what an error calls the whole, such as the grammar's path
    std::filesystem::path folder;                    ///< where `#include "..."` finds the user's own files
    std::map<std::string, std::string> files{};      ///< the contents of the temporary folder, by name
    std::map<std::string, std::string> real_names{}; ///< the user's paths for those names
    std::vector<std::string> units{};                ///< the files to compile, which is done in parallel

    /// Makes more files in the temporary folder, from `files` alone. Adds to the messages, and says if it succeeded.
    std::function<bool(const std::filesystem::path& scratch, std::string& messages)> generate{};

    /// Is called if the code does not compile, with the names of the macros that it sees. Any text that it returns is
    /// shown in place of the compiler's errors.
    std::function<std::string(const std::set<std::string>& macros)> explain_failure{};
};

/// Builds the module unless it is cached, shows the tools' warnings in either case, and returns a symbol's address.
/// The module stays loaded. If the sources are at fault, shows the errors and throws InputError.
void* load_module(const ModuleRecipe& recipe, const std::string& symbol);

/// A user's file, in UTF-8 if it has a byte-order mark, and with a line feed at the end of each line, as Flex needs.
std::string text_for_tools(const std::filesystem::path& file);

/// Runs a tool in a folder, with its messages in English.
ProcessResult run_tool(const Tool& tool, const CommandLine& arguments, const std::filesystem::path& scratch);

} // namespace quadc::lab::language
