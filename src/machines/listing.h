// Relates a loaded program's instructions to the lines of its file and, for compiled code, to those of its source.
#pragma once

#include "machines/machine.h"

#include <algorithm>
#include <iterator>
#include <span>
#include <string>

namespace quadc::machines {

struct Listing {
    const Source& code;
    const CodeMap& map;
    const Source* source = nullptr;
    std::span<const Offset> positions{}; ///< in the source, for each line of the code

    /// These give 0, or no_offset, where there is no such place.
    int code_line(std::size_t instruction) const {
        const bool is_given = instruction < map.places.size() && map.places[instruction] != Range{};
        return is_given ? code.line_of(map.places[instruction].begin) : 0;
    }

    Offset source_position(std::size_t instruction) const {
        const auto line = static_cast<std::size_t>(code_line(instruction));
        return source != nullptr && line > 0 && line <= positions.size() ? positions[line - 1] : no_offset;
    }

    int source_line(std::size_t instruction) const {
        const Offset position = source_position(instruction);
        return position != no_offset ? source->line_of(position) : 0;
    }

    /// The name of the function that contains an instruction.
    std::string function_name(std::size_t instruction) const {
        const auto later = std::ranges::upper_bound(map.functions, instruction, {}, &CodeMap::Function::first);
        return later != map.functions.begin() ? std::prev(later)->name : "(start)";
    }

    /// The file that the user wrote, and an instruction's line in it.
    const Source& written() const { return source != nullptr ? *source : code; }
    int written_line(std::size_t instruction) const {
        return source != nullptr ? source_line(instruction) : code_line(instruction);
    }
};

} // namespace quadc::machines
