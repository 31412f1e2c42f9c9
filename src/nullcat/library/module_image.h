// Reads the JDK's `lib/modules`, the one file that holds the classes of all its modules. Its format is called jimage.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quadc::nullcat {

/// Throws UsageError if the file cannot be read, is damaged or is compressed: the JDK is at fault, and not the program.
class ModuleImage {
public:
    struct ClassFile {
        std::string_view module;
        std::string_view package; ///< as in "java/util"
        std::string_view name;    ///< as in "Map$Entry"
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
        bool is_compressed = false;
    };

    using Packages = std::map<std::string_view, std::vector<ClassFile>>;

    explicit ModuleImage(std::filesystem::path path);
    ModuleImage(const ModuleImage&) = delete;
    ModuleImage& operator=(const ModuleImage&) = delete;

    const std::filesystem::path& path() const { return path_; }

    /// The classes of each package. The package with no name has each module's `module-info`.
    const Packages& packages() const { return packages_; }

    /// Null if there is no such class.
    const ClassFile* find(std::string_view package, std::string_view name) const;
    std::string read(const ClassFile& file) const;

private:
    void read_index();
    void add_file(std::string_view location, std::string_view strings);
    [[noreturn]] void fail(std::string_view reason) const;

    std::filesystem::path path_;
    std::string index_; ///< all that comes before the files' contents; the names are views of it
    Packages packages_;
};

} // namespace quadc::nullcat
