// The words of a command come from quadc or from the teacher, and never from a submission.
#include "judge/confinement.h"

#include "judge/shell.h"

#include <array>

namespace quadc::judge {

CommandLine Confinement::around(const CommandLine& command, const std::filesystem::path& folder,
                                const std::filesystem::path& home) const {
    if (sandbox) {
        std::vector<std::filesystem::path> readable{home};
        for (const std::string& word : command) {
            // A file in the command's own folder may be a link that it has made, which must not be followed.
            std::error_code ignored;
            if (word.starts_with('/') && !word.starts_with((folder / "").string()) &&
                std::filesystem::is_regular_file(word, ignored)) {
                readable.emplace_back(word);
            }
        }
        return sandbox->around(command, folder, readable);
    }
    if (wrapper.empty()) {
        return command;
    }
    std::string line = wrapper; // one command, however many lines it takes
    for (std::size_t at = line.find('\n'); at != std::string::npos; at = line.find('\n', at + 1)) {
        line[at] = at > 0 && line[at - 1] == '\\' ? '\n' : ' ';
    }
    const std::array<Placeholder, 2> folders{{{"{dir}", folder}, {"{home}", home}}};
    return in_shell(filled_in(line, folders) + ' ' + shell_text(command));
}

} // namespace quadc::judge
