// A hash of texts and files. The judge compares two fingerprints to see whether it must grade a submission again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace quadc::judge {

class Fingerprint {
public:
    void add(std::string_view text);

    /// Adds the contents of a file. A missing file counts as an empty one.
    void add_file(const std::filesystem::path& file);

    /// Adds a file, or the names and contents of all the files in a folder.
    void add_tree(const std::filesystem::path& root);

    std::string text() const;

private:
    void mix(std::uint64_t value) { hash_ = (hash_ ^ value) * 0x100000001B3; }

    std::uint64_t hash_ = 0xCBF29CE484222325;
};

} // namespace quadc::judge
