// Places in a source file, as byte offsets.
#pragma once

#include <cstdint>
#include <ostream>

namespace quadc {

using Offset = std::uint32_t;

/// The place of code that comes from no source line.
constexpr Offset no_offset = UINT32_MAX;

/// The bytes from `begin` up to, but not including, `end`.
struct Range {
    Offset begin = 0;
    Offset end = 0;

    bool operator==(const Range&) const = default;
};

/// A grammar with `%define parse.trace` prints each symbol's place.
inline std::ostream& operator<<(std::ostream& out, Range range) {
    return out << range.begin << '-' << range.end;
}

/// The empty range at an offset, or at the start of the file for no_offset.
constexpr Range point_at(Offset offset) {
    return offset == no_offset ? Range() : Range{offset, offset};
}

} // namespace quadc
