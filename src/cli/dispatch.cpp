// A command's name has two words, one word, or none.
#include "cli/dispatch.h"

#include "cli/command.h"
#include "cli/parse.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::cli {
namespace {

const Command* find_command(std::string_view name) {
    const auto found = std::ranges::find(all_commands(), name, &Command::name);
    return found == all_commands().end() ? nullptr : &*found;
}

/// The commands whose names are `group` and one more word, as a list for a reader.
std::string list_group(const std::string& group) {
    std::string list;
    for (const Command& command : all_commands()) {
        if (command.name.starts_with(group + " ")) {
            list += fmt::format("  quadc {:16}{}\n", command.name, command.summary);
        }
    }
    return list;
}

/// A first word that is no file, but nearly a command, is a typing mistake and not a program to compile.
void refuse_mistyped_command(const std::string& word) {
    const std::vector<std::string_view> names =
        names_of(all_commands(), [](const Command& command) { return split(command.name, ' ').front(); });
    std::error_code ignored;
    if (!word.starts_with('-') && !std::filesystem::exists(word, ignored) && nearest(word, names)) {
        throw UsageError(fmt::format("there is no file or command '{}'{}", word, did_you_mean(word, names)));
    }
}

int perform(const Command& command, std::span<const std::string> words) {
    const Arguments arguments = parse_arguments(command, {words.begin(), words.end()});
    if (arguments.has("help")) {
        write_file("-", help_text(command));
        return exit_status::success;
    }
    return command.run(arguments);
}

} // namespace

int dispatch(std::span<const std::string> words) {
    if (const Command* command = words.size() >= 2 ? find_command(words[0] + " " + words[1]) : nullptr) {
        return perform(*command, words.subspan(2));
    }
    if (!words.empty() && !words[0].empty()) {
        if (const Command* command = find_command(words[0])) {
            return perform(*command, words.subspan(1));
        }
        if (const std::string group = list_group(words[0]); !group.empty()) {
            if (words.size() == 2 && (words[1] == "--help" || words[1] == "-h")) {
                write_file("-", group);
                return exit_status::success;
            }
            throw UsageError("choose one of these:\n  " + std::string(trimmed(group)));
        }
        refuse_mistyped_command(words[0]);
    }
    return perform(*find_command(""), words);
}

} // namespace quadc::cli
