// The list of subcommands. The build finds them: each file NAME.cpp in commands/ defines NAME_command().
#include "cli/command.h"

#include <algorithm>

namespace quadc::cli {

#define QUADC_COMMAND(name) Command name##_command();
#include "commands.def"
#undef QUADC_COMMAND

std::span<const Command> all_commands() {
    static const std::vector<Command> commands = [] {
        std::vector<Command> found{
#define QUADC_COMMAND(name) name##_command(),
#include "commands.def"
#undef QUADC_COMMAND
        };
        std::ranges::sort(found, {}, &Command::name);
        return found;
    }();
    return commands;
}

} // namespace quadc::cli
