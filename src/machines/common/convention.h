// Watches calls and returns for a broken calling convention: a function must give back the callee-saved registers as it
// found them. Such a fault often does no harm until some other program is compiled.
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

    /// Told of every indirect jump. Throws a Fault if this one returns from the latest call with a register changed.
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
