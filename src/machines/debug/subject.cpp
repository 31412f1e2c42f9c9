// The usual way to show a data word and the end of a program. MIPS and RISC-V both use it.
#include "machines/debug/subject.h"

#include <fmt/format.h>

namespace quadc::machines::debug {

std::string Subject::show_data(Address address) const {
    const std::int32_t word = data_word(address);
    return fmt::format("{:#010x}: {:11}  {:#010x}", address, word, static_cast<std::uint32_t>(word));
}

std::string Subject::show_halt(const Stop& stop) const {
    return fmt::format("Exit status: {}", stop.status);
}

std::string Subject::show_fault(const Stop& stop) const {
    return "Fault: " + stop.message;
}

} // namespace quadc::machines::debug
