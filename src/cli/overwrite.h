// The one rule on which files a command may replace or remove. Each command asks before it starts its work.
// Files are compared by device and inode, so a link or another spelling of a path is the same file.
#pragma once

#include "cli/command.h"

#include <filesystem>
#include <set>

namespace quadc::cli {

/// --force, for every command that writes a file.
Option force_option();

/// -o, for a command that writes to standard output unless it is given.
Option output_file_option();

/// Each check throws UsageError, unless the command line has --force.
class OverwriteGuard {
public:
    /// The inputs are the operands and the values of `input_options`.
    explicit OverwriteGuard(const Arguments& arguments, std::initializer_list<std::string_view> input_options = {});

    /// Adds an input: a file, all the files below a folder, or standard input for "-".
    void add_input(const std::filesystem::path& path);
    bool is_input(const std::filesystem::path& path) const;

    /// Refuses to replace an input, an output that was checked before, or a source file of another kind than the new
    /// contents. `usual_name` tells their kind: it is a name or a suffix that they could have, such as ".s".
    void check(const std::filesystem::path& output, const std::filesystem::path& usual_name = {});

    /// Refuses to replace a file of a test with different contents.
    void check_test(const std::filesystem::path& output, std::string_view contents) const;

    /// Refuses to replace anything.
    void check_new(const std::filesystem::path& output) const;

    /// The file that an option names, checked, or "-" without the option. Its folder must exist.
    std::filesystem::path output(std::string_view option, const std::filesystem::path& usual_name = {});

private:
    void refuse(const std::filesystem::path& output, std::string_view reason) const;

    const Arguments& arguments_;
    std::set<std::pair<std::uint64_t, std::uint64_t>> inputs_; ///< device and inode
    std::set<std::filesystem::path> outputs_;
};

} // namespace quadc::cli
