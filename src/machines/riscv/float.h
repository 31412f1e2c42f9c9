// The F and D extensions, exact to the bit. The arithmetic is the host's, which follows IEEE 754 too.
#pragma once

#include "machines/riscv/state.h"

#include <array>
#include <bit>

namespace quadc::machines::riscv {

/// A register holds a single-precision value as the lower half of a NaN. This is called NaN-boxing.
constexpr std::uint64_t single_box = 0xffffffff00000000;

constexpr std::uint64_t boxed(float value) {
    return single_box | std::bit_cast<std::uint32_t>(value);
}

constexpr std::uint64_t boxed(double value) {
    return std::bit_cast<std::uint64_t>(value);
}

/// The floating-point operations, apart from loads and stores, stand together in instructions.def.
constexpr std::size_t first_float_operation = static_cast<std::size_t>(Op::Fadd);
constexpr std::size_t float_operation_count = static_cast<std::size_t>(Op::Data) - first_float_operation;

constexpr bool is_float_operation(Op op) {
    return op >= Op::Fadd && op < Op::Data;
}

/// A function for each of those operations, in their order, that executes it. A FlagCollector must be alive.
using FloatOperation = void (*)(const Instruction& instruction, State& state, Width width);
extern const std::array<FloatOperation, float_operation_count> float_operations;

/// Asking the host for its exception flags is slow. They accumulate, so this asks once, for all the instructions that
/// were executed while this object existed.
class FlagCollector {
public:
    explicit FlagCollector(State& state);
    ~FlagCollector();
    FlagCollector(const FlagCollector&) = delete;
    FlagCollector& operator=(const FlagCollector&) = delete;

private:
    State& state_;
};

} // namespace quadc::machines::riscv
