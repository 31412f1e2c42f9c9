// Follows the shell's quoting just far enough to know how a value must be written at each place.
#include "judge/shell.h"

#include "support/failure.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace quadc::judge {
namespace {

std::string single_quoted(std::string_view word) {
    return fmt::format("'{}'", fmt::join(split(word, '\''), "'\\''"));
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

std::string shell_text(const CommandLine& words) {
    std::string text;
    for (const std::string& word : words) {
        text += (text.empty() ? "" : " ") + single_quoted(word);
    }
    return text;
}

bool mentions(std::string_view command, std::string_view name) {
    constexpr std::string_view delimiters = " \t\n'\"=:;&|<>()";
    for (std::size_t at = command.find(name); at != std::string_view::npos; at = command.find(name, at + 1)) {
        std::string_view before = command.substr(0, at);
        const std::string_view after = command.substr(at + name.size());
        before.remove_suffix(before.ends_with("./") ? 2 : 0);
        if ((before.empty() || delimiters.find(before.back()) != std::string_view::npos) &&
            (after.empty() || after.front() == '/' || delimiters.find(after.front()) != std::string_view::npos)) {
            return true;
        }
    }
    return false;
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
