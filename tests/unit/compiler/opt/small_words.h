// Arithmetic on integers of a few bits, for tests that try every case. It shares no code with the compiler.
#pragma once

#include "opt/analysis/interval.h"

namespace quadc::opt::testing {

inline std::int64_t wrap_to_word(std::int64_t value, WordSize word) {
    return value << (64 - word.bits) >> (64 - word.bits);
}

/// An operation from Add to ShrLogical. The divisor must not be 0. A shift takes its count modulo the word's size.
inline std::int64_t apply_in_word(Op op, std::int64_t left, std::int64_t right, WordSize word) {
    const std::int64_t count = (right % word.bits + word.bits) % word.bits;
    switch (op) {
    case Op::Add: return wrap_to_word(left + right, word);
    case Op::Sub: return wrap_to_word(left - right, word);
    case Op::Mul: return wrap_to_word(left * right, word);
    case Op::Div: return wrap_to_word(left / right, word);
    case Op::FloorDiv: return wrap_to_word((left - (left % right + right) % right) / right, word);
    case Op::Rem: return left % right;
    case Op::Neg: return wrap_to_word(-left, word);
    case Op::MulHigh: return left * right >> word.bits;
    case Op::And: return left & right;
    case Op::Or: return left | right;
    case Op::Xor: return left ^ right;
    case Op::Shl: return wrap_to_word(left << count, word);
    case Op::Shr: return left >> count;
    default: return wrap_to_word((left & ((std::int64_t{1} << word.bits) - 1)) >> count, word);
    }
}

inline std::vector<Interval> every_interval(WordSize word) {
    std::vector<Interval> intervals;
    for (std::int64_t low = word.values().low; low <= word.values().high; ++low) {
        for (std::int64_t high = low; high <= word.values().high; ++high) {
            intervals.push_back({low, high});
        }
    }
    return intervals;
}

} // namespace quadc::opt::testing
