// The hash function is FNV-1a. Unlike std::hash, it gives the same result on every computer.
#include "judge/grading/fingerprint.h"

#include "support/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

namespace quadc::judge {

namespace fs = std::filesystem;

void Fingerprint::add(std::string_view text) {
    for (const char byte : text) {
        mix(static_cast<unsigned char>(byte));
    }
    mix(text.size());
}

void Fingerprint::add_file(const fs::path& file) {
    constexpr std::size_t most_bytes = std::size_t{256} << 20;
    try {
        add(fs::is_regular_file(file) ? read_file(file, most_bytes) : "");
    } catch (const std::runtime_error& error) {
        add(error.what()); // the error is reported when the submission is unpacked
    }
}

void Fingerprint::add_tree(const fs::path& root) {
    std::vector<fs::path> files{root};
    std::error_code error;
    for (fs::recursive_directory_iterator entry(root, error), end; entry != end; entry.increment(error)) {
        files.push_back(entry->path());
    }
    std::ranges::sort(files);
    for (const fs::path& file : files) {
        add(file.lexically_relative(root).string());
        add_file(file);
    }
}

std::string Fingerprint::text() const {
    return fmt::format("{:016x}", hash_);
}

} // namespace quadc::judge
