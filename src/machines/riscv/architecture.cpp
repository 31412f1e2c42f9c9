// The names are read by the compiler's reader for `-march=`. Only the extensions that the simulator has are kept.
#include "machines/riscv/architecture.h"

#include "target/architecture.h"

#include <algorithm>
#include <array>

namespace quadc::machines::riscv {
namespace {

constexpr std::array<std::string_view, 8> extension_names{"i", "m", "a", "f", "d", "c", "zba", "zbb"};

} // namespace

Architecture::Architecture(std::string_view name) : width_(name.starts_with("rv64") ? Width::Bits64 : Width::Bits32) {
    set("i", true);
    set(name.substr(std::min(name.size(), std::string_view("rv64").size())), true);
}

void Architecture::set(std::string_view list, bool is_present) {
    const target::ExtensionNames listed = target::extensions_listed(list);
    const target::ExtensionNames changed = is_present ? target::with_implied_extensions(listed) : listed;
    for (std::size_t index = 0; index < extension_names.size(); ++index) {
        if (changed.contains(extension_names[index])) {
            extensions_[index] = is_present;
        }
    }
}

std::string_view name_of(Extension extension) {
    return extension_names[static_cast<std::size_t>(extension)];
}

} // namespace quadc::machines::riscv
