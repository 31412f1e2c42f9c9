// irsim's integers. The course's simulator is a Python program, so they never wrap, and division rounds down.
#pragma once

#include "ir/quad.h"

#include <memory>
#include <optional>
#include <string>

namespace quadc::courses::nju::irsim {

class Number {
public:
    /// A result that is larger stops the program, which would otherwise soon fill the memory.
    static constexpr std::size_t most_bits = 4096;

    Number(std::int64_t value = 0) : small_(value) {}

    /// From decimal digits, which may follow a sign.
    static Number parse(std::string_view text);

    /// The operation is Add, Sub, Mul or FloorDiv, and a divisor is not 0. Gives nothing past `most_bits`.
    static std::optional<Number> compute(ir::Op op, const Number& left, const Number& right);
    static bool holds(ir::Relation relation, const Number& left, const Number& right);

    /// The value, if it fits in 64 bits.
    std::optional<std::int64_t> small() const { return large_ ? std::nullopt : std::optional(small_); }
    std::string text() const;

private:
    struct Large;

    explicit Number(Large value);
    Large widened() const;

    std::int64_t small_ = 0;
    std::shared_ptr<const Large> large_; ///< null for nearly every number
};

} // namespace quadc::courses::nju::irsim
