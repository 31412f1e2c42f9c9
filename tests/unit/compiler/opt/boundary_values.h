// Checks a peephole rule against the interpreter, for every combination of values at which arithmetic is likely to
// fail.
#pragma once

#include "compiler/opt/pass_test.h"

#include <fmt/format.h>

namespace quadc::opt::testing {

inline const std::vector<std::int32_t> boundary_values{0,  1,  -1,    2,       -2,        3,         -7,           6,
                                                       31, 32, 65536, 1 << 30, INT32_MAX, INT32_MIN, INT32_MIN + 1};

/// `pattern` computes `r` from the variables `x` and `y` and the constants `{a}` and `{b}`. Each of these four that it
/// mentions takes every boundary value, except that a constant divisor is not 0. The pattern may use the temporaries
/// `t` and `u`. The passes must change the program, and must not change any result.
inline void check_at_boundaries(std::string_view passes, const std::string& pattern, const ir::Costs& costs = {}) {
    const auto values_if = [&](std::string_view name) {
        return contains(pattern, name) ? boundary_values : std::vector<std::int32_t>{0};
    };
    std::string body = "(call, $getint, [], x) (call, $getint, [], y)\n";
    for (const std::int32_t a : values_if("{a}")) {
        for (const std::int32_t b : values_if("{b}")) {
            const std::string instance = fmt::format(fmt::runtime(pattern), fmt::arg("a", a), fmt::arg("b", b));
            const bool divides_by_zero = contains(instance, "/, x, 0,") || contains(instance, "/, t, 0,") ||
                                         contains(instance, "%, x, 0,") || contains(instance, "%, t, 0,");
            if (!divides_by_zero) {
                body += instance + " (call, $putint, [r], _) (call, $putch, [32], _)\n";
            }
        }
    }
    std::vector<std::string> inputs;
    for (const std::int32_t x : boundary_values) {
        for (const std::int32_t y : values_if(" y,")) {
            inputs.push_back(fmt::format("{} {}", x, y));
        }
    }
    INFO(pattern);
    CHECK(run_passes(passes, main_function(body + "(ret, 0, _, _)"), inputs, costs).has_changed);
}

/// A `main` that reads `x` and `y`, runs the quadruples, and prints `r`. It may call the timers.
inline std::string computing_r(const std::string& quads, const std::string& others = "") {
    return main_function("(call, $getint, [], x) (call, $getint, [], y)\n" + quads +
                             "\n(call, $putint, [r], _) (ret, 0, _, _)",
                         "extern void $_sysy_stoptime(i32)\n" + others);
}

inline const std::vector<std::string> some_pairs{"0 0", "1 2", "7 3", "-9 4", "42 42", "-2147483648 2147483647"};

} // namespace quadc::opt::testing
