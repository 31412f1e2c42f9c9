// Commands as users type them, with placeholders such as {input} for the names of files.
#pragma once

#include "support/process.h"

#include <span>

namespace quadc::judge {

struct Placeholder {
    std::string_view name; ///< with its braces
    std::string value;
};

/// The command with each placeholder replaced, so that the shell takes the value as it is and never splits it. This
/// holds whether the placeholder stands bare, in single quotes or in double quotes.
std::string filled_in(std::string_view command, std::span<const Placeholder> placeholders);

/// The command as a log shows it: each placeholder is replaced by its value, without quotes.
std::string with_values(std::string command, std::span<const Placeholder> placeholders);

/// The words as text from which the shell would read them back.
std::string shell_text(const CommandLine& words);

inline CommandLine in_shell(std::string command) {
    return {"/bin/sh", "-c", std::move(command)};
}

/// Whether a name stands in the command as a whole word, or as the first part of a relative path.
bool mentions(std::string_view command, std::string_view name);

/// Whether the command executes the file wherever it mentions its name, and so does not write it.
bool only_runs(std::string_view command, const std::filesystem::path& file);

/// The existing files that words of the command name, as seen from the current folder.
std::vector<std::filesystem::path> named_files(std::string_view command);

/// Throws UsageError if the command of that option seems to contain a misspelling of a `known` placeholder.
void check_placeholders(std::string_view option, std::string_view command, std::span<const std::string_view> known);

} // namespace quadc::judge
