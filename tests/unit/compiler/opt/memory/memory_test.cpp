// Scalar replacement, load forwarding and dead-store elimination.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {
namespace {

/// The body starts with x and y read from the input, and may use @a, @bytes, and two functions that use @a.
Optimised on_memory(std::string_view pass, const std::string& body, const std::string& locals = "") {
    const std::string others = R"(
        global i32 @a[9] global i8 @bytes[9]
        function void @clear() { ([]=, @a, 1, 0) (ret, _, _, _) }
        function void @show() { (=[], @a, 1, v) (call, $putint, [v], _) (ret, _, _, _) })";
    const std::string start = locals + " (call, $getint, [], x) (call, $getint, [], y) ";
    return run_passes(pass, main_function(start + body, others), {"1 1", "1 2"});
}

} // namespace

TEST_CASE("split-arrays needs constant indices, and truncates bytes") {
    CHECK(on_memory("split-arrays", "([]=.i8, &b, 1, 300) (=[].i8, &b, 1, v) (call, $putint, [v], _) (ret, 0, _, _)",
                    "local i8 &b[3]")
              .count(Op::Store, "main") == 0);
    CHECK_FALSE(
        on_memory("split-arrays", "([]=, &b, 1, 7) (=[], &b, x, v) (ret, v, _, _)", "local i32 &b[3]").has_changed);
}

TEST_CASE("forward-loads reuses a value until something may overwrite it") {
    const auto loads_after = [](const std::string& middle) {
        return on_memory("forward-loads", "([]=, @a, x, 7) " + middle + " (=[], @a, x, v) (ret, v, _, _)")
            .count(Op::Load, "main");
    };
    CHECK(loads_after("(+, x, 1, k) ([]=, @a, k, 8) (call, @show, [], _)") == 0);
    CHECK(loads_after("(j==, x, y, L1) ([]=, @a, x, 8) L1:") == 0);
    CHECK(loads_after("([]=, @a, y, 8)") == 1);
    CHECK(loads_after("(call, @clear, [], _)") == 1);
    CHECK(loads_after("L1: ([]=, @a, y, 8) (-, y, 1, y) (j>, y, 0, L1)") == 1);
    CHECK_FALSE(
        on_memory("forward-loads", "([]=.i8, @bytes, x, 300) (=[].i8, @bytes, x, v) (ret, v, _, _)").has_changed);
}

TEST_CASE("dead-stores deletes a store only if nothing may read it") {
    const auto stores_with = [](const std::string& middle) {
        const std::string body =
            "([]=, @a, x, 7) " + middle + " ([]=, @a, x, 8) L2: (call, @show, [], _) (ret, 0, _, _)";
        return on_memory("dead-stores", body).count(Op::Store, "main");
    };
    CHECK(stores_with("(call, $putint, [x], _)") == 1);
    CHECK(stores_with("(call, @show, [], _)") == 2);
    CHECK(stores_with("(=[], @a, y, v) (call, $putint, [v], _)") == 2);
    CHECK(stores_with("(j==, x, y, L2)") == 2);
}

} // namespace quadc::opt::testing
