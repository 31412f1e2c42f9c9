// Random numbers that are the same on every machine (SplitMix64), which the standard distributions are not.
// C++ leaves the order of a call's arguments open, so no call may have two arguments that both draw numbers.
// The items of a braced list are evaluated in order, and are safe.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

namespace quadc::judge::generate {

class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
        return mixed ^ mixed >> 31;
    }

    /// From 0 up to, but not including, `count`.
    std::size_t below(std::size_t count) { return next() % count; }

    /// Both ends are included.
    int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }

    bool chance(int percent) { return between(1, 100) <= percent; }

    template <typename Item>
    Item one_of(std::initializer_list<Item> items) {
        return items.begin()[below(items.size())];
    }

    template <typename Items>
    typename Items::value_type one_of(const Items& items) {
        return items[below(items.size())];
    }

    template <typename Item>
    void shuffle(std::vector<Item>& items) {
        for (std::size_t count = items.size(); count > 1; --count) {
            std::swap(items[count - 1], items[below(count)]);
        }
    }

private:
    std::uint64_t state_;
};

} // namespace quadc::judge::generate
