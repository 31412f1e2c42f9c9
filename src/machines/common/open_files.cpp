// Gives each file the lowest free descriptor, and translates descriptors into the host's handles.
#include "machines/common/open_files.h"

#include <algorithm>

namespace quadc::machines {

std::optional<OpenMode> mars_open_mode(std::uint64_t flags) {
    switch (flags) {
    case 0: return OpenMode{.reads = true};
    case 1: return OpenMode{.writes = true, .creates = true, .truncates = true};
    case 9: return OpenMode{.writes = true, .creates = true, .appends = true};
    default: return std::nullopt;
    }
}

std::int64_t OpenFiles::open(Terminal& terminal, const std::string& name, OpenMode mode, bool keeps_failure) {
    constexpr std::uint64_t descriptor_count = 32;
    std::uint64_t descriptor = standard_error + 1;
    while (files_.contains(descriptor)) {
        ++descriptor;
    }
    if (descriptor == descriptor_count) {
        return -1;
    }
    const std::int64_t handle = terminal.ask_host([&](Host& host) { return Reply{host.open(name, mode)}; }).value;
    if (handle >= 0 || keeps_failure) {
        files_[descriptor] = {name, handle};
    }
    return handle >= 0 ? static_cast<std::int64_t>(descriptor) : -1;
}

Reply OpenFiles::read(Terminal& terminal, std::uint64_t descriptor, std::size_t most) const {
    return terminal.ask_host([&](Host& host) { return host.read(handle_of(descriptor), most); });
}

std::int64_t OpenFiles::write(Terminal& terminal, std::uint64_t descriptor, std::string_view bytes) const {
    return terminal.ask_host([&](Host& host) { return Reply{host.write(handle_of(descriptor), bytes)}; }).value;
}

bool OpenFiles::close(Terminal& terminal, std::uint64_t descriptor) {
    terminal.ask_host([&](Host& host) {
        host.close(handle_of(descriptor));
        return Reply();
    });
    return files_.erase(descriptor) > 0;
}

bool OpenFiles::has_name(std::string_view name) const {
    return std::ranges::any_of(files_, [&](const auto& file) { return file.second.name == name; });
}

std::int64_t OpenFiles::handle_of(std::uint64_t descriptor) const {
    const auto found = files_.find(descriptor);
    return found != files_.end() ? found->second.handle : -1;
}

} // namespace quadc::machines
