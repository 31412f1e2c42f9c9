// The system calls that open, read, write and close files. Each gives -1 if it fails. machines/common/host.h says which
// files a program may open.
#include "machines/mips/services.h"

#include "machines/mips/messages.h"

#include <algorithm>

namespace quadc::machines::mips {
namespace {

constexpr Word standard_input = 0;
constexpr Word standard_output = 1;
constexpr Word standard_error = 2;
constexpr Word descriptor_count = 32;
constexpr Word failure = ~Word{0};

/// MARS has three modes. SPIM passes the flags on to the system, and these are their values on Linux.
std::optional<OpenMode> mode_for(Word flags, bool is_spim) {
    constexpr Word mars_append = 9;
    if (is_spim) {
        const Word access = flags % 4;
        return OpenMode{access != 1, access != 0, (flags & 0x40) != 0, (flags & 0x200) != 0, (flags & 0x400) != 0};
    }
    if (flags > 1 && flags != mars_append) {
        return std::nullopt;
    }
    return OpenMode{flags == 0, flags != 0, flags != 0, flags == 1, flags == mars_append};
}

/// MARS does not open a name twice at once. After a failure, it keeps the name and the descriptor as if they were open.
Word open_file(State& state, Terminal& terminal) {
    const std::string name = state.memory.load_string(state.registers[reg::a0]);
    const std::optional<OpenMode> mode = mode_for(state.registers[reg::a1], state.is_spim());
    const bool is_open = std::ranges::any_of(state.files, [&](const auto& file) { return file.second.name == name; });
    Word descriptor = standard_error + 1;
    while (state.files.contains(descriptor)) {
        ++descriptor;
    }
    if (!mode || descriptor == descriptor_count || (is_open && !state.is_spim())) {
        return failure;
    }
    const std::int64_t handle = terminal.ask_host([&](Host& host) { return Reply{host.open(name, *mode)}; }).value;
    if (handle >= 0 || state.system == MipsSystem::Mars) {
        state.files[descriptor] = {name, handle};
    }
    return handle >= 0 ? descriptor : failure;
}

std::int64_t handle_of(const State& state, Word descriptor) {
    const auto found = state.files.find(descriptor);
    return found != state.files.end() ? found->second.handle : -1;
}

/// At a terminal, a read ends with the line.
std::string read_standard_input(Terminal& terminal, Word most) {
    const bool is_typed = terminal.ask_host([](Host& host) { return Reply{host.is_interactive() ? 1 : 0}; }).value != 0;
    std::string bytes;
    while (bytes.size() < most && !(is_typed && bytes.ends_with('\n'))) {
        const int byte = terminal.read_byte();
        if (byte < 0) {
            break;
        }
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

Word read_from(State& state, Terminal& terminal, Word descriptor, Word length) {
    Reply reply;
    if (descriptor == standard_input) {
        reply.bytes = read_standard_input(terminal, length);
        reply.value = std::ssize(reply.bytes);
    } else {
        reply = terminal.ask_host([&](Host& host) { return host.read(handle_of(state, descriptor), length); });
    }
    state.memory.store_bytes(state.registers[reg::a1], reply.bytes);
    return static_cast<Word>(reply.value);
}

Word write_to(State& state, Terminal& terminal, Word descriptor, Word length) {
    std::string bytes;
    for (Word index = 0; index < length; ++index) {
        bytes += state.memory.load<char>(state.registers[reg::a1] + index);
    }
    if (descriptor == standard_output) {
        terminal.write(bytes);
        return length;
    }
    if (descriptor == standard_error) {
        terminal.write_error(bytes);
        return length;
    }
    const auto write = [&](Host& host) { return Reply{host.write(handle_of(state, descriptor), bytes)}; };
    return static_cast<Word>(terminal.ask_host(write).value);
}

/// Gives what SPIM returns. MARS returns nothing.
Word close_file(State& state, Terminal& terminal, Word descriptor) {
    terminal.ask_host([&](Host& host) {
        host.close(handle_of(state, descriptor));
        return Reply();
    });
    return state.files.erase(descriptor) > 0 || descriptor <= standard_error ? 0 : failure;
}

} // namespace

void perform_file_service(Service service, State& state, Terminal& terminal) {
    Word& v0 = state.registers[reg::v0];
    const Word descriptor = state.registers[reg::a0];
    const Word length = state.registers[reg::a2];
    if ((service == Service::Read || service == Service::Write) && as_signed(length) < 0) {
        throw Fault{messages::bad_argument.with(v0, as_signed(length))};
    }
    switch (service) {
    case Service::Open: v0 = open_file(state, terminal); break;
    case Service::Read: v0 = read_from(state, terminal, descriptor, length); break;
    case Service::Write: v0 = write_to(state, terminal, descriptor, length); break;
    default: const Word result = close_file(state, terminal, descriptor); v0 = state.is_spim() ? result : v0;
    }
}

} // namespace quadc::machines::mips
