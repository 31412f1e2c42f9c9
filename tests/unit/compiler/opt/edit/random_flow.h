// Random programs whose flow graphs may be irreducible, and whose variables are often copied to each other.
#pragma once

#include <fmt/format.h>

#include <random>
#include <string>

namespace quadc::opt::testing {

/// The body of a `main` that reads two numbers. It ends, because each backward jump first tests a counter.
inline std::string random_flow(unsigned seed) {
    std::mt19937 random(seed);
    const auto variable = [&] { return static_cast<char>('a' + random() % 4); };
    const unsigned count = 2 + random() % 10;
    std::string body = "(call, $getint, [], a) (call, $getint, [], b) (=, 3, _, c) (=, 4, _, d) (=, 30, _, steps)\n";
    for (unsigned label = 1; label < count; ++label) {
        body += fmt::format("L{}: (-, steps, 1, steps)\n", label);
        for (unsigned left = random() % 4; left > 0; --left) {
            const char from = variable();
            const char to = variable();
            body +=
                fmt::format(fmt::runtime(random() % 3 == 0 ? "(+, {}, steps, {})\n" : "(=, {}, _, {})\n"), from, to);
        }
        const unsigned target = 1 + random() % count;
        if (target <= label) {
            body += fmt::format("(j>, steps, {}, L{})\n", random() % 25, target);
        } else {
            const char left = variable();
            body += fmt::format("(j<, {}, {}, L{})\n", left, variable(), target);
        }
    }
    body += fmt::format("L{}:\n", count);
    for (const char name : {'a', 'b', 'c', 'd'}) {
        body += fmt::format("(call, $putint, [{}], _) (call, $putch, [32], _)\n", name);
    }
    return body + "(ret, 0, _, _)";
}

} // namespace quadc::opt::testing
