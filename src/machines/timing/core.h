// A timing model of a processor core, made of a pipeline, a branch predictor and caches. It executes nothing. A
// simulator passes it each executed instruction, and it counts the cycles that the core would have taken.
// docs/riscv.md gives the model's parameters and limits.
#pragma once

#include "machines/machine.h"
#include "machines/timing/branch_predictor.h"
#include "machines/timing/memory_hierarchy.h"
#include "machines/timing/pipeline.h"

#include <cstdint>
#include <vector>

namespace quadc::machines::timing {

struct TimedInstruction {
    Operation operation{};

    /// True for a conditional branch, unless it skips exactly one instruction. The core executes such a short forward
    /// branch as a condition on that instruction (predication), so it cannot be mispredicted.
    bool is_predicted = false;
};

class Core {
public:
    explicit Core(const std::vector<TimedInstruction>& code);

    /// The instruction at `index` has been executed, and the one at `next` follows it. `address` matters only if the
    /// instruction accesses memory.
    void record(std::size_t index, std::size_t next, std::uint64_t address);

    /// Adds the totals to the statistics, and each instruction's counts to Accounts::timing.
    void add_to(Accounts& accounts) const;

private:
    /// A stall is a cycle in which no instruction issues. So the four kinds of cycle add up to the whole run.
    struct Counts {
        std::uint64_t issue_cycles = 0;    ///< in which this instruction was the first to issue
        std::uint64_t pipeline_stalls = 0; ///< while it waited for an operand or for the divider
        std::uint64_t branch_stalls = 0;   ///< after it was mispredicted
        std::uint64_t cache_stalls = 0;    ///< after it missed in L1
        std::uint64_t l1_misses = 0;
        std::uint64_t l2_misses = 0;
        std::uint64_t mispredictions = 0;

        std::uint64_t stalls() const { return pipeline_stalls + branch_stalls + cache_stalls; }
        std::uint64_t cycles() const { return issue_cycles + stalls(); }
    };

    struct Entry {
        TimedInstruction instruction;
        Counts counts{};
    };

    void access_memory(std::uint64_t address, Counts& counts);
    void predict(std::size_t branch, bool is_taken, Counts& counts);

    std::vector<Entry> entries_;
    Pipeline pipeline_;
    BranchPredictor predictor_;
    MemoryHierarchy memory_;
};

} // namespace quadc::machines::timing
