// Chooses the files and environment variables that a confined command needs, and builds the command line of bubblewrap.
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
    // A gcc keeps its C library in a folder that is named after the target, such as x86_64-conda-linux-gnu.
    std::error_code error;
    for (fs::directory_iterator entry(prefix, error), end; entry != end; entry.increment(error)) {
        if (const std::string target = entry->path().filename(); fs::exists(programs / (target + "-gcc"), error)) {
            view.show(entry->path());
        }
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

std::optional<std::string> Sandbox::reason_unavailable() const {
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
