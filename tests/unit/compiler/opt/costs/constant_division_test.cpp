// The sequences for division by a constant, run on every dividend and divisor of a small word.
#include "catch.h"
#include "compiler/opt/small_words.h"
#include "opt/costs/constant_division.h"

namespace quadc::opt::testing {
namespace {

/// Straight-line code with one argument.
struct SmallSequence {
    WordSize word;
    Function function{};
    TempId argument = function.add_temp(Type::I32);
    std::vector<Quad> quads{};

    std::int64_t value_of(Operand result, std::int64_t input) const {
        std::array<std::int64_t, 8> values{input};
        const auto read = [&](Operand value) {
            return value.is_temp() ? values[value.temp().index()] : wrap_to_word(value.int_value(), word);
        };
        for (const Quad& quad : quads) {
            values.at(quad.defined().index()) = apply_in_word(quad.op, read(quad.arg1), read(quad.arg2), word);
        }
        return read(result);
    }
};

std::vector<std::int32_t> every_magic_divisor(WordSize word) {
    std::vector<std::int32_t> divisors;
    for (std::int32_t divisor = 3; divisor <= word.values().high; ++divisor) {
        if (exact_log2(divisor) < 0) {
            divisors.push_back(divisor);
        }
    }
    return divisors;
}

int count_wrong_quotients(std::int32_t divisor, Interval range, MagicNumber magic, WordSize word) {
    SmallSequence sequence{word};
    Builder builder(sequence.function, no_offset);
    const Operand quotient = build_quotient(builder, sequence.argument, range, magic, word);
    sequence.quads = builder.take();
    int count = 0;
    for (std::int64_t dividend = range.low; dividend <= range.high; ++dividend) {
        count += sequence.value_of(quotient, dividend) == dividend / divisor ? 0 : 1;
    }
    return count;
}

TEST_CASE("magic numbers divide every 10-bit dividend by every divisor") {
    constexpr WordSize word{10};
    for (const std::int32_t divisor : every_magic_divisor(word)) {
        INFO(divisor);
        CHECK(count_wrong_quotients(divisor, word.values(), long_magic_number(divisor, word.values(), word), word) ==
              0);
    }
}

TEST_CASE("magic numbers divide every interval of 6-bit dividends by every divisor") {
    constexpr WordSize word{6};
    int short_products = 0;
    for (const std::int32_t divisor : every_magic_divisor(word)) {
        int wrong = 0;
        for (const Interval range : every_interval(word)) {
            wrong += count_wrong_quotients(divisor, range, long_magic_number(divisor, range, word), word);
            if (const auto magic = short_magic_number(divisor, range, word)) {
                wrong += count_wrong_quotients(divisor, range, *magic, word);
                ++short_products;
            }
        }
        INFO(divisor);
        CHECK(wrong == 0);
    }
    CHECK(short_products > 0);
}

TEST_CASE("the test for multiples is right for every 10-bit value and divisor") {
    constexpr WordSize word{10};
    for (const std::int32_t divisor : every_magic_divisor(word)) {
        SmallSequence sequence{word};
        Builder builder(sequence.function, no_offset);
        const MultipleTest test = build_multiple_test(builder, sequence.argument, divisor, word);
        sequence.quads = builder.take();
        int wrong = 0;
        for (std::int64_t value = word.values().low; value <= word.values().high; ++value) {
            const bool passes = static_cast<std::uint64_t>(sequence.value_of(test.rank, value)) < test.count.bits();
            wrong += passes == (value % divisor == 0) ? 0 : 1;
        }
        INFO(divisor);
        CHECK(wrong == 0);
    }
}

} // namespace
} // namespace quadc::opt::testing
