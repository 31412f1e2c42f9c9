// Writes a floating-point number as C's `printf("%a")` does. fmt's own form for zero differs between its versions.
#pragma once

#include <array>
#include <cstdio>
#include <string>

namespace quadc {

inline std::string hex_float(double value) {
    std::array<char, 32> text{}; // the longest is -0x1.fffffffffffffp+1023
    std::snprintf(text.data(), text.size(), "%a", value);
    return text.data();
}

} // namespace quadc
