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

/// Writes a temporary file and renames it, so that the file is replaced in one step. A device or a pipe, and standard
/// output for "-", are written in place. Throws UsageError with the system's reason.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Does what `write_file` does, for contents that come in pieces. Unless `finish` is called, nothing changes.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    /// False for what is written in place. That cannot be taken back, so all of it must be given to `finish`.
    bool takes_pieces() const { return is_replaced_; }

    /// Never throws. If the piece cannot be written, `finish` says so.
    void add(std::string_view piece);
    void finish(std::string_view last_piece);

private:
    bool open_draft();

    std::filesystem::path path_;
    bool is_replaced_;
    std::filesystem::path draft_; ///< the temporary file
    std::FILE* stream_ = nullptr;
    int failure_ = 0; ///< the first value of errno
};

/// Writes to standard error. There is nowhere to report a failure of that.
void write_error(std::string_view text);

/// Makes a folder and those above it, unless they exist. Throws UsageError with the system's reason.
void make_folder(const std::filesystem::path& path);

/// A file that comes with quadc, named as in the source tree: "runtime/input.sy", "grammar/sysy.y", "docs/labs".
std::filesystem::path resource_path(std::string_view name);

/// The running quadc.
std::filesystem::path executable_path();

/// A fresh folder that is removed with its contents when the object is destroyed, or when quadc is interrupted.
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
