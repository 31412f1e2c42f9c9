// Walks the tree of processes in /proc, as proc(5) describes it. A parent is read before its children, so a child
// that is waited for in between is missed once, and never counted twice.
#include "support/descendants.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

namespace quadc {
namespace {

#ifdef __linux__

using ProcBuffer = std::array<char, 2048>;

std::string_view read_proc_file(int folder, const char* name, ProcBuffer& buffer) {
    const int file = openat(folder, name, O_RDONLY);
    const ssize_t length = read(file, buffer.data(), buffer.size());
    close(file);
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

/// The first word of the text, which is removed from it. Empty unless a space follows the word.
std::string_view take_proc_word(std::string_view& text) {
    const std::size_t space = text.find(' ');
    const std::string_view word = space == std::string_view::npos ? "" : text.substr(0, space);
    text.remove_prefix(space == std::string_view::npos ? text.size() : space + 1);
    return word;
}

/// The fields of a `stat` file from the third, the state. The second is a name, which may hold any character.
std::string_view stat_fields(int folder, ProcBuffer& buffer) {
    const std::string_view text = read_proc_file(folder, "stat", buffer);
    const std::size_t name_end = text.rfind(") ");
    return name_end == std::string_view::npos ? "" : text.substr(name_end + 2);
}

double processor_seconds_in(std::string_view fields) {
    constexpr int first_time_field = 14; // its own user and system time, and then those of its reaped children
    double ticks = 0;
    for (int field = 3; field < first_time_field + 4; ++field) {
        const std::string_view word = take_proc_word(fields);
        long number = 0;
        std::from_chars(word.data(), word.data() + word.size(), number);
        ticks += field >= first_time_field ? static_cast<double>(number) : 0;
    }
    return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

class ProcessTreeWalk {
public:
    explicit ProcessTreeWalk(Activity& activity) : activity_(activity), proc_(open("/proc", O_RDONLY)) {}
    ~ProcessTreeWalk() { close(proc_); }

    void visit_own_children() {
        const int thread = openat(proc_, "thread-self", O_RDONLY);
        visit_children(thread, 0);
        close(thread);
    }

private:
    void visit_children(int thread, int depth) {
        constexpr int deepest = 32; // this bounds the stack
        ProcBuffer buffer{};
        std::string_view list = depth < deepest ? read_proc_file(thread, "children", buffer) : "";
        for (std::string_view id = take_proc_word(list); !id.empty(); id = take_proc_word(list)) {
            std::array<char, 16> name{};
            id.copy(name.data(), name.size() - 1);
            const int process = openat(proc_, name.data(), O_RDONLY);
            visit_process(process, depth + 1);
            close(process);
        }
    }

    void visit_process(int process, int depth) {
        alignas(dirent64) ProcBuffer entries{};
        activity_.processor_seconds += processor_seconds_in(stat_fields(process, entries));
        const int threads = openat(process, "task", O_RDONLY);
        for (ssize_t length = 0; (length = getdents64(threads, entries.data(), entries.size())) > 0;) {
            for (ssize_t at = 0; at < length;) {
                const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
                if (entry->d_name[0] != '.') {
                    visit_thread(threads, entry->d_name, depth);
                }
                at += entry->d_reclen;
            }
        }
        close(threads);
    }

    void visit_thread(int threads, const char* name, int depth) {
        ProcBuffer buffer{};
        const int thread = openat(threads, name, O_RDONLY);
        activity_.is_runnable = activity_.is_runnable || stat_fields(thread, buffer).starts_with('R');
        visit_children(thread, depth);
        close(thread);
    }

    Activity& activity_;
    int proc_;
};

#endif

} // namespace

Activity descendants_activity() {
    const auto in_seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    rusage reaped{};
    getrusage(RUSAGE_CHILDREN, &reaped);
    Activity activity{in_seconds(reaped.ru_utime) + in_seconds(reaped.ru_stime)};
#ifdef __linux__
    ProcessTreeWalk(activity).visit_own_children();
#endif
    return activity;
}

} // namespace quadc
