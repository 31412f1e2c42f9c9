// Where Java's classes come from: the JDK's modules, then the user's jars and folders. A class is read only when it
// is asked for.
#pragma once

#include "nullcat/library/jar.h"
#include "nullcat/library/module_image.h"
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
    /// A jar, or else a folder.
    struct Entry {
        std::filesystem::path path;
        std::optional<Jar> jar{};
    };

    int java_release() const;
    bool jdk_exports(std::string_view package);
    std::unique_ptr<ClassInfo> load_from_modules(const std::string& name);
    std::unique_ptr<ClassInfo> load_from_entries(const std::string& name);
    std::unique_ptr<ClassInfo> parse(std::string_view bytes, const std::string& name,
                                     const std::filesystem::path& origin);

    TypeTable& types_;
    ModuleImage jdk_;
    std::map<std::string_view, std::vector<std::string>> exports_; ///< of each module that has been asked about
    std::vector<Entry> entries_;
    std::set<std::string, std::less<>> jar_packages_;
    std::vector<std::string> all_classes_;
};

/// "java/util" for "java/util/List", and nothing for a class in the unnamed package.
std::string_view package_of(std::string_view class_name);

} // namespace quadc::nullcat
