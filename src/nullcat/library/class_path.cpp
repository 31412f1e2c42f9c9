// Finds the JDK, and looks classes up in modules, jars and folders.
#include "nullcat/library/class_path.h"

#include "nullcat/library/bytes.h"
#include "nullcat/library/class_reader.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/process.h"
#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace quadc::nullcat {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view image_file = "lib/modules";
constexpr std::string_view class_suffix = ".class";

void add_if_top_level_class(std::string_view file, std::vector<std::string>& classes) {
    if (file.ends_with(class_suffix) && file.find_first_of("$-") == std::string_view::npos) {
        classes.emplace_back(file.substr(0, file.size() - class_suffix.size()));
    }
}

} // namespace

fs::path find_jdk() {
    constexpr std::string_view advice = "install the package default-jdk-headless, or set JAVA_HOME to a JDK";
    std::error_code ignored;
    fs::path home;
    if (const char* stated = std::getenv("JAVA_HOME"); stated != nullptr && *stated != '\0') {
        home = stated;
    } else if (const std::optional<fs::path> java = find_program("java")) {
        home = fs::canonical(*java, ignored).parent_path().parent_path();
    } else {
        throw UsageError(fmt::format("NullCat needs a JDK, and 'java' is not on the PATH; {}", advice));
    }
    if (!fs::exists(home / image_file, ignored)) {
        throw UsageError(fmt::format("NullCat needs a JDK, and '{}' has no {}; {}", home.string(), image_file, advice));
    }
    return home;
}

std::string_view package_of(std::string_view class_name) {
    const std::size_t slash = class_name.rfind('/');
    return class_name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

ClassPath::ClassPath(const fs::path& jdk, std::span<const fs::path> entries, TypeTable& types)
    : types_(types), jdk_(jdk / image_file) {
    for (const fs::path& path : entries) {
        Entry& entry = entries_.emplace_back(Entry{path});
        if (std::error_code ignored; !fs::is_directory(path, ignored)) {
            for (const std::string_view file : entry.jar.emplace(path, java_release()).names()) {
                jar_packages_.emplace(package_of(file));
            }
        }
    }
}

/// The JDK's own classes have the version of its release: 53 for Java 9, and one more for each release since.
int ClassPath::java_release() const {
    constexpr int version_minus_release = 44;
    const ModuleImage::ClassFile* object = jdk_.find("java/lang", "Object");
    const std::string bytes = object == nullptr ? "" : jdk_.read(*object);
    ByteReader in(bytes);
    in.u4(); // the magic number
    in.u2(); // the minor version
    return static_cast<int>(in.u2()) - version_minus_release;
}

bool ClassPath::jdk_exports(std::string_view package) {
    const auto files = jdk_.packages().find(package);
    if (package.empty() || files == jdk_.packages().end()) {
        return false;
    }
    const std::string_view module = files->second.front().module;
    if (module.starts_with("jdk.incubator.")) { // the JVM does not load these unless it is told to
        return false;
    }
    if (!exports_.contains(module)) {
        for (const ModuleImage::ClassFile& file : jdk_.packages().at("")) {
            if (file.module == module) {
                exports_[module] = parse(jdk_.read(file), "module-info", jdk_.path())->exports;
            }
        }
    }
    return std::ranges::count(exports_[module], package) > 0;
}

std::unique_ptr<ClassInfo> ClassPath::load(const std::string& name) {
    const bool is_the_users = !jdk_exports(package_of(name)) && !name.starts_with("java/");
    std::unique_ptr<ClassInfo> found = is_the_users ? load_from_entries(name) : nullptr;
    return found ? std::move(found) : load_from_modules(name);
}

std::unique_ptr<ClassInfo> ClassPath::load_from_modules(const std::string& name) {
    const std::string_view package = package_of(name);
    const ModuleImage::ClassFile* file =
        package.empty() ? nullptr : jdk_.find(package, name.substr(package.size() + 1));
    return file == nullptr ? nullptr : parse(jdk_.read(*file), name, jdk_.path());
}

std::unique_ptr<ClassInfo> ClassPath::load_from_entries(const std::string& name) {
    const std::string file = name + std::string(class_suffix);
    for (const Entry& entry : entries_) {
        if (entry.jar) {
            if (const std::optional<std::string> bytes = entry.jar->read(file)) {
                return parse(*bytes, name, entry.path);
            }
        } else if (std::error_code ignored; fs::is_regular_file(entry.path / file, ignored)) {
            return parse(read_file(entry.path / file, limits::source_bytes), name, entry.path);
        }
    }
    return nullptr;
}

std::unique_ptr<ClassInfo> ClassPath::parse(std::string_view bytes, const std::string& name, const fs::path& origin) {
    try {
        std::unique_ptr<ClassInfo> info = read_class_file(bytes, types_);
        if (info->name != name) {
            throw InputError(fmt::format("it holds the class {}", printable(dotted(info->name))));
        }
        return info;
    } catch (const InputError& damage) {
        throw InputError(fmt::format("cannot use {}.class in '{}': {}", name, origin.string(), damage.what()));
    }
}

bool ClassPath::is_exported(std::string_view package) {
    return package.empty() || has_package(package);
}

bool ClassPath::has_package(std::string_view package) {
    const auto has_folder = [&](const Entry& entry) {
        std::error_code ignored;
        return !entry.jar && fs::is_directory(entry.path / package, ignored);
    };
    return jar_packages_.contains(package) || std::ranges::any_of(entries_, has_folder) || jdk_exports(package);
}

const std::vector<std::string>& ClassPath::all_classes() {
    if (!all_classes_.empty()) {
        return all_classes_;
    }
    for (const auto& [package, files] : jdk_.packages()) {
        if (jdk_exports(package)) {
            for (const ModuleImage::ClassFile& file : files) {
                add_if_top_level_class(fmt::format("{}/{}{}", package, file.name, class_suffix), all_classes_);
            }
        }
    }
    for (const Entry& entry : entries_) {
        if (entry.jar) {
            for (const std::string_view file : entry.jar->names()) {
                add_if_top_level_class(file, all_classes_);
            }
            continue;
        }
        std::error_code error;
        for (fs::recursive_directory_iterator file(entry.path, error), end; file != end; file.increment(error)) {
            add_if_top_level_class(file->path().lexically_relative(entry.path).string(), all_classes_);
        }
    }
    std::ranges::sort(all_classes_);
    return all_classes_;
}

} // namespace quadc::nullcat
