// Finds the submissions of a class, and gives each a name of its own.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace quadc::judge {

struct Submission {
    std::filesystem::path path;
    std::string name; ///< printable UTF-8, and different for each submission
};

/// The submissions are sorted by name. Throws UsageError if there is none.
std::vector<Submission> find_submissions(const std::filesystem::path& folder, const std::filesystem::path& results);

/// A file's name as printable UTF-8. A name that is not UTF-8 is taken for GBK, or else has its bytes written as %XX.
std::string readable_name(std::string_view name);

/// Whether an operating system put the file there by itself, as it does Thumbs.db, or the file is hidden.
bool is_system_file(const std::filesystem::path& file);

} // namespace quadc::judge
