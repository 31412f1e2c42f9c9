// Each of the textbook's loop passes acts where it should, and not where it must not.
#include "compiler/opt/loops/loop_test.h"

namespace quadc::opt::testing {
namespace {

/// A loop that tests first, and whose work nothing uses.
std::string unused_while(const std::string& test, const std::string& body) {
    return main_function("Start: (call, $getint, [], n) (call, $getint, [], m) (=, 0, _, i) (j, _, _, Test)\n"
                         "Test: (" +
                         test +
                         ", Body) (j, _, _, Done)\n"
                         "Body: " +
                         body +
                         " (j, _, _, Test)\n"
                         "Done: (ret, 0, _, _)");
}

TEST_CASE("rotate copies the test in front of a loop, once") {
    CHECK(run_passes("rotate", unused_while("j<, i, n", "(+, i, 1, i)"), {"0 0", "3 0"}).count(Op::Branch) == 2);
    CHECK_FALSE(run_on_loop("simplify-flow,rotate", "(+, s, i, s)").has_changed);
}

TEST_CASE("dead-loops removes a loop that is proved to end") {
    const auto branches_left = [](const std::string& test, const std::string& body) {
        return run_passes("simplify,dead-loops", unused_while(test, body), {"40 6"}).count(Op::Branch);
    };
    CHECK(branches_left("j<, i, n", "(+, i, 1, i)") == 0);
    CHECK(branches_left("j>, n, 1", "(/, n, 3, n)") == 0);
    CHECK(branches_left("j>, n, 0", "(>>, n, 1, n)") == 0);
    CHECK(branches_left("j!=, m, 0", "(%, n, m, r) (=, m, _, n) (=, r, _, m)") == 0);
}

TEST_CASE("dead-loops keeps a loop that may not end") {
    const auto acts = [](const std::string& test, const std::string& body) {
        return run_passes("simplify,dead-loops", unused_while(test, body), {}).has_changed;
    };
    CHECK_FALSE(acts("j!=, i, n", "(+, i, 2, i)"));
    CHECK_FALSE(acts("j<, i, n", "(+, i, m, i)"));
    CHECK_FALSE(acts("j>=, n, 0", "(/, n, 3, n)"));
    CHECK_FALSE(acts("j!=, n, 0", "(>>, n, 1, n)"));
    CHECK_FALSE(acts("j<=, i, 2147483647", "(+, i, 1, i)"));
    CHECK_FALSE(acts("j<, i, n", "(j, _, _, Inner)\nInner: (j>, m, 0, Inner) (j, _, _, Next)\nNext: (+, i, 1, i)"));
}

TEST_CASE("dead-loops keeps a loop whose work is used") {
    CHECK_FALSE(run_on_loop("dead-loops", "(+, s, i, s)").has_changed);
    CHECK_FALSE(run_on_loop("dead-loops", "([]=, @a, i, 0)").has_changed);
}

const std::string add_to_element = "(=[], @a, m, v) (+, v, i, v) ([]=, @a, m, v)";

TEST_CASE("promote moves the load and the store of an element out of the loop") {
    const Optimised result = run_on_loop("promote,simplify,final-values", add_to_element);
    CHECK(result.has_changed); // the loop has no stores left
    CHECK(result.count(Op::Store) == 1);
}

TEST_CASE("promote leaves an element that another access may touch, and a loop with a timer") {
    CHECK_FALSE(run_on_loop("promote", add_to_element + "([]=, @a, i, 0)").has_changed);
    CHECK_FALSE(run_on_loop("promote", add_to_element + timer_call).has_changed);
}

TEST_CASE("promote does not load ahead of output") {
    const std::string loop = counting_loop("(call, $putint, [i], _)" + add_to_element);
    CHECK(run_passes("simplify,promote", loop, {"5 1"}).count(Op::Compare) == 1); // the index is clamped
}

TEST_CASE("promote does not store to a constant that the loop would not have stored to") {
    const auto stores_in_loop = [](const std::string& kind) {
        const std::string program = main_function("Start: (call, @f, [@t], s) (ret, s, _, _)", kind + R"( i32 @t[2]
            function i32 @f(ptr p) {
            Start: (=, 0, _, i) (j, _, _, Body)
            Body:  (=[], p, 0, v) (j<, v, 0, Store) (j, _, _, Next)
            Store: ([]=, p, 0, i) (j, _, _, Next)
            Next:  (+, i, 1, i) (j<, i, 9, Body) (j, _, _, Done)
            Done:  (ret, v, _, _)
            })");
        return run_passes("simplify,promote,simplify", program).text.find("([]=, p, 0, i") != std::string::npos;
    };
    CHECK(stores_in_loop("const"));
    CHECK_FALSE(stores_in_loop("global"));
}

TEST_CASE("unroll-fully replaces a loop only if its count is known") {
    CHECK(run_passes("simplify,unroll-fully", unused_while("j<, i, 4", "(call, $putint, [i], _) (+, i, 1, i)"), {"0 0"})
              .count(Op::Branch) == 0);
    CHECK_FALSE(run_on_loop("unroll-fully", "(+, s, i, s)").has_changed);
}

TEST_CASE("unswitch copies a loop only for an invariant test") {
    const auto body = [](const std::string& test) {
        return "(" + test + ", Then) (j, _, _, Join)\nThen: (+, s, i, s) (j, _, _, Join)\nJoin: (*, s, 3, s)";
    };
    CHECK(run_on_loop("unswitch", body("j>, m, 2")).count(Op::Mul) == 2);
    CHECK_FALSE(run_on_loop("unswitch", body("j>, s, 2")).has_changed);
    CHECK_FALSE(run_on_loop("unswitch", body("j>, m, 2") + timer_call).has_changed);
}

TEST_CASE("reduce-indices gives a pointer only to an index with a fixed step") {
    const std::string strided = "(*, i, 3, x) (=[], @a, x, v) (+, s, v, s)";
    CHECK(run_on_loop("reduce-indices,dead-code", strided).count(Op::Mul) == 0);
    CHECK_FALSE(run_on_loop("reduce-indices", "(/, i, 3, x) (=[], @a, x, v) (+, s, v, s)").has_changed);
    CHECK_FALSE(run_on_loop("reduce-indices", strided + timer_call).has_changed);
}

TEST_CASE("reduce-products replaces only a product with a fixed step") {
    CHECK(run_on_loop("reduce-products", "(*, i, m, x) (^, s, x, s)").count(Op::Mul) == 0);
    CHECK_FALSE(run_on_loop("reduce-products", "(*, i, i, x) (^, s, x, s)").has_changed);
    CHECK_FALSE(run_on_loop("reduce-products", "(*, i, m, x) (^, s, x, s)" + timer_call).has_changed);
}

TEST_CASE("replace-tests tests a pointer only if the loop runs to completion") {
    const auto tests_pointer = [](const std::string& rest, const std::string& relation = "<") {
        const std::string loop = counting_loop("(=[], @a, i, v) (+, s, v, s)" + rest, relation);
        const Optimised result = run_passes("simplify,reduce-indices,dead-code,replace-tests", loop, {"0 1", "3 1"});
        return result.text.find("=.ptr") != std::string::npos;
    };
    CHECK(tests_pointer(""));
    CHECK(tests_pointer("", "<="));
    CHECK(tests_pointer("(/, s, m, s)"));
    CHECK_FALSE(tests_pointer("(/, s, v, s)"));
    CHECK_FALSE(tests_pointer("(j==, v, m, Done) (j, _, _, Rest)\nRest:"));
}

TEST_CASE("replace-tests keeps a test that may never fail") {
    CHECK_FALSE(run_passes("simplify,replace-tests", counting_loop("(*, s, s, s)", "<="), {"3 0"}).has_changed);
}

TEST_CASE("unroll copies the body of a counted loop that has no calls") {
    CHECK(run_on_loop("unroll", "(^, s, i, s)").count(Op::Xor) == 8 + 1);
    CHECK_FALSE(run_on_loop("unroll", "(call, $putint, [i], _)").has_changed);
}

} // namespace
} // namespace quadc::opt::testing
