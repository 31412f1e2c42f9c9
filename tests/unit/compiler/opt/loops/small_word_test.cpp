// The arithmetic of the loop passes, for every input at a small word size. A loop that never ends must stay endless.
#include "compiler/opt/loops/small_machine.h"

#include <fmt/format.h>

namespace quadc::opt::testing {
namespace {

/// A loop of `i` from `start` to `n`, which prints `s` and `i` afterwards unless `is_dead`.
struct CountedLoop {
    enum class Shape : std::uint8_t { TestsFirst, TestsLast, TestsOldValue };

    Shape shape;
    std::string start;
    std::string relation;
    int step;
    bool has_small_bound;

    std::string text(std::string_view before, std::string_view body, bool is_dead = false) const {
        const std::string test =
            fmt::format("(j{}, {}, n, Body) (j, _, _, Done)", relation, shape == Shape::TestsOldValue ? "old" : "i");
        return main_function(fmt::format("Start: {} (call, $getint, [], n) {} {} (=, 0, _, s) {}\n"
                                         "Body: {} (=, i, _, old) (+, i, {}, i) {}\n"
                                         "Done: {} (ret, 0, _, _)",
                                         start, has_small_bound ? "(>>, n, 1, n)" : "", before,
                                         shape == Shape::TestsFirst ? test : "(j, _, _, Body)", body, step, test,
                                         is_dead ? "" : "(call, $putint, [s], _) (call, $putint, [i], _)"),
                             body.find("@a") != std::string_view::npos ? "global i32 @a[4]" : "");
    }
};

std::vector<CountedLoop> counted_loops(std::initializer_list<int> steps) {
    using enum CountedLoop::Shape;
    std::vector<CountedLoop> loops;
    for (const auto shape : {TestsFirst, TestsLast, TestsOldValue}) {
        for (const char* start :
             {"(call, $getint, [], i)", "(=, 0, _, i)", "(=, 2147483647, _, i)", "(=, -2147483648, _, i)"}) {
            for (const int step : steps) {
                for (const char* relation : {step > 0 ? "<" : ">", step > 0 ? "<=" : ">=", "!="}) {
                    loops.push_back({shape, start, relation, step, false});
                    loops.push_back({shape, start, relation, step, true});
                }
            }
        }
    }
    return loops;
}

/// How many of the loops the pass changed.
int check_loops(const std::string& pass, std::initializer_list<int> steps, std::string_view body, SmallWord word,
                const ir::Costs& costs = {}) {
    int changed = 0;
    for (const CountedLoop& loop : counted_loops(steps)) {
        const std::string text = loop.text("", body, pass == "dead-loops");
        changed += check_every_input("simplify,dead-code," + pass, text, word, costs) ? 1 : 0;
    }
    return changed;
}

TEST_CASE("small words: dead-loops skips only the loops that end") {
    CHECK(check_loops("dead-loops", {1, -1, 2, -3}, "", {.max_steps = 100}) > 150);
}

TEST_CASE("small words: final-values gives the sum of an induction variable") {
    CHECK(check_loops("final-values", {1, -1, 2, -2, 3, -3}, "(+, s, i, s) (+, s, 1, s)", {.max_steps = 150}) > 200);
}

TEST_CASE("small words: replace-tests keeps the number of iterations") {
    const SmallWord word{.max_steps = 200};
    CHECK(check_loops("replace-tests", {1, -1, 2, -3}, "(*, s, 5, s) (+, s, 1, s)", word) > 30);
    CHECK(check_loops("replace-tests", {1, -1, -2, 3}, "(*, s, 3, s) (+, s, i, s)", word, {.ordered_branch = 1}) > 30);
}

TEST_CASE("small words: unroll runs a batch only if all its tests would pass") {
    // A costly multiplication keeps the factor at 2, so that a batch fits in the word.
    const std::string body = "(*, s, 3, s) (+, s, i, s)";
    CHECK(check_loops("unroll", {1, -1, 2, -3}, body, {.max_steps = 200}, {.multiply = 25}) > 150);
    CHECK(check_loops("unroll", {1, -2}, body, {.max_steps = 200}, {.multiply = 25, .has_bit_operations = false}) > 75);
}

TEST_CASE("small words: split-range splits where the test changes") {
    int changed = 0;
    for (const CountedLoop& loop : counted_loops({1, -1})) {
        for (const std::string_view relation : {"<", "<=", ">", ">="}) {
            const std::string body = fmt::format("(j{}, i, k, Then) (j, _, _, Join)\n"
                                                 "Then: (+, s, 1, s) (j, _, _, Join)\n"
                                                 "Join: (*, s, 3, s)",
                                                 relation);
            const std::string text = loop.text("(call, $getint, [], k)", body);
            changed += check_every_input("simplify,split-range", text, {.bits = 3, .max_steps = 150}) ? 1 : 0;
        }
    }
    CHECK(changed > 50);
}

/// Ways to stop a loop when it has reached the element 0.
constexpr std::array early_stops{
    "", "(j==, x, 0, Done) (j, _, _, Rest)\nRest:", "(call, $putint, [s], _) (/, 7, x, q) (+, s, q, s)"};

/// Adds to `a[factor * i]`, either always or only where that lies in the array.
std::string update_element(int factor, bool is_guarded) {
    return fmt::format("(*, i, {}, x) {} (=[], @a, x, v) (+, v, 3, v) ([]=, @a, x, v) (j, _, _, Join)\nJoin:", factor,
                       is_guarded ? "(j<u, x, 4, Inside) (j, _, _, Join)\nInside:" : "");
}

TEST_CASE("small words: the dependence test lets promote keep only elements that the loop never reaches") {
    int changed = 0;
    for (const CountedLoop& loop : counted_loops({1, -1})) {
        if (loop.shape != CountedLoop::Shape::TestsFirst || loop.has_small_bound || loop.relation == "!=") {
            continue;
        }
        for (const int factor : {1, -1, 2, 4}) {
            for (const std::string_view end : {"i", "n"}) {
                const int beyond = (end == "i" ? -1 : loop.relation.ends_with('=') ? 1 : 0) * loop.step;
                const std::string fixed = fmt::format("(+, {}, {}, k) (*, k, {}, k)", end, beyond, factor);
                for (const char* stop : early_stops) {
                    for (const bool is_guarded : {false, true}) {
                        const std::string body =
                            update_element(factor, is_guarded) + "(=[], @a, k, w) (*, s, 3, s) (+, s, w, s)" + stop;
                        // An endless loop must not print, since the step limit would cut its output anywhere.
                        if (!is_guarded || stop != early_stops.back() || !loop.relation.ends_with('=')) {
                            changed += check_every_input("simplify,promote", loop.text(fixed, body), {5, 900}) ? 1 : 0;
                        }
                    }
                }
            }
        }
    }
    CHECK(changed > 100);
}

TEST_CASE("small words: a pointer stands for an index and for the test, with narrow and wide addresses") {
    int changed = 0;
    for (const CountedLoop& loop : counted_loops({1, -2})) {
        if (loop.shape != CountedLoop::Shape::TestsFirst || loop.has_small_bound) {
            continue;
        }
        for (const bool is_wide : {false, true}) {
            const SmallWord word{5, 900, is_wide};
            const std::string guarded = loop.text("", update_element(2, true));
            changed += check_every_input("simplify,reduce-indices", guarded, word) ? 1 : 0;
            for (const char* stop : {"", "(j==, v, 11, Done) (j, _, _, Rest)\nRest:", "(-, v, 11, d) (/, s, d, s)"}) {
                const std::string text = loop.text("", std::string("(=[], @a, i, v) (+, s, v, s)") + stop);
                changed += check_every_input("simplify,reduce-indices,dead-code,replace-tests", text, word) ? 1 : 0;
            }
        }
    }
    CHECK(changed > 50);
}

TEST_CASE("small words: jam interleaves only rows that do not overlap") {
    const std::string nest = R"(
        Start: (call, $getint, [], n) (call, $getint, [], m) (=, 0, _, i) (j<, 0, n, Outer) (j, _, _, Done)
        Outer: (=, 0, _, j) (*, i, m, row) (j, _, _, Inner)
        Inner: (+, row, j, x) (=[], @a, x, v) (=[], @b, j, w) (*, v, 3, v) (+, v, w, v) ([]=, @a, x, v)
               (+, j, 1, j) (j<, j, n, Inner) (j, _, _, Next)
        Next:  (+, i, 1, i) (j<, i, n, Outer) (j, _, _, Done)
        Done:  (ret, 0, _, _))";
    const std::string text = main_function(nest, "global i32 @a[16]\nglobal i32 @b[16]");
    CHECK(check_every_input("simplify,jam", text, {7, 9000}));
    CHECK(check_every_input("simplify,jam", text, {7, 9000}, {.registers = 8}));
}

TEST_CASE("small words: reciprocals divides every number by every divisor") {
    for (const std::string op : {"/", "%"}) {
        const std::string loop = "Start: (call, $getint, [], d) (call, $getint, [], n) (=, 0, _, i) (j, _, _, Body)\n"
                                 "Body: (" +
                                 op +
                                 ", n, d, q) (call, $putint, [q], _) (+, i, 1, i)\n"
                                 "      (j<, i, 8, Body) (j, _, _, Done)\n"
                                 "Done: (ret, 0, _, _)";
        CHECK(
            check_every_input("simplify,reciprocals", main_function(loop), {op == "/" ? 7 : 5, 900}, {.divide = 200}));
    }
}

TEST_CASE("small words: modular-sums is right for every dividend and divisor") {
    const std::string loop = R"(
        Start: (call, $getint, [], s) (call, $getint, [], m) (=, 0, _, i) (j, _, _, Body)
        Body:  (+, s, 1, s) (%, s, m, s) (call, $putint, [s], _) (+, i, 1, i) (j<, i, 2, Body) (j, _, _, Done)
        Done:  (ret, 0, _, _))";
    CHECK(check_every_input("simplify,modular-sums", main_function(loop), {7}));
}

} // namespace
} // namespace quadc::opt::testing
