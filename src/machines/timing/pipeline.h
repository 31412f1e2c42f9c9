// The issue stage of an in-order, dual-issue pipeline. To *issue* an instruction is to start executing it. Instructions
// issue in the order of the program, at most two in a cycle, and each waits until no hazard remains:
//
//   a data hazard         an operand is the result of an earlier instruction that has not finished
//   a structural hazard   the functional unit that the instruction needs is in use
//
// A scoreboard holds the cycle in which each register's value will be ready. Results are forwarded, so the result of
// an instruction with a latency of 1 can be used in the next cycle.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace quadc::machines::timing {

/// There are two arithmetic-logic units (ALUs), and one of each other functional unit.
enum class Unit : std::uint8_t { Alu, Memory, Multiplier, Float, Branch };

/// The integer registers are numbered from 0 to 31, and the float registers from 32 to 63.
using RegisterNumber = std::uint8_t;
constexpr RegisterNumber no_register = 0;
constexpr RegisterNumber first_float_register = 32;

/// What the pipeline needs to know about an instruction.
struct Operation {
    Unit unit = Unit::Alu;
    std::uint8_t latency = 1; ///< the cycles from its issue until its result can be used
    bool divides = false;     ///< the divider is not pipelined: it finishes one division before it starts the next
    RegisterNumber result = no_register;
    std::array<RegisterNumber, 3> operands{};
};

class Pipeline {
public:
    /// Returns the cycles that this operation adds to the run. That is 0 if it issues together with the operation
    /// before it, 1 if it issues in the next cycle, and more if the pipeline stalls.
    std::uint64_t issue(const Operation& operation) {
        const std::uint64_t cycle = std::max(first_free_cycle(operation), cycle_of_operands(operation));
        const std::uint64_t added = cycle - cycle_;
        has_free_slot_ = added > 0;
        cycle_ = cycle;
        last_unit_ = operation.unit;
        if (operation.divides) {
            divider_free_ = cycle + operation.latency;
        }
        ready_[operation.result] = cycle + operation.latency;
        ready_[no_register] = 0;
        return added;
    }

    /// Fetching continues at another address. Nothing more issues in this cycle, or in the `lost_cycles` after it.
    void redirect(std::uint64_t lost_cycles) {
        cycle_ += lost_cycles;
        has_free_slot_ = false;
    }

private:
    std::uint64_t first_free_cycle(const Operation& operation) const {
        const bool can_pair = has_free_slot_ && (operation.unit == Unit::Alu || operation.unit != last_unit_);
        return std::max(can_pair ? cycle_ : cycle_ + 1, operation.divides ? divider_free_ : 0);
    }

    std::uint64_t cycle_of_operands(const Operation& operation) const {
        const auto [first, second, third] = operation.operands;
        return std::max({ready_[first], ready_[second], ready_[third]});
    }

    std::uint64_t cycle_ = 0;    ///< the latest cycle that has been counted; the first operation issues in cycle 1
    bool has_free_slot_ = false; ///< whether a second operation may still issue in that cycle
    Unit last_unit_ = Unit::Alu;
    std::uint64_t divider_free_ = 0;
    std::array<std::uint64_t, 64> ready_{}; ///< the scoreboard
};

} // namespace quadc::machines::timing
