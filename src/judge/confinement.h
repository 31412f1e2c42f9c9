// An untrusted command runs in quadc's sandbox, under a wrapper command that the user gives, or without either.
#pragma once

#include "judge/sandbox.h"

#include <memory>

namespace quadc::judge {

struct Confinement {
    std::string wrapper{}; ///< a shell command to put before the command, with {dir} and {home}
    std::shared_ptr<const Sandbox> sandbox{};

    bool is_active() const { return sandbox != nullptr || !wrapper.empty(); }

    /// The command as it is run in `folder`. It may also read `home`, and any file whose full path is one of its words.
    CommandLine around(const CommandLine& command, const std::filesystem::path& folder,
                       const std::filesystem::path& home) const;
};

} // namespace quadc::judge
