// Reading and writing files. An output appears whole or not at all, and no temporary file outlives quadc.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace quadc {

/// At most `limit` bytes of a file, or of standard input for "-". Throws UsageError with the system's reason.
std::string read_file(const std::filesystem::path& path, std::size_t limit = SIZE_MAX);

/// A file that is written in pieces and then replaced in one step, or standard output for "-". Unless `finish` is
/// called, nothing is left of it. Both calls throw UsageError with the system's reason.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void append(std::string_view piece);
    void finish(std::string_view last_piece);

private:
    void open();
    void write(std::string_view piece);
    void demand(bool has_succeeded) const;

    const std::filesystem::path path_;
    const bool is_replaced_; ///< false for a device or a pipe, which must be written in place
    std::string held_;       ///< the pieces for such a file, until all are there
    std::filesystem::path draft_;
    std::filesystem::path destination_;
    std::FILE* stream_ = nullptr;
};

/// An OutputFile of one piece.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Writes to standard error. There is nowhere to report a failure of that.
void write_error(std::string_view text);

/// Makes a folder and those above it, unless they exist. Throws UsageError with the system's reason.
void make_folder(const std::filesystem::path& path);

/// A file that comes with quadc, named as in the source tree: "runtime/library.sy", "grammar/sysy.y", "docs/labs".
std::filesystem::path resource_path(std::string_view name);

/// The running quadc.
std::filesystem::path executable_path();

/// A fresh folder that is removed with its contents when the object dies, or when quadc is interrupted.
class TemporaryDirectory {
public:
    TemporaryDirectory();
    ~TemporaryDirectory();
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace quadc
