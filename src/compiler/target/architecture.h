// Reads the names of RISC-V architectures, for `-march=` and for the directives of the built-in assembler.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace quadc::target {

/// The optional extensions that instruction selection can use.
struct Extensions {
    bool zba = false; ///< additions of a shifted register, for addresses
    bool zbb = false; ///< minimum, maximum, rotations and other operations on bits
};

struct Architecture {
    std::string target{}; ///< `riscv32` or `riscv64`
    std::string name{};   ///< as the assembler is told it; empty if the user named no architecture
    Extensions extensions{};
};

using ExtensionNames = std::set<std::string_view>;

/// The extensions in a list such as "gc_zba" or "i2p1_m2p0", known or not, without their versions.
ExtensionNames extensions_listed(std::string_view list);

/// Adds those that the others imply: "d" implies "f", for example.
ExtensionNames with_implied_extensions(ExtensionNames extensions);

/// Reads a name such as "rv64gc_zba_zbb". Throws UsageError if it is malformed, or if it lacks an extension that the
/// generated code needs.
Architecture architecture_named(std::string_view name);

} // namespace quadc::target
