// quadc completion SHELL: prints the script with which a shell completes commands, options and their values.
#include "cli/overwrite.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace quadc::cli {
namespace {

/// Where nothing matches, `-o default` completes a file's name. Bash cuts "--emit=quads" into three words.
constexpr std::string_view bash_script = R"(_quadc() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    [[ $current == = ]] && current=
    case "${{COMP_WORDS[*]:1:COMP_CWORD - 1}} " in
{}    esac
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _quadc quadc
)";

/// zsh runs bash's completion functions once it has loaded this.
constexpr std::string_view zsh_preamble = "autoload -U +X bashcompinit && bashcompinit\n";

/// The words that can follow `start`, which is empty or ends in a space, on the way to a command's name.
std::set<std::string_view> words_after(std::string_view start) {
    std::set<std::string_view> words;
    for (const Command& command : all_commands()) {
        if (command.name.starts_with(start) && command.name != start) {
            words.insert(split(command.name.substr(start.size()), ' ').front());
        }
    }
    return words;
}

/// What a command offers: the choices of the option just typed, or else its options once a dash is typed.
std::string option_cases(const Command& command) {
    std::string out = "        case $previous in\n";
    std::vector<std::string> long_forms{"--help"};
    for (const Option& option : command.options) {
        long_forms.push_back(option.spellings().back());
        if (option.has_one_dash) {
            long_forms.push_back(option.spellings().front());
        }
        if (!option.value.empty()) {
            out += fmt::format("        {}) words='{}' ;;\n", fmt::join(option.spellings(), "|"),
                               fmt::join(option.choices, " "));
        }
    }
    out += fmt::format("        *) [[ $current == -* ]] && words='{}' ;;\n", fmt::join(long_forms, " "));
    return out + "        esac\n";
}

std::string command_cases() {
    std::string out;
    for (const std::string_view first : words_after("")) {
        if (const auto seconds = words_after(std::string(first) + " "); !seconds.empty()) {
            out += fmt::format("    '{} ') words='{}' ;;\n", first, fmt::join(seconds, " "));
        }
    }
    for (const Command& command : all_commands().subspan(1)) {
        out += fmt::format("    '{} '*)\n{}        ;;\n", command.name, option_cases(command));
    }
    out += "    *)\n" + option_cases(all_commands().front());
    out += fmt::format("        ((COMP_CWORD == 1)) && words+=' {}'\n", fmt::join(words_after(""), " "));
    return out + "        ;;\n";
}

int print_completion(const Arguments& arguments) {
    const std::string& shell = arguments.only_operand("a shell, bash or zsh");
    if (shell != "bash" && shell != "zsh") {
        throw UsageError(fmt::format("there is completion for bash and zsh, not for '{}'", shell));
    }
    const std::string script = fmt::format(bash_script, command_cases());
    write_file(OverwriteGuard(arguments).output("output", ".sh"),
               shell == "zsh" ? std::string(zsh_preamble) + script : script);
    return exit_status::success;
}

} // namespace

Command completion_command() {
    return {
        "completion",
        "bash|zsh",
        "Print the script that lets a shell complete commands and options.",
        {output_file_option(), force_option()},
        {"source <(quadc completion bash)"},
        print_completion,
    };
}

} // namespace quadc::cli
