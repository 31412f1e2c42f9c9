// The list of subcommands. The build finds them: each file NAME.cpp in commands/ defines NAME_command().
#include "cli/command.h"

namespace quadc::cli {

#define QUADC_COMMAND(name) Command name##_command();
#include "commands.def"
#undef QUADC_COMMAND

std::span<const Command> all_commands() {
    static const std::vector<Command> commands{
#define QUADC_COMMAND(name) name##_command(),
#include "commands.def"
#undef QUADC_COMMAND
    };
    return commands;
}

} // namespace quadc::cli
