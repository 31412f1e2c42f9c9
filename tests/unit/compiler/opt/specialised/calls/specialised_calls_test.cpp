// The specialised passes on calls.
#include "compiler/opt/effect_helpers.h"

namespace quadc::opt::testing {
namespace {

/// Fibonacci's function, which first runs the given code.
std::string fibonacci_with(const std::string& start) {
    return "function i32 @fib(i32 n) { " + start + R"(
            (j<, n, 2, L1) (-, n, 1, a) (call, @fib, [a], p)
            (-, n, 2, b) (call, @fib, [b], q) (+, p, q, r) (ret, r, _, _)
        L1: (ret, n, _, _) })";
}

/// Whether `f(3)` is evaluated, when f has that body and returns r.
bool is_evaluated(const std::string& body) {
    const std::string others = "const i32 @table[4] = [1, 2, 3, 4] global i32 @g[4] function i32 @f(i32 n) { "
                               "local i32 &t[4] local i32 &u[4] local i8 &bytes[4] " +
                               body + " (ret, r, _, _) }";
    const std::string caller = "(call, @f, [3], x) (call, $putint, [x], _) (ret, 0, _, _)";
    return run_passes("evaluate-calls", main_function(caller, others)).has_changed;
}

} // namespace

TEST_CASE("evaluate-calls runs a call that uses only constants and its own locals") {
    CHECK(is_evaluated("(=[], @table, n, v) (&[], &t, 1, p) ([]=, p, 2, v) (=[], &t, n, r)"));
    CHECK(is_evaluated("([]=.i8, &bytes, n, 300) (=[].i8, &bytes, n, r)"));
    CHECK(is_evaluated("(itof, n, _, x) (/.f32, x, 0.5, y) (ftoi, y, _, r)"));
    const Optimised result =
        run_passes("evaluate-calls", main_function("(call, @fib, [45], x) (ret, x, _, _)", fibonacci_with("")), {});
    CHECK(comes_before(result, "@main", "1134903170"));
}

TEST_CASE("evaluate-calls leaves a call that traps, or whose value depends on the run or the target") {
    CHECK_FALSE(is_evaluated("(-, n, 3, z) (/, 1, z, r)"));
    CHECK_FALSE(is_evaluated("(=[], @g, n, r)"));
    CHECK_FALSE(is_evaluated("(=[], &t, 4, r)"));
    CHECK_FALSE(is_evaluated("(=[], &t, 262144, r)"));
    CHECK_FALSE(is_evaluated("(=[].i8, @table, n, r)"));
    CHECK_FALSE(is_evaluated("(cast, @table, _, r)"));
    CHECK_FALSE(is_evaluated("(dist, &t, &u, r)"));
    CHECK_FALSE(is_evaluated("(<u.ptr, &t, @table, r)"));
}

TEST_CASE("evaluate-calls deletes an unused call only if it is seen to return") {
    const auto calls_after = [](const std::string& argument) {
        const std::string body = "(call, @wait, [" + argument + "], _) (ret, 0, _, _)";
        return run_passes("evaluate-calls", main_function(body, wait_function), {}).count(Op::Call);
    };
    CHECK(calls_after("1") == 0);
    CHECK(calls_after("0") == 1);
}

TEST_CASE("memoise gives a table only to a function without side effects") {
    const auto globals_with = [](const std::string& start) {
        const std::string body = "(call, $getint, [], n) (call, @fib, [n], x) (ret, x, _, _)";
        return run_passes("simplify,memoise", main_function(body, fibonacci_with(start)), {"9"}).module.globals.size();
    };
    CHECK(globals_with("") == 2); // the table and its credit
    CHECK(globals_with("(call, $putint, [n], _)") == 0);
}

TEST_CASE("memoise invalidates its table at a timer call") {
    const std::string body =
        "(call, @fib, [9], x) (call, $_sysy_starttime, [1], _) (call, @fib, [9], y) (ret, y, _, _)";
    const Optimised result = run_passes("simplify,memoise", main_function(body, timer_routines + fibonacci_with("")));
    CHECK(comes_before(result, "([]=, @fib_epoch", "(call, $_sysy_starttime"));
}

TEST_CASE("inline-recursion copies a recursive function into itself, unless it has arrays") {
    const auto calls_with = [](const std::string& start) {
        const std::string program = main_function("(call, @fib, [9], x) (ret, x, _, _)", fibonacci_with(start));
        return run_passes("inline-recursion", program).count(Op::Call, "fib");
    };
    CHECK(calls_with("") > 2);
    CHECK(calls_with("local i32 &t[2] ([]=, &t, 0, n)") == 2);
}

TEST_CASE("specialise copies a function for each constant that it can use") {
    const auto has_copy = [](const std::string& work) {
        const std::string body = "(call, @f, [2], x) (call, @f, [3], y) (+, x, y, z) (ret, z, _, _)";
        const std::string function = "function i32 @f(i32 n) { " + work + " (ret, r, _, _) }";
        return run_passes("specialise", main_function(body, function)).has_changed;
    };
    CHECK(has_copy("(/, 60, n, r)"));
    CHECK_FALSE(has_copy("(+, 60, n, r)"));
}

TEST_CASE("arguments removes constant and unused parameters, unless the function is exported") {
    const auto parameters_of = [](const std::string& linkage) {
        const std::string body = "(call, @f, [1, 2, 3], x) (call, @f, [1, x, x], y) (ret, y, _, _)";
        const std::string function = linkage + " function i32 @f(i32 a, i32 b, i32 c) { (+, a, c, r) (ret, r, _, _) }";
        const Module module = run_passes("arguments", main_function(body, function)).module;
        return module.functions[module.find_defined("f")].parameters.size();
    };
    CHECK(parameters_of("") == 1);
    CHECK(parameters_of("export") == 3);
}

TEST_CASE("merge-output joins constants, but not across what may trap or not return") {
    const auto merges = [](const std::string& middle) {
        const std::string body =
            "(call, $getint, [], x) (call, $putch, [65], _) " + middle + " (call, $putint, [-7], _) (ret, y, _, _)";
        const std::string others = wait_function + "function i32 @inverse(i32 x) { (/, 1, x, r) (ret, r, _, _) }";
        const Optimised result =
            run_passes("merge-output", main_function(body, others), {"3"}, {.has_cheap_strings = true});
        return !result.module.globals.empty();
    };
    CHECK(merges("(*, x, x, y)"));
    CHECK_FALSE(merges("(/, 1, x, y)"));
    CHECK_FALSE(merges("(call, @inverse, [x], y)"));
    CHECK_FALSE(merges("(call, @wait, [x], y)"));
}

} // namespace quadc::opt::testing
