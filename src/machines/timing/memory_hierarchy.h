// Two levels of data cache in front of main memory, with a prefetcher. A store is treated as a load: it brings its line
// into both caches (write-allocate), and writing a changed line back takes no time.
#pragma once

#include "machines/timing/cache.h"

#include <cstdint>

namespace quadc::machines::timing {

class MemoryHierarchy {
public:
    /// Where an access found its line.
    enum class Level : std::uint8_t { L1, L2, Prefetcher, Memory };

    /// The cycles that the core waits, beyond the latency of a load that hits in L1.
    static constexpr int miss_penalty(Level level) {
        switch (level) {
        case Level::L1: return 0;
        case Level::L2: return 20;
        case Level::Prefetcher: return 30;
        default: return 150;
        }
    }

    Level access(std::uint64_t address) {
        const std::uint64_t line = address / cache_line_bytes;
        if (l1_.access(line)) {
            return Level::L1;
        }
        if (l2_.access(line)) {
            return Level::L2;
        }
        return continues_a_stream(line) ? Level::Prefetcher : Level::Memory;
    }

private:
    /// A program that has just used two neighbouring lines will probably use the next one in the same direction, so
    /// the prefetcher has already asked memory for it.
    bool continues_a_stream(std::uint64_t line) const {
        return (l1_.holds(line - 1) && l1_.holds(line - 2)) || (l1_.holds(line + 1) && l1_.holds(line + 2));
    }

    Cache<32 * 1024, 4> l1_;
    Cache<2 * 1024 * 1024, 16> l2_;
};

} // namespace quadc::machines::timing
