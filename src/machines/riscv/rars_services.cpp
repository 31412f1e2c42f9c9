// The system calls of RARS: the console, the heap, random numbers and files. A call for a file gives -1 if it fails.
// machines/common/host.h says which files a program may open.
#include "machines/common/services.h"
#include "machines/riscv/float.h"
#include "machines/riscv/messages.h"
#include "machines/riscv/service.h"
#include "machines/riscv/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace quadc::machines::riscv {
namespace {

[[noreturn]] void refuse_service(std::uint64_t number) {
    std::string_view missing;
    if (number == 17) {
        missing = "name of the working folder";
    } else if (number == 62) {
        missing = "seeking in files";
    } else if (number == 31 || number == 33) {
        missing = "sound";
    } else if (number >= 50 && number <= 60) {
        missing = "dialogs";
    }
    throw Fault{missing.empty() ? messages::unknown_service.with(number)
                                : messages::unsupported_service.with(number, missing)};
}

} // namespace

void System::call_on_rars(std::uint64_t number, Terminal& terminal, std::uint64_t steps) {
    const auto word = static_cast<std::uint32_t>(argument(0));
    std::uint64_t& fa0 = state_.floats[reg::fa0];
    switch (static_cast<Service>(number)) {
    case Service::PrintInt: return terminal.write(std::to_string(static_cast<std::int32_t>(word)));
    case Service::PrintUnsigned: return terminal.write(std::to_string(word));
    case Service::PrintHex: return terminal.write(fmt::format("{:#010x}", word));
    case Service::PrintBinary: return terminal.write(fmt::format("{:032b}", word));
    case Service::PrintFloat: return terminal.write(java_text(std::bit_cast<float>(static_cast<std::uint32_t>(fa0))));
    case Service::PrintDouble: return terminal.write(java_text(std::bit_cast<double>(fa0)));
    case Service::PrintChar: return terminal.write(std::string(1, static_cast<char>(word)));
    case Service::PrintString: return terminal.write(state_.memory.load_string(argument(0)));
    case Service::ReadInt: return set_register(reg::a0, read_number_line<std::int32_t>(terminal, number));
    case Service::ReadFloat: fa0 = boxed(read_number_line<float>(terminal, number)); break;
    case Service::ReadDouble: fa0 = boxed(read_number_line<double>(terminal, number)); break;
    case Service::ReadChar: return set_register(reg::a0, terminal.read_byte());
    case Service::ReadString:
        return read_string(terminal, state_.memory, argument(0), static_cast<std::int32_t>(argument(1)));
    case Service::Sbrk:
        if (heap_end_ + word > heap_base_ + memory_bytes) {
            throw Fault{messages::bad_sbrk.with(static_cast<std::int32_t>(word))};
        }
        return set_register(reg::a0, std::exchange(heap_end_, (heap_end_ + word + 3) / 4 * 4));
    case Service::Time: set_register(reg::a1, 0); return set_register(reg::a0, steps / 1'000'000);
    case Service::Sleep: break;
    case Service::SetSeed: return generators_.set_seed(argument(0), static_cast<std::int32_t>(argument(1)));
    case Service::RandomInt:
    case Service::RandomBelow:
    case Service::RandomFloat:
    case Service::RandomDouble: return use_generator(static_cast<Service>(number), terminal);
    case Service::Open: return set_register(reg::a0, open_file(terminal));
    case Service::Read: return set_register(reg::a0, read_from_file(terminal));
    case Service::Write: return set_register(reg::a0, write_to_file(terminal));
    case Service::Close: files_.close(terminal, argument(0)); break;
    default: refuse_service(number);
    }
}

/// a0 names a generator.
void System::use_generator(Service service, Terminal& terminal) {
    const auto given = static_cast<std::int32_t>(argument(1));
    if (service == Service::RandomBelow && given <= 0) {
        throw Fault{messages::bad_bound.with(given)};
    }
    JavaRandom& generator = generators_.named(argument(0), terminal);
    switch (service) {
    case Service::RandomInt: return set_register(reg::a0, static_cast<std::int32_t>(generator.next_bits(32)));
    case Service::RandomBelow: return set_register(reg::a0, generator.next_below(given));
    case Service::RandomFloat: state_.floats[reg::fa0] = boxed(generator.next_float()); break;
    case Service::RandomDouble: state_.floats[reg::fa0] = boxed(generator.next_double()); break;
    default: break;
    }
}

std::int64_t System::open_file(Terminal& terminal) {
    const std::string name = state_.memory.load_string(argument(0));
    const std::optional<OpenMode> mode = mars_open_mode(argument(1));
    return mode ? files_.open(terminal, name, *mode) : -1;
}

std::int64_t System::read_from_file(Terminal& terminal) {
    const Reply reply = files_.read(terminal, argument(0), argument(2));
    state_.memory.store_bytes(argument(1), reply.bytes);
    return reply.value;
}

std::int64_t System::write_to_file(Terminal& terminal) {
    const std::int32_t length = std::max(static_cast<std::int32_t>(argument(2)), 0);
    return files_.write(terminal, argument(0), state_.memory.load_bytes(argument(1), length));
}

} // namespace quadc::machines::riscv
