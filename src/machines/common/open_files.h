// The files that a MIPS or RARS program has open, by their descriptors. host.h says which files it may open.
// Every operation goes through Terminal::ask_host, so the debugger can replay it. A result of -1 means failure.
#pragma once

#include "machines/terminal.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace quadc::machines {

/// Every program starts with these three descriptors.
constexpr std::uint32_t standard_input = 0, standard_output = 1, standard_error = 2;

/// MARS and RARS have three values for the flags: 0 to read, 1 to write, and 9 to append.
std::optional<OpenMode> mars_open_mode(std::uint64_t flags);

class OpenFiles {
public:
    /// Returns the new descriptor. With `keeps_failure`, a file that cannot be opened still uses up a descriptor.
    std::int64_t open(Terminal& terminal, const std::string& name, OpenMode mode, bool keeps_failure = false);

    Reply read(Terminal& terminal, std::uint64_t descriptor, std::size_t most) const;
    std::int64_t write(Terminal& terminal, std::uint64_t descriptor, std::string_view bytes) const;

    /// Returns false if the descriptor was not in use.
    bool close(Terminal& terminal, std::uint64_t descriptor);

    bool has_name(std::string_view name) const;

private:
    struct File {
        std::string name;
        std::int64_t handle = -1; ///< the host's
    };

    std::int64_t handle_of(std::uint64_t descriptor) const;

    std::map<std::uint64_t, File> files_;
};

} // namespace quadc::machines
