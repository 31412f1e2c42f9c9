// The specialised passes on memory.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {

TEST_CASE("constant-objects finds a global that nothing writes, unless its address leaves the module") {
    const auto is_constant = [](const std::string& other) {
        const std::string program = main_function("(=[], @g, 0, v) (ret, v, _, _)", "global i32 @g[2] = [5] " + other);
        return run_passes("constant-objects", program).module.globals[GlobalId(0)].is_constant;
    };
    CHECK(is_constant("export function i32 @get() { (=[], @g, 1, v) (ret, v, _, _) }"));
    CHECK_FALSE(is_constant("export function void @set() { ([]=, @g, 1, 1) (ret, _, _, _) }"));
    CHECK_FALSE(is_constant("export function ptr @address() { (ret.ptr, @g, _, _) }"));
}

TEST_CASE("constant-objects fills a local array before the start only if each element has one value") {
    const auto stores_with = [](const std::string& last) {
        const std::string start =
            "local i32 &t[2] (call, $getint, [], x) ([]=, &t, 0, 4) ([]=, &t, 1, 5) (=[], &t, x, v) ";
        return run_passes("constant-objects", main_function(start + last + " (ret, v, _, _)"), {"1"}).count(Op::Store);
    };
    CHECK(stores_with("([]=, &t, 1, 5)") == 0);
    CHECK(stores_with("([]=, &t, 1, 6)") == 3);
}

TEST_CASE("localise-globals needs a main that runs once") {
    const auto loads_with = [](const std::string& call) {
        const std::string body =
            "(=[], @g, 0, v) (+, v, 1, w) ([]=, @g, 0, w) (j>, w, 7, L1) " + call + " L1: (ret, w, _, _)";
        return run_passes("localise-globals", main_function(body, "global i32 @g[1] = [5]")).count(Op::Load);
    };
    CHECK(loads_with("(+, w, 1, w)") == 0);
    CHECK(loads_with("(call, @main, [], w)") == 1);
}

TEST_CASE("share-addresses splits off only an offset that fits in an instruction") {
    const auto text_for = [](const std::string& offset) {
        const std::string body = "(call, $getint, [], x) (+, x, " + offset + ", k) (=[], @a, k, v) (ret, v, _, _)";
        return run_passes("share-addresses", main_function(body, "global i32 @a[9000]"), {"1"}).text;
    };
    CHECK(text_for("3").find("(&[], @a, x,") != std::string::npos);
    CHECK(text_for("8000").find("(&[], @a, k,") != std::string::npos);
}

TEST_CASE("share-addresses reports a branch that it has folded") {
    const std::string body = "(call, $getint, [], x) (=, 1, _, y) (j==, y, 0, L1) (=, 7, _, x) L1: (ret, x, _, _)";
    CHECK(run_passes("share-addresses", main_function(body), {"3"}).count(Op::Branch) == 0);
}

TEST_CASE("sink-stores moves a store past an early return that does not read it") {
    const auto sinks = [](const std::string& middle, const std::string& early) {
        const std::string body = "local i32 &t[2] (call, $getint, [], x) ([]=, &t, 1, 4) " + middle +
                                 " (j==, x, 1, L1) " + early + " (ret, v, _, _) L1: (=[], &t, x, w) (ret, w, _, _)";
        return run_passes("sink-stores", main_function(body, timer_routines), {"0", "1"}).has_changed;
    };
    CHECK(sinks("", "(=, 0, _, v)"));
    CHECK_FALSE(sinks("", "(=[], &t, 1, v)"));
    CHECK_FALSE(sinks("(call, $_sysy_starttime, [1], _)", "(=, 0, _, v)"));
}

TEST_CASE("split-loads reuses the loads before a join, unless a store follows them") {
    const auto splits = [](const std::string& middle) {
        const std::string body = "(call, $getint, [], i) (call, $getint, [], k) (=[], @a, i, p) (=[], @a, k, q) " +
                                 middle + " (j<, p, q, L1) (=, k, _, i) L1: (=[], @a, i, v) (ret, v, _, _)";
        return run_passes("simplify,split-loads", main_function(body, "global i32 @a[2] = [4, 5]"), {"0 1", "1 0"})
            .has_changed;
    };
    CHECK(splits(""));
    CHECK_FALSE(splits("([]=, @a, 0, 9)"));
}

TEST_CASE("split-stores drops a store of the value just loaded, unless another store lies between") {
    const auto splits = [](const std::string& middle) {
        const std::string body = "(call, $getint, [], x) (=[], @a, 0, m) " + middle +
                                 " (j>, m, x, L1) (=, x, _, m) L1: ([]=, @a, 0, m) (=[], @a, 0, v) (ret, v, _, _)";
        return run_passes("simplify,split-stores", main_function(body, "global i32 @a[9] = [4]"), {"0", "8"})
            .has_changed;
    };
    CHECK(splits(""));
    CHECK_FALSE(splits("([]=, @a, x, 9)"));
}

} // namespace quadc::opt::testing
