// The dependence test against brute force: random nests are run for small bounds, and all their accesses are compared.
#include "opt/loops/analysis/dependence.h"

#include "compiler/opt/pass_test.h"

#include <fmt/format.h>

#include <random>

namespace quadc::opt::testing {
namespace {

/// `(row[0] * i + row[1] * j + row[2]) * length + column[0] * i + column[1] * j + column[2]`
struct RandomIndex {
    std::array<int, 3> row;
    std::array<int, 3> column;

    std::uint32_t at(std::uint32_t i, std::uint32_t j, std::uint32_t length) const {
        return (row[0] * i + row[1] * j + row[2]) * length + column[0] * i + column[1] * j + column[2];
    }

    bool may_wrap() const {
        const auto is_huge = [](int factor) { return factor < -9 || factor > 9; };
        return std::ranges::any_of(row, is_huge) || std::ranges::any_of(column, is_huge);
    }

    std::string text(const std::string& name, const std::string& length) const {
        return fmt::format("(*, i, {2}, {0}1) (*, j, {3}, {0}2) (+, {0}1, {0}2, {0}3) (+, {0}3, {4}, {0}4)\n"
                           "(*, {0}4, {1}, {0}5) (*, i, {5}, {0}6) (*, j, {6}, {0}7) (+, {0}6, {0}7, {0}8)\n"
                           "(+, {0}8, {7}, {0}9) (+, {0}5, {0}9, {0})\n",
                           name, length, row[0], row[1], row[2], column[0], column[1], column[2]);
    }
};

/// `i = 0; do { j = start; do { a[stored] = a[loaded]; j += step; } while (j < bound); i += 1; } while (i < bound)`
struct RandomNest {
    RandomIndex stored;
    RandomIndex loaded;
    int step = 1;
    bool is_triangular = false; ///< the inner loop starts at `i`
    int bound = 0;              ///< 0 stands for the input `n`
    int length = 0;             ///< 0 stands for the input `m`

    std::string text() const {
        const std::string end = bound != 0 ? std::to_string(bound) : "n";
        const std::string row = length != 0 ? std::to_string(length) : "m";
        return main_function(
            fmt::format("Start: (call, $getint, [], n) (call, $getint, [], m) (j, _, _, Outer)\n"
                        "Outer: (phi, [Start: 0, Next: i1], _, i) (j, _, _, Inner)\n"
                        "Inner: (phi, [Outer: {0}, Inner: j1], _, j) {1} {2} (=[], @a, y, v) ([]=, @a, x, v)\n"
                        "       (+, j, {3}, j1) (j<, j1, {4}, Inner) (j, _, _, Next)\n"
                        "Next:  (+, i, 1, i1) (j<, i1, {4}, Outer) (j, _, _, Done)\n"
                        "Done:  (ret, 0, _, _)",
                        is_triangular ? "i" : "0", stored.text("x", row), loaded.text("y", row), step, end),
            "global i32 @a[64]\n");
    }

    /// Whether the store and a load go to the same element, modulo 2^32, with those signs of their distances.
    bool has_dependence(int n, int m, int outer_sign, int inner_sign) const {
        struct Iteration {
            int i, j, counter;
        };
        std::vector<Iteration> iterations;
        const int end = bound != 0 ? bound : n;
        for (int i = 0; i == 0 || i < end; ++i) {
            for (int j = is_triangular ? i : 0, counter = 0; counter == 0 || j < end; j += step, ++counter) {
                iterations.push_back({i, j, counter});
            }
        }
        const auto sign = [](int distance) { return distance > 0 ? 1 : distance < 0 ? -1 : 0; };
        const int row = length != 0 ? length : m;
        return std::ranges::any_of(iterations, [&](const Iteration& source) {
            return std::ranges::any_of(iterations, [&](const Iteration& sink) {
                return sign(sink.i - source.i) == outer_sign && sign(sink.counter - source.counter) == inner_sign &&
                       stored.at(source.i, source.j, row) == loaded.at(sink.i, sink.j, row);
            });
        });
    }
};

RandomNest make_random_nest(std::mt19937& dice) {
    const auto pick = [&](std::initializer_list<int> values) { return values.begin()[dice() % values.size()]; };
    const auto factor = [&] {
        return dice() % 24 == 0 ? pick({1 << 30, INT32_MIN, 1431655766}) : pick({0, 0, 1, 1, -1, 2});
    };
    const auto index = [&] {
        return RandomIndex{{factor(), factor(), pick({0, 0, 1, -1})}, {factor(), factor(), pick({0, 0, 1, -2, 5})}};
    };
    RandomNest nest{index(), index(), pick({1, 1, 2}), dice() % 4 == 0, pick({0, 0, 4}), pick({0, 0, 1, 4, 5, 16})};
    if (dice() % 2 == 0) {
        nest.loaded.row = {nest.stored.row[0], nest.stored.row[1], nest.loaded.row[2]};
        nest.loaded.column = {nest.stored.column[0], nest.stored.column[1], nest.loaded.column[2]};
    }
    return nest;
}

/// Computes each quadruple at once, with the two inputs that are given.
class InputFolder : public Builder {
public:
    InputFolder(Function& function, int n, int m) : Builder(function, no_offset), inputs_{n, m} {}

private:
    Operand append(const Quad& given) override {
        Quad quad = given;
        for (Operand* const value : {&quad.arg1, &quad.arg2}) {
            if (value->is_temp()) {
                *value = constant(inputs_[*value == function_.blocks[entry_block].quads.front().result ? 0 : 1]);
            }
        }
        return fold_trivially(quad);
    }

    std::array<int, 2> inputs_;
};

struct DependenceTally {
    int independent = 0; ///< inputs for which the conditions held
    int rejected = 0;    ///< inputs for which they did not, and there was a dependence
    int missed = 0;      ///< constant nests that are independent, but were not found to be
    int proved = 0;      ///< those that were
};

void check_direction(const RandomNest& random, const Nest& nest, int outer, int inner, DependenceTally& tally) {
    const auto direction = [](int sign) {
        return sign > 0 ? Direction::less() : sign < 0 ? Direction::greater() : Direction::equal();
    };
    Conditions conditions(nest.context, entry_block);
    const bool depends =
        may_depend(nest, nest.references()[1], nest.references()[0], {direction(outer), direction(inner)}, conditions);
    const bool is_constant =
        random.bound != 0 && random.length != 0 && !random.stored.may_wrap() && !random.loaded.may_wrap();
    if (is_constant && !random.has_dependence(0, 0, outer, inner)) {
        ++(depends ? tally.missed : tally.proved);
    }
    if (depends) {
        return;
    }
    for (const int n : {-1, 1, 3, 5}) {
        for (const int m : {-3, 0, 2, 4, 5, 9, 1 << 30, INT32_MIN}) {
            InputFolder folder(nest.context.function, n, m);
            const bool holds = conditions.build_guard(folder, no_offset).arg1.is_int(1);
            const bool is_dependent = random.has_dependence(n, m, outer, inner);
            tally.independent += holds ? 1 : 0;
            tally.rejected += !holds && is_dependent ? 1 : 0;
            if (holds && is_dependent) {
                FAIL(random.text() << "n = " << n << ", m = " << m << ", signs " << outer << " and " << inner);
            }
        }
    }
}

TEST_CASE("the dependence test agrees with brute force") {
    std::mt19937 dice(11);
    DependenceTally tally;
    for (int round = 0; round < 300; ++round) {
        const RandomNest random = make_random_nest(dice);
        std::string text = random.text();
        Module module = read_quads(text.replace(text.find("@main()"), 7, "@main() ssa"));
        const Options options;
        Program program(module, options);
        program.analyse();
        Context context(program, module.find_defined("main"));
        const Nest nest(context, {context.flow().loops()[LoopId(0)]});
        for (const int outer : {-1, 0, 1}) {
            for (const int inner : {-1, 0, 1}) {
                check_direction(random, nest, outer, inner, tally);
            }
        }
    }
    CHECK(tally.independent > 5000);
    CHECK(tally.rejected > 500);
    CHECK(tally.proved > 10 * tally.missed);
}

TEST_CASE("Fourier-Motzkin elimination knows that its variables are integers") {
    const Affine x = Affine::variable(TempId(0));
    const Affine y = Affine::variable(TempId(1));
    CHECK_FALSE(may_have_solution({{x * 2 + y * 4 - Affine{1}}, {}}));
    CHECK_FALSE(may_have_solution({{}, {x * 3 - Affine{1}, Affine{2} - x * 3}}));
    CHECK_FALSE(may_have_solution({{x - y}, {x - y - Affine{1}}}));
    CHECK(may_have_solution({{x * 2 - y * 3}, {x - Affine{1}, Affine{3} - x}}));
}

} // namespace
} // namespace quadc::opt::testing
