// The linear congruential generator that the documentation of java.util.Random specifies. With the same seed, a program
// gets the same numbers as on MARS or RARS.
#pragma once

#include <cstdint>

namespace quadc::machines {

class JavaRandom {
public:
    explicit JavaRandom(std::int64_t seed) : state_((seed ^ multiplier) & mask) {}

    std::uint32_t next_bits(int count) {
        state_ = (state_ * multiplier + increment) & mask;
        return static_cast<std::uint32_t>(state_ >> (state_bits - count));
    }

    /// From 0 up to but not including a positive bound. A draw that would favour the low results is made again.
    std::uint32_t next_below(std::uint32_t bound) {
        std::uint32_t drawn = next_bits(31);
        if ((bound & (bound - 1)) == 0) {
            return static_cast<std::uint32_t>(std::uint64_t{bound} * drawn >> 31);
        }
        while (drawn - drawn % bound + (bound - 1) > INT32_MAX) {
            drawn = next_bits(31);
        }
        return drawn % bound;
    }

    float next_float() { return static_cast<float>(next_bits(24)) * 0x1p-24F; }

    double next_double() {
        const std::uint64_t high = next_bits(26);
        return static_cast<double>((high << 27) + next_bits(27)) * 0x1p-53;
    }

private:
    static constexpr int state_bits = 48;
    static constexpr std::uint64_t mask = (std::uint64_t{1} << state_bits) - 1;
    static constexpr std::uint64_t multiplier = 0x5deece66d;
    static constexpr std::uint64_t increment = 11;

    std::uint64_t state_;
};

} // namespace quadc::machines
