// Reads the name of an architecture, as the chapter "ISA Extension Naming Conventions" of the RISC-V manual gives it.
#include "machines/riscv/architecture.h"

#include "support/text.h"

#include <algorithm>

namespace quadc::machines::riscv {
namespace {

constexpr std::array<std::string_view, 8> extension_names{"i", "m", "a", "f", "d", "c", "zba", "zbb"};

} // namespace

Architecture::Architecture(std::string_view name) : width_(name.starts_with("rv64") ? Width::Bits64 : Width::Bits32) {
    set("i", true);
    name.remove_prefix(std::min(name.size(), std::string_view("rv64").size()));
    for (const std::string_view part : split(name, '_')) {
        const std::size_t long_name = std::min(part.find_first_of("zsx"), part.size());
        for (std::size_t letter = 0; letter < long_name; ++letter) {
            set(part.substr(letter, 1), true);
        }
        set(part.substr(long_name), true);
    }
}

void Architecture::set(std::string_view extension, bool is_present) {
    extension = extension.substr(0, extension.find_first_of("0123456789"));
    const std::string_view members = extension == "g" ? "m a f d" : extension == "b" ? "zba zbb" : extension;
    for (std::size_t index = 0; index < extension_names.size(); ++index) {
        if (is_listed(members, extension_names[index])) {
            extensions_[index] = is_present;
        }
    }
}

std::string_view name_of(Extension extension) {
    return extension_names[static_cast<std::size_t>(extension)];
}

} // namespace quadc::machines::riscv
