// An assembled and linked RISC-V program.
#pragma once

#include "lang/dialect.h"
#include "machines/common/data.h"
#include "machines/machine.h"
#include "machines/riscv/assembler.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace quadc::machines::riscv {

struct Program {
    struct Segment {
        std::uint64_t address = 0;
        DataImage data{};
    };

    Width width = Width::Bits64;
    Style style = Style::Gnu;
    std::vector<Instruction> code{}; ///< the user's and then the library's; each part ends with Op::End
    std::size_t entry = 0;

    /// Read-only data lies from `data_base` to `read_only_end`, and the rest from `writable_base` to `data_end`.
    std::vector<Segment> segments{};
    std::uint64_t read_only_end = 0;
    std::uint64_t writable_base = 0;
    std::uint64_t data_end = 0;

    std::map<std::string, std::uint64_t, std::less<>> labels{}; ///< the user's, and the library's global ones
    CodeMap map{};                                              ///< the library's instructions have no places
};

/// Assembles a file and, unless it is for RARS, links it with a language's library. It needs no other program.
/// Gives nothing if it has reported an error. The architecture is as for `assemble`.
std::optional<Program> load(const Source& source, Width width, lang::Library library, Diagnostics& diagnostics,
                            std::string_view architecture = {});

} // namespace quadc::machines::riscv
