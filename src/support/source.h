// The text of a source file, and places in it. A place is a byte offset; lines are worked out only for printing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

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

/// Both count from 1. A column counts UTF-8 characters.
struct LineColumn {
    int line = 1;
    int column = 1;
};

class Source {
public:
    /// Drops a leading UTF-8 byte-order mark, and keeps every other byte.
    Source(std::string name, std::string text);

    /// Reads a file, or standard input for "-". Throws UsageError if it cannot be read, and InputError if it is
    /// past the size limit or saved as UTF-16.
    static Source load(const std::filesystem::path& path);

    const std::string& name() const { return name_; }
    std::string_view text() const { return text_; }
    std::string_view text(Range range) const { return text().substr(range.begin, range.end - range.begin); }

    int line_count() const { return static_cast<int>(line_starts_.size()); }
    int line_of(Offset offset) const;
    Offset line_start(int line) const { return line_starts_[line - 1]; }
    LineColumn locate(Offset offset) const;

    /// A line's text without its line end.
    std::string_view line_text(int line) const;

private:
    std::string name_;
    std::string text_;
    std::vector<Offset> line_starts_;
};

} // namespace quadc
