// bubblewrap starts from an empty file system, so a path is hidden unless something here shows it.
#include "judge/sandbox.h"

#include "support/files.h"
#include "support/text.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace quadc::judge {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view system_folders = "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /nix/store /gnu/store";

/// These matter when the teacher is root, as is usual in a container.
constexpr std::string_view system_secrets =
    "/etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/ssh /etc/ssl/private";

/// The other variables may hold passwords and tokens.
constexpr std::string_view passed_variables =
    "PATH LANG LANGUAGE LC_ALL LC_CTYPE LC_MESSAGES TZ CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH LIBRARY_PATH "
    "LD_LIBRARY_PATH JAVA_HOME CLASSPATH PYTHONPATH CARGO_HOME RUSTUP_HOME GOROOT";

std::string environment_value(std::string_view name) {
    const char* value = std::getenv(std::string(name).c_str());
    return value != nullptr ? value : "";
}

/// Empty if there is no such file.
fs::path real_path_of(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

bool is_named_for_programs(const fs::path& folder) {
    return folder.filename() == "bin" || folder.filename() == "sbin";
}

/// Shows a folder `bin` with the folders beside it that its programs need, as those of a JDK do.
void show_installation(FileView& view, const fs::path& programs) {
    view.show(programs);
    const fs::path prefix = real_path_of(programs).parent_path();
    const fs::path home = real_path_of(environment_value("HOME"));
    if (prefix == home || prefix == fs::current_path()) {
        return; // the other folders there are the user's own work
    }
    const std::string_view parts =
        prefix == home / ".local" ? "lib include" : "lib lib64 libexec include share conf jmods pyvenv.cfg";
    for (const std::string_view part : split(parts, ' ')) {
        view.show(prefix / part);
    }
}

/// Shows a program that may be a link to another installation.
void show_program(FileView& view, const fs::path& program) {
    const fs::path real = real_path_of(program);
    if (!real.empty() && view.access_to(real) == FileView::Access::Hidden &&
        is_named_for_programs(real.parent_path())) {
        show_installation(view, real.parent_path());
    }
    // Most links in /usr/bin stay inside the system, and there are too many to list for each command.
    if (!real.string().starts_with("/usr/") || !real_path_of(program.parent_path()).string().starts_with("/usr/")) {
        view.show(program);
    }
}

void show_programs_in(FileView& view, const fs::path& folder) {
    // A folder with only a few programs may be anything, such as the teacher's own, so its other files stay hidden.
    constexpr std::size_t few = 64;
    const bool is_installation = is_named_for_programs(real_path_of(folder));
    std::vector<fs::path> programs;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        if ((!is_installation || entry->is_symlink(error)) && entry->is_regular_file(error) &&
            access(entry->path().c_str(), X_OK) == 0) {
            programs.push_back(entry->path());
        }
        if (!is_installation && programs.size() > few) {
            view.show(folder);
            return;
        }
    }
    if (is_installation) {
        show_installation(view, folder);
    }
    for (const fs::path& program : programs) {
        show_program(view, program);
    }
}

void show_quadc(FileView& view) {
    view.show(executable_path());
    const fs::path resources = resource_path(".");
    view.show(resources);
    // In a build folder the resources are links into the source tree.
    std::error_code error;
    for (fs::recursive_directory_iterator entry(resources, error), end; entry != end; entry.increment(error)) {
        if (entry->is_symlink()) {
            view.show(entry->path());
        }
    }
}

} // namespace

void FileView::show(const fs::path& path, Access access) {
    const fs::path real = real_path_of(path);
    if (real.empty()) {
        return;
    }
    fs::path reached;
    for (const fs::path& part : fs::absolute(path)) {
        const fs::path next = reached / part;
        if (fs::is_symlink(next) && links_.emplace(next, fs::read_symlink(next)).second) {
            // The link may lead through more links. Only those are wanted, and not the whole folder at their end.
            FileView further;
            further.show(reached / links_[next]);
            links_.merge(further.links_);
        }
        reached = real_path_of(next);
    }
    if (access == Access::Writable) {
        places_[real] = access;
    } else {
        places_.emplace(real, access);
    }
}

void FileView::hide(const fs::path& path) {
    // There may be thousands of tests, and most lie where nothing is shown.
    if (const fs::path real = real_path_of(path);
        !real.empty() && (fs::is_directory(real) || access_to(real) != Access::Hidden)) {
        places_[real] = Access::Hidden;
    }
}

void FileView::hide_unless_shown(const fs::path& folder) {
    if (const fs::path real = real_path_of(folder); !real.empty()) {
        places_.emplace(real, Access::Hidden);
    }
}

FileView::Access FileView::access_to(const fs::path& real_path) const {
    std::optional<Access> nearest;
    for (fs::path place = real_path; place.has_relative_path(); place = place.parent_path()) {
        if (const auto found = places_.find(place); found != places_.end()) {
            if (found->second == Access::Writable) {
                return Access::Writable; // all in the command's own folder is its own
            }
            nearest = nearest.value_or(found->second);
        }
    }
    return nearest.value_or(Access::Hidden);
}

CommandLine FileView::mounts() const {
    CommandLine words;
    for (const auto& [place, access] : places_) {
        const Access around = access_to(place.parent_path());
        if (access == around || around == Access::Writable || !place.has_relative_path()) {
            continue;
        }
        if (access != Access::Hidden) {
            words.insert(words.end(), {access == Access::Writable ? "--bind" : "--ro-bind", place, place});
        } else if (fs::is_directory(place)) {
            words.insert(words.end(), {"--tmpfs", place});
        } else {
            words.insert(words.end(), {"--ro-bind", "/dev/null", place});
        }
    }
    for (const auto& [link, target] : links_) {
        if (access_to(link.parent_path()) == Access::Hidden) {
            words.insert(words.end(), {"--symlink", target, link});
        }
    }
    return words;
}

Sandbox::Sandbox(std::span<const fs::path> secrets, std::span<const fs::path> exposed) {
    for (const std::string_view folder : split(system_folders, ' ')) {
        view_.show(folder);
    }
    for (const std::string_view variable : {"PATH", "LD_LIBRARY_PATH", "JAVA_HOME"}) {
        const std::string value = environment_value(variable);
        for (const fs::path folder : split(value, ':')) {
            if (folder.is_absolute()) {
                variable == "PATH" ? show_programs_in(view_, folder) : view_.show(folder);
            }
        }
    }
    show_quadc(view_);
    for (const fs::path& path : exposed) {
        view_.show(path);
    }
    for (const fs::path& folder :
         {fs::current_path(), fs::path(environment_value("HOME")), fs::temp_directory_path()}) {
        view_.hide_unless_shown(folder);
    }
    for (const std::string_view path : split(system_secrets, ' ')) {
        view_.hide(path);
    }
    for (const fs::path& path : secrets) {
        view_.hide(path);
    }
}

std::optional<std::string> Sandbox::obstacle() const {
    if (!find_program("bwrap")) {
        return "bwrap is not installed; it comes with the package bubblewrap";
    }
    const TemporaryDirectory folder;
    const ProcessResult tried = run_captured(around({"/bin/sh", "-c", ":"}, folder.path(), {}));
    return tried.succeeded() ? std::nullopt : std::optional(printable(trimmed(tried.errors)));
}

CommandLine Sandbox::around(const CommandLine& command, const fs::path& folder,
                            std::span<const fs::path> readable) const {
    // The variables are dropped before bwrap starts, because the command can read bwrap's own in /proc.
    CommandLine words{"/usr/bin/env", "-i", "HOME=/tmp"};
    for (const std::string_view name : split(passed_variables, ' ')) {
        if (const std::string value = environment_value(name); !value.empty()) {
            words.push_back(fmt::format("{}={}", name, value));
        }
    }
    words.insert(words.end(), {require({"bwrap", "bubblewrap"}), "--unshare-all", "--die-with-parent", "--new-session",
                               "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"});
    // Even without privileges, root could change the kernel's settings through these.
    for (const char* settings : {"/proc/sys", "/proc/sysrq-trigger"}) {
        words.insert(words.end(), {"--ro-bind-try", settings, settings});
    }
    FileView view = view_;
    for (const fs::path& path : readable) {
        view.show(path);
    }
    view.show(folder, FileView::Access::Writable);
    const CommandLine mounts = view.mounts();
    words.insert(words.end(), mounts.begin(), mounts.end());
    words.insert(words.end(), {"--remount-ro", "/", "--chdir", real_path_of(folder), "--"});
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

} // namespace quadc::judge
