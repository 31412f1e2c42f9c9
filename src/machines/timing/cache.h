// A set-associative cache with least-recently-used (LRU) replacement. It records only which lines of memory it holds,
// since that is enough to tell a hit from a miss. The data itself stays in the simulator's memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace quadc::machines::timing {

constexpr std::uint64_t cache_line_bytes = 64;

/// A line is named by its number: the address of any of its bytes, divided by `cache_line_bytes`.
template <std::size_t Bytes, std::size_t Ways>
class Cache {
public:
    Cache() {
        for (Set& set : sets_) {
            set.fill(no_line);
        }
    }

    bool holds(std::uint64_t line) const {
        const Set& set = sets_[line % set_count];
        return std::ranges::find(set, line) != set.end();
    }

    /// Returns true for a hit. After a miss, the line replaces the least recently used line of its set.
    bool access(std::uint64_t line) {
        Set& set = sets_[line % set_count];
        if (set.front() == line) {
            return true;
        }
        const auto found = std::ranges::find(set, line);
        const bool is_hit = found != set.end();
        const auto replaced = is_hit ? found : set.end() - 1;
        std::copy_backward(set.begin(), replaced, replaced + 1);
        set.front() = line;
        return is_hit;
    }

private:
    using Set = std::array<std::uint64_t, Ways>; ///< the most recently used line comes first

    static constexpr std::size_t set_count = Bytes / cache_line_bytes / Ways;
    static constexpr std::uint64_t no_line = std::uint64_t{1} << 63;

    std::vector<Set> sets_ = std::vector<Set>(set_count);
};

} // namespace quadc::machines::timing
