// Follows the shell's quoting just far enough to know how a value must be written at each place.
#include "judge/shell.h"

#include "support/failure.h"
#include "support/text.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>

namespace quadc::judge {
namespace {

std::string single_quoted(std::string_view word) {
    return fmt::format("'{}'", fmt::join(split(word, '\''), "'\\''"));
}

constexpr std::string_view word_delimiters = " \t\n'\"=:;&|<>()";

/// For each place where the name is a whole word or begins a relative path, the command's text up to that word.
std::vector<std::string_view> texts_before(std::string_view command, std::string_view name) {
    const auto is_delimiter = [](char next) { return word_delimiters.find(next) != std::string_view::npos; };
    std::vector<std::string_view> texts;
    for (std::size_t at = command.find(name); at != std::string_view::npos; at = command.find(name, at + 1)) {
        std::string_view before = command.substr(0, at);
        const std::string_view after = command.substr(at + name.size());
        before.remove_suffix(before.ends_with("./") ? 2 : 0);
        if ((before.empty() || is_delimiter(before.back())) &&
            (after.empty() || after.front() == '/' || is_delimiter(after.front()))) {
            texts.push_back(before);
        }
    }
    return texts;
}

/// Whether the word after this text is run: as the script of an interpreter, or as a command if it is executable.
bool expects_program(std::string_view before, bool is_executable) {
    constexpr std::array<std::string_view, 9> interpreters{"sh",   "bash", "python", "pypy",  "node",
                                                           "ruby", "perl", "java",   "dotnet"};
    constexpr std::array<std::string_view, 8> launchers{"exec", "timeout", "env",     "nice",
                                                        "time", "stdbuf",  "taskset", "valgrind"};
    before.remove_suffix(before.ends_with('\'') || before.ends_with('"') ? 1 : 0);
    const std::size_t start = before.find_last_of(";&|(\n") + 1;
    const bool is_continued = start >= 2 && (before[start - 2] == '\\' || before[start - 2] == '>');
    if (is_continued || before.ends_with('=') || before.find('>', start) != std::string_view::npos) {
        return false;
    }
    bool can_run = is_executable;
    for (std::string_view word : split(before.substr(start), ' ')) {
        const bool is_option_or_setting = word.starts_with('-') || word.find('=') != std::string_view::npos;
        word.remove_prefix(word.rfind('/') + 1);
        word = word.substr(0, word.find_last_not_of("0123456789.") + 1); // python3.11, or the seconds of timeout
        if (std::ranges::count(interpreters, word) > 0) {
            can_run = true;
        } else if (!is_option_or_setting && !word.empty() && std::ranges::count(launchers, word) == 0) {
            return false;
        }
    }
    return can_run;
}

} // namespace

std::string filled_in(std::string_view command, std::span<const Placeholder> placeholders) {
    // Values are assigned to variables ahead of the command, so their text never stands inside the user's quotes.
    std::string assignments;
    for (std::size_t index = 0; index < placeholders.size(); ++index) {
        assignments += fmt::format("quadc_{}={}; ", index, single_quoted(placeholders[index].value));
    }
    std::string filled;
    char open_quote = 0;
    while (!command.empty()) {
        const auto found =
            std::ranges::find_if(placeholders, [&](const Placeholder& each) { return command.starts_with(each.name); });
        if (found != placeholders.end()) {
            const std::string variable = fmt::format("${{quadc_{}}}", found - placeholders.begin());
            filled += open_quote == '"'    ? variable
                      : open_quote == '\'' ? "'\"" + variable + "\"'"
                                           : '"' + variable + '"';
            command.remove_prefix(found->name.size());
            continue;
        }
        const char next = command.front();
        if (next == open_quote) {
            open_quote = 0;
        } else if (open_quote == 0 && (next == '\'' || next == '"')) {
            open_quote = next;
        }
        const std::string_view taken = command.substr(0, next == '\\' && open_quote != '\'' ? 2 : 1);
        filled += taken;
        command.remove_prefix(taken.size());
    }
    return assignments + filled;
}

std::string with_values(std::string command, std::span<const Placeholder> placeholders) {
    for (const auto& [name, value] : placeholders) {
        boost::replace_all(command, name, value);
    }
    return command;
}

std::string shell_text(const CommandLine& words) {
    return joined(words, " ", single_quoted);
}

bool mentions(std::string_view command, std::string_view name) {
    return !texts_before(command, name).empty();
}

bool only_runs(std::string_view command, const std::filesystem::path& file) {
    const bool is_executable = access(file.c_str(), X_OK) == 0;
    return std::ranges::all_of(texts_before(command, file.filename().string()),
                               [&](std::string_view before) { return expects_program(before, is_executable); });
}

std::vector<std::filesystem::path> named_files(std::string_view command) {
    std::vector<std::filesystem::path> files;
    // A name with blanks in it stands between quotes, so the command is split both at quotes and at every delimiter.
    for (const std::string_view delimiters : {word_delimiters, std::string_view("'\"")}) {
        for (std::size_t start = 0, end = 0; start < command.size(); start = end + 1) {
            end = std::min(command.find_first_of(delimiters, start), command.size());
            std::string_view word = command.substr(start, end - start);
            word.remove_prefix(word.starts_with("{home}/") ? word.find('/') + 1 : 0);
            if (std::error_code ignored; std::filesystem::is_regular_file(word, ignored)) {
                files.emplace_back(word);
            }
        }
    }
    return files;
}

void check_placeholders(std::string_view option, std::string_view command, std::span<const std::string_view> known) {
    for (std::size_t open = command.find('{'); open != std::string_view::npos; open = command.find('{', open + 1)) {
        const std::size_t close = command.find_first_not_of("abcdefghijklmnopqrstuvwxyz", open + 1);
        const bool is_shell_variable = open > 0 && command[open - 1] == '$';
        if (close == std::string_view::npos || close == open + 1 || command[close] != '}' || is_shell_variable) {
            continue;
        }
        // Other words in braces, such as awk's {print}, are the command's own.
        const std::string_view word = command.substr(open, close + 1 - open);
        if (std::ranges::count(known, word) == 0 && nearest(word, known)) {
            throw UsageError(fmt::format("--{} has no placeholder {}{}", option, word, did_you_mean(word, known)));
        }
    }
}

} // namespace quadc::judge
