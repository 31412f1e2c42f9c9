// The files of the computer that runs a simulated program. The program may open only ordinary files that lie under the
// working folder, after symbolic links have been followed.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

namespace quadc::machines {

/// The result of a request to the host: a number, and the bytes that were read.
struct Reply {
    std::int64_t value = 0;
    std::string bytes{};
};

struct OpenMode {
    bool reads = false;
    bool writes = false;
    bool creates = false;
    bool truncates = false;
    bool appends = false;
};

/// A result of -1 means failure.
class Host {
public:
    /// If `is_reachable` is false, as under the judge, the program cannot open any file.
    explicit Host(bool is_reachable) : is_reachable_(is_reachable) {}
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() { close_all(); }

    /// Gives a handle for the other calls.
    std::int64_t open(const std::string& name, OpenMode mode);
    Reply read(std::int64_t handle, std::size_t most) const;
    std::int64_t write(std::int64_t handle, std::string_view bytes) const;
    void close(std::int64_t handle);
    void close_all();

    /// Whether the program's input is being typed, so that a read should end with the line.
    bool is_interactive() const;

private:
    bool is_reachable_;
    std::set<std::int64_t> handles_;
};

} // namespace quadc::machines
