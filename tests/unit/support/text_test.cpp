// The small services on text, and the sharing of jobs among threads.
#include "support/text.h"

#include "catch.h"
#include "support/difference.h"
#include "support/threads.h"

#include <stdexcept>

namespace quadc {
namespace {

TEST_CASE("a number must be the whole text, and must fit its type") {
    CHECK(number_in<int>("-12") == -12);
    CHECK(number_in<unsigned>("ff", 16) == 255U);
    CHECK(!number_in<int>("12x"));
    CHECK(!number_in<int>(""));
    CHECK(!number_in<std::uint8_t>("256"));
}

TEST_CASE("a listed word is a whole word of the list") {
    CHECK(is_listed("do while", "while"));
    CHECK(!is_listed("do while", "whi"));
    CHECK(!is_listed("do while", "do while"));
}

TEST_CASE("blanks at the ends of lines and of the text are not significant") {
    CHECK(significant_lines(" a \r\n\nb\t\n \n") == std::vector<std::string_view>{" a", "", "b"});
    CHECK(significant_lines(" \r\n").empty());
}

TEST_CASE("each parallel job runs once, and its exception reaches the caller") {
    std::vector<int> runs(100);
    in_parallel(runs.size(), 3, [&](std::size_t job) { ++runs[job]; });
    CHECK(runs == std::vector<int>(100, 1));
    CHECK_THROWS_AS(in_parallel(4, 2, [](std::size_t) { throw std::out_of_range("job"); }), std::out_of_range);
}

} // namespace
} // namespace quadc
