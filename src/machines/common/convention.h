// Checks the calling convention: a function must restore the callee-saved registers before it returns. A compiler that
// breaks this rule often passes its tests, because the error matters only if a caller uses that register.
#pragma once

#include "machines/machine.h"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace quadc::machines {

/// `Value` is the type of a register: std::uint32_t or std::uint64_t.
template <typename Value>
class ConventionChecker {
public:
    ConventionChecker() = default;

    /// Takes the numbers of the callee-saved registers, and the names of all registers. Both must outlive the checker.
    ConventionChecker(std::span<const std::uint8_t> preserved, std::span<const std::string_view> names)
        : preserved_(preserved), names_(names) {}

    void call(std::size_t callee, std::size_t return_to, std::span<const Value> registers);

    /// Call this for every indirect jump. It throws a Fault if this one returns from the latest call with a register
    /// changed.
    void jump(std::size_t target, std::span<const Value> registers, const CodeMap& map);

private:
    struct Call {
        std::uint32_t callee;
        std::uint32_t return_to;
    };

    std::span<const std::uint8_t> preserved_;
    std::span<const std::string_view> names_;
    std::vector<Call> calls_;
    std::vector<Value> values_; ///< for each call in turn, those of the preserved registers
};

} // namespace quadc::machines
