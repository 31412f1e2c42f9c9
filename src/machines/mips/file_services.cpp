// The system calls that open, read, write and close files. Each gives -1 if it fails. machines/common/host.h says which
// files a program may open.
#include "machines/mips/services.h"

#include "machines/common/open_files.h"
#include "machines/common/services.h"
#include "machines/mips/messages.h"

namespace quadc::machines::mips {
namespace {

constexpr Word failure = ~Word{0};

/// SPIM passes the flags on to the operating system. These are their values on Linux.
OpenMode spim_open_mode(Word flags) {
    const Word access = flags % 4;
    return {.reads = access != 1,
            .writes = access != 0,
            .creates = (flags & 0x40) != 0,
            .truncates = (flags & 0x200) != 0,
            .appends = (flags & 0x400) != 0};
}

/// MARS refuses to open a name that is already open. After a failure, it treats the name and the descriptor as open.
Word open_file(State& state, Terminal& terminal) {
    const std::string name = state.memory.load_string(state.registers[reg::a0]);
    const Word flags = state.registers[reg::a1];
    const std::optional<OpenMode> mode = state.is_spim() ? spim_open_mode(flags) : mars_open_mode(flags);
    if (!mode || (state.files.has_name(name) && !state.is_spim())) {
        return failure;
    }
    return static_cast<Word>(state.files.open(terminal, name, *mode, state.system == MipsSystem::Mars));
}

/// At a terminal, a read of the standard input ends with the line.
Word read_from(State& state, Terminal& terminal, Word descriptor, Word length) {
    Reply reply;
    if (descriptor == standard_input) {
        const Reply is_typed = terminal.ask_host([](Host& host) { return Reply{host.is_interactive() ? 1 : 0}; });
        reply.bytes = read_bytes(terminal, length, is_typed.value != 0);
        reply.value = std::ssize(reply.bytes);
    } else {
        reply = state.files.read(terminal, descriptor, length);
    }
    state.memory.store_bytes(state.registers[reg::a1], reply.bytes);
    return static_cast<Word>(reply.value);
}

Word write_to(State& state, Terminal& terminal, Word descriptor, Word length) {
    const std::string bytes = state.memory.load_bytes(state.registers[reg::a1], length);
    switch (descriptor) {
    case standard_output: terminal.write(bytes); return length;
    case standard_error: terminal.write_error(bytes); return length;
    default: return static_cast<Word>(state.files.write(terminal, descriptor, bytes));
    }
}

/// SPIM returns a result in $v0, and MARS does not.
void close_file(State& state, Terminal& terminal, Word descriptor) {
    const bool was_open = state.files.close(terminal, descriptor) || descriptor <= standard_error;
    if (state.is_spim()) {
        state.registers[reg::v0] = was_open ? 0 : failure;
    }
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
    default: close_file(state, terminal, descriptor);
    }
}

} // namespace quadc::machines::mips
