// Passes each executed instruction to the parts of the core, and charges every cycle to one instruction.
#include "machines/timing/core.h"

#include <functional>
#include <numeric>

namespace quadc::machines::timing {
namespace {

/// The cycles in which nothing issues after a mispredicted branch, while the right instructions are fetched.
constexpr std::uint64_t misprediction_penalty = 5;

} // namespace

Core::Core(const std::vector<TimedInstruction>& code) {
    entries_.reserve(code.size());
    for (const TimedInstruction& instruction : code) {
        entries_.push_back({instruction});
    }
}

void Core::record(std::size_t index, std::size_t next, std::uint64_t address) {
    auto& [instruction, counts] = entries_[index];
    if (const std::uint64_t cycles = pipeline_.issue(instruction.operation); cycles > 0) {
        counts.issue_cycles += 1;
        counts.pipeline_stalls += cycles - 1;
    }
    if (instruction.operation.unit == Unit::Memory) {
        access_memory(address, counts);
    }
    const bool is_taken = next != index + 1;
    if (instruction.is_predicted) {
        predict(index, is_taken, counts);
    }
    if (is_taken) {
        pipeline_.redirect(0);
    }
}

/// The caches are blocking: a miss stops the whole core, so the pipeline's own count of cycles does not advance.
void Core::access_memory(std::uint64_t address, Counts& counts) {
    using Level = MemoryHierarchy::Level;
    if (const Level level = memory_.access(address); level != Level::L1) {
        counts.l1_misses += 1;
        counts.l2_misses += level != Level::L2 ? 1 : 0;
        counts.cache_stalls += MemoryHierarchy::miss_penalty(level);
    }
}

void Core::predict(std::size_t branch, bool is_taken, Counts& counts) {
    if (predictor_.predicts_taken(branch) != is_taken) {
        counts.mispredictions += 1;
        counts.branch_stalls += misprediction_penalty;
        pipeline_.redirect(misprediction_penalty);
    }
    predictor_.update(branch, is_taken);
}

void Core::add_to(Accounts& accounts) const {
    enum class Shown : std::uint8_t { InProfileToo, AsTotalOnly };
    const auto add = [&](const char* name, auto count_of, Shown shown) {
        Measure measure{name};
        for (const Entry& entry : entries_) {
            measure.by_instruction.push_back(static_cast<Cost>(std::invoke(count_of, entry.counts)));
        }
        accounts.statistics.push_back(
            {name, std::reduce(measure.by_instruction.begin(), measure.by_instruction.end())});
        if (shown == Shown::InProfileToo) {
            accounts.timing.push_back(std::move(measure));
        }
    };
    add("cycles", &Counts::cycles, Shown::InProfileToo);
    add("stalls", &Counts::stalls, Shown::InProfileToo);
    add("pipeline stalls", &Counts::pipeline_stalls, Shown::AsTotalOnly);
    add("branch stalls", &Counts::branch_stalls, Shown::AsTotalOnly);
    add("cache stalls", &Counts::cache_stalls, Shown::AsTotalOnly);
    add("L1 misses", &Counts::l1_misses, Shown::InProfileToo);
    add("L2 misses", &Counts::l2_misses, Shown::InProfileToo);
    add("mispredictions", &Counts::mispredictions, Shown::InProfileToo);
}

} // namespace quadc::machines::timing
