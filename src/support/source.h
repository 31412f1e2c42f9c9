// The text of a source file, and places in it. A place is a byte offset; lines are worked out only for printing.
#pragma once

#include "support/range.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace quadc {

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
