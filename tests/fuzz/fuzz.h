// What the fuzzers share. A failure is a sanitizer's report, an uncaught exception, or an `expect` that does not hold.
#pragma once

#include "support/diagnostics.h"

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace quadc::fuzz {

constexpr std::uint64_t most_steps = 2000;
constexpr const char* program_input = "3\n-7\n2147483647\n1.5 x\n";

inline void expect(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "expected that %s\n", what);
        std::abort();
    }
}

inline Source source_of(const std::uint8_t* data, std::size_t size) {
    return {"fuzz", std::string(reinterpret_cast<const char*>(data), size)};
}

/// Every reader either accepts its input or says where it is wrong.
inline void expect_explained(bool is_accepted, const Diagnostics& diagnostics, const Source& source) {
    expect(is_accepted || diagnostics.has_errors(), "a refusal comes with an error");
    for (const Diagnostic& diagnostic : diagnostics.all()) {
        expect(diagnostic.range.begin <= source.text().size(), "an error lies inside the file");
    }
    render(diagnostics, source);
}

} // namespace quadc::fuzz
