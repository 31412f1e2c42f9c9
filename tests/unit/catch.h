// Catch2, whichever version is installed: Debian 12 has 2, and Ubuntu 24.04 has 3.
#pragma once

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string_view>

/// Whether `part` occurs in `text`. Catch2's own matcher for this has a different name in each version.
inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}
