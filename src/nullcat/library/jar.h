// A jar as a JVM sees it. A multi-release jar may hold other versions of a file in META-INF/versions/N/, and a JVM
// takes the version with the greatest N that is no greater than its own release.
#pragma once

#include "nullcat/library/zip.h"

#include <map>

namespace quadc::nullcat {

/// Throws as ZipReader does.
class Jar {
public:
    /// `java_release` is a number such as 17.
    Jar(const std::filesystem::path& path, int java_release);

    std::vector<std::string_view> names() const;
    std::optional<std::string> read(std::string_view name) const;

private:
    struct Version {
        int release = 0;
        std::string_view entry;
    };

    ZipReader archive_;
    std::map<std::string_view, Version> files_;
};

} // namespace quadc::nullcat
