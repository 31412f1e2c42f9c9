// Where Java's classes come from: the JDK's modules, then the user's jars and folders. A class is read only when it
// is asked for, and a module other than java.base is opened only when java.base does not have the package.
#pragma once

#include "nullcat/library/zip.h"
#include "nullcat/types/class_info.h"

#include <set>

namespace quadc::nullcat {

/// The home of the JDK that JAVA_HOME names, or else of the `java` on the PATH. Throws UsageError if there is none.
std::filesystem::path find_jdk();

class ClassPath {
public:
    /// Throws UsageError if an entry cannot be read, and InputError if it is damaged.
    ClassPath(const std::filesystem::path& jdk, std::span<const std::filesystem::path> entries, TypeTable& types);

    /// Null if there is no such class. Throws InputError if its file is damaged.
    std::unique_ptr<ClassInfo> load(const std::string& name);

    /// False for the JDK's internal packages, whose classes can be loaded but which the JVM keeps programs from using.
    bool is_exported(std::string_view package);

    /// Whether a program can use classes of this package.
    bool has_package(std::string_view package);

    /// The top-level classes of every package that a program can use, in order. Slow: it is for suggestions.
    const std::vector<std::string>& all_classes();

private:
    struct Module {
        ZipReader archive;
        std::set<std::string, std::less<>> exports{};
    };

    /// A jar, or else a folder.
    struct Entry {
        std::filesystem::path path;
        std::optional<ZipReader> jar{};
    };

    void open_module(const std::filesystem::path& path);
    void open_other_modules();
    const Module* exporter_of(std::string_view package);
    std::unique_ptr<ClassInfo> load_from_modules(const std::string& name);
    std::unique_ptr<ClassInfo> load_from_entries(const std::string& name);
    std::unique_ptr<ClassInfo> parse(std::string_view bytes, const std::string& name,
                                     const std::filesystem::path& origin);

    TypeTable& types_;
    std::filesystem::path module_folder_;
    std::vector<Module> modules_;
    bool all_modules_are_open_ = false;
    std::vector<Entry> entries_;
    std::set<std::string, std::less<>> jar_packages_;
    std::vector<std::string> all_classes_;
};

/// "java/util" for "java/util/List", and nothing for a class in the unnamed package.
std::string_view package_of(std::string_view class_name);

} // namespace quadc::nullcat
