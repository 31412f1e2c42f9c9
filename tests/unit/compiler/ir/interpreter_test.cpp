// The interpreter at the edges of its arithmetic, its memory and its stack.
#include "quads.h"

namespace quadc::ir {
namespace {

std::string run_body(const std::string& body, const std::string& input = "") {
    return testing::outcome(testing::read_quads("extern void $putint(i32)\nextern i32 $getint_line()\n"
                                                "extern void $putfloat(f32)\nextern i32 $getch()\n"
                                                "global i32 @a[4]\nfunction i32 @main() {\n" +
                                                body + "\n}"),
                            input);
}

std::string value_of(const std::string& operation) {
    return run_body("(" + operation + ", x) (call, $putint, [x], _) (ret, 0, _, _)");
}

TEST_CASE("integer arithmetic wraps, and conversions saturate") {
    CHECK(value_of("+, 2147483647, 1") == "-2147483648|0");
    CHECK(value_of("/, -2147483648, -1") == "-2147483648|0");
    CHECK(value_of("%, -7, 2") == "-1|0");
    CHECK(value_of("*hi, -2147483648, 6") == "-3|0");
    CHECK(value_of(">>>, -1, 60") == "15|0");
    CHECK(value_of("<u, 1, -1") == "1|0");
    CHECK(value_of("ftoi, 1e30, _") == "2147483647|0");
    CHECK(value_of(">=.f32, 0f7FC00000, 1.0") == "0|0");
}

TEST_CASE("floats print as C's %a does") {
    CHECK(run_body("(call, $putfloat, [10.0], _) (call, $putfloat, [-0.0], _) (ret, 257, _, _)") ==
          "0x1.4p+3-0x0p+0|1");
}

TEST_CASE("BUAA's getint drops the rest of its line") {
    CHECK(run_body("(call, $getint_line, [], n) (call, $getch, [], c) (-, c, n, c) (ret, c, _, _)", " 5 6\r\nF") ==
          "|65");
}

TEST_CASE("phis read together") {
    const Module module = testing::read_quads(R"(function i32 @main() ssa {
        start: (j, _, _, loop)
        loop: (phi, [start: 1, loop: b], _, a) (phi, [start: 2, loop: a], _, b) (phi, [start: 0, loop: m], _, n)
        (+, n, 1, m) (j<, m, 2, loop)
        (*, a, 10, tens) (+, tens, b, both) (ret, both, _, _) })");
    CHECK(testing::outcome(module) == "|21");
}

TEST_CASE("a program's faults stop the program and not the interpreter") {
    CHECK(value_of("/, 1, 0") == "|division by zero");
    CHECK(contains(value_of("=[], @a, 100000000"), "outside memory"));
    CHECK(contains(value_of("=[], 0, 0"), "outside memory"));
    CHECK(contains(value_of("call, @main, []"), "stack overflow"));
    CHECK(contains(run_body("local i32 &big[1000000] (call, @main, [], x) (ret, x, _, _)"), "stack overflow"));
}

} // namespace
} // namespace quadc::ir
