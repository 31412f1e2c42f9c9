// The gshare branch predictor. It keeps a table of two-bit saturating counters. A branch chooses its counter by the
// exclusive or of its own address and the global history, which is the directions of the latest branches. So one branch
// can have a different prediction for each path that leads to it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace quadc::machines::timing {

class BranchPredictor {
public:
    /// `branch` is the index of the branch instruction.
    bool predicts_taken(std::size_t branch) const { return counters_[counter_of(branch)] >= weakly_taken; }

    /// Learns the direction that the branch really took.
    void update(std::size_t branch, bool is_taken) {
        std::uint8_t& counter = counters_[counter_of(branch)];
        if (is_taken && counter < strongly_taken) {
            ++counter;
        } else if (!is_taken && counter > strongly_not_taken) {
            --counter;
        }
        history_ = (history_ << 1 | (is_taken ? 1 : 0)) % (1 << history_bits);
    }

private:
    static constexpr int index_bits = 12;
    static constexpr int history_bits = 8;
    static constexpr std::uint8_t strongly_not_taken = 0, weakly_taken = 2, strongly_taken = 3;

    /// The history changes the upper bits of the index, because nearby branches already differ in the lower bits.
    std::size_t counter_of(std::size_t branch) const {
        return (branch ^ history_ << (index_bits - history_bits)) % counters_.size();
    }

    std::array<std::uint8_t, 1 << index_bits> counters_{};
    std::size_t history_ = 0; ///< a bit for each branch, 1 if it was taken; the latest is the lowest
};

} // namespace quadc::machines::timing
