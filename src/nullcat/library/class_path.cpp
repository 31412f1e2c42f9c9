// Finds the JDK, and looks classes up in modules, jars and folders.
#include "nullcat/library/class_path.h"

#include "nullcat/library/class_reader.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/limits.h"
#include "support/process.h"
#include "support/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace quadc::nullcat {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view base_module = "java.base.jmod";
constexpr std::string_view classes_folder = "classes/";
constexpr std::string_view class_suffix = ".class";

std::string module_entry(std::string_view class_name) {
    return fmt::format("{}{}{}", classes_folder, class_name, class_suffix);
}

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
    if (!fs::exists(home / "jmods" / base_module, ignored)) {
        throw UsageError(
            fmt::format("NullCat needs a JDK, and '{}' has no jmods/{}; {}", home.string(), base_module, advice));
    }
    return home;
}

std::string_view package_of(std::string_view class_name) {
    const std::size_t slash = class_name.rfind('/');
    return class_name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

ClassPath::ClassPath(const fs::path& jdk, std::span<const fs::path> entries, TypeTable& types)
    : types_(types), module_folder_(jdk / "jmods") {
    open_module(module_folder_ / base_module);
    for (const fs::path& path : entries) {
        Entry& entry = entries_.emplace_back(Entry{path});
        if (std::error_code ignored; !fs::is_directory(path, ignored)) {
            for (const std::string_view file : entry.jar.emplace(path).names()) {
                jar_packages_.emplace(package_of(file));
            }
        }
    }
}

void ClassPath::open_module(const fs::path& path) {
    Module module{ZipReader(path)};
    const std::string name = "module-info";
    const std::unique_ptr<ClassInfo> info = parse(module.archive.read(module_entry(name)).value_or(""), name, path);
    module.exports.insert(info->exports.begin(), info->exports.end());
    modules_.push_back(std::move(module));
}

void ClassPath::open_other_modules() {
    if (std::exchange(all_modules_are_open_, true)) {
        return;
    }
    for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(module_folder_), {})) {
        // The JVM does not load incubating modules unless it is told to.
        if (path.extension() == ".jmod" && path.filename() != base_module &&
            !path.filename().string().starts_with("jdk.incubator.")) {
            open_module(path);
        }
    }
}

const ClassPath::Module* ClassPath::exporter_of(std::string_view package) {
    if (!modules_.front().exports.contains(package)) {
        open_other_modules();
    }
    const auto found =
        std::ranges::find_if(modules_, [&](const Module& module) { return module.exports.contains(package); });
    return found == modules_.end() ? nullptr : &*found;
}

std::unique_ptr<ClassInfo> ClassPath::load(const std::string& name) {
    const std::string_view package = package_of(name);
    const bool is_the_users = !modules_.front().exports.contains(package) && !name.starts_with("java/");
    if (std::unique_ptr<ClassInfo> found = is_the_users ? load_from_entries(name) : nullptr) {
        return found;
    }
    // Every package of the JDK has two parts or more, so `java.util` on its way to `java.util.List` opens nothing.
    return package.find('/') == std::string_view::npos ? nullptr : load_from_modules(name);
}

std::unique_ptr<ClassInfo> ClassPath::load_from_modules(const std::string& name) {
    const Module* exporter = exporter_of(package_of(name));
    for (const Module& module : exporter != nullptr ? std::span(exporter, 1) : std::span<const Module>(modules_)) {
        if (const std::optional<std::string> bytes = module.archive.read(module_entry(name))) {
            return parse(*bytes, name, module.archive.path());
        }
    }
    return nullptr;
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
    return jar_packages_.contains(package) || std::ranges::any_of(entries_, has_folder) ||
           exporter_of(package) != nullptr;
}

const std::vector<std::string>& ClassPath::all_classes() {
    if (!all_classes_.empty()) {
        return all_classes_;
    }
    open_other_modules();
    for (const Module& module : modules_) {
        for (const std::string_view entry : module.archive.names()) {
            const std::string_view file = entry.substr(entry.starts_with(classes_folder) ? classes_folder.size() : 0);
            if (module.exports.contains(package_of(file))) {
                add_if_top_level_class(file, all_classes_);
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
