// The instructions that a file may use: a register width and a set of extensions.
#pragma once

#include "machines/riscv/instruction.h"

#include <bitset>
#include <string_view>

namespace quadc::machines::riscv {

class Architecture {
public:
    /// Takes a name such as "rv32im", "rv64gc_zba_zbb" or "rv64i2p1_m2p0". Unknown extensions are left out.
    explicit Architecture(std::string_view name);

    Width width() const { return width_; }
    bool is_64() const { return width_ == Width::Bits64; }
    bool has(Extension extension) const { return extensions_[static_cast<std::size_t>(extension)]; }

    /// Adds or removes extensions, such as "c" or "zba1p0". Adding one also adds those that it implies.
    void set(std::string_view list, bool is_present);

private:
    Width width_;
    std::bitset<8> extensions_;
};

std::string_view name_of(Extension extension);

/// What a file has unless it says otherwise. The real assembler is given the same.
constexpr const char* usual_architecture(Width width) {
    return width == Width::Bits64 ? "rv64gc_zba_zbb" : "rv32im";
}

} // namespace quadc::machines::riscv
