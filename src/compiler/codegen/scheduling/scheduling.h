// Instruction scheduling (Dragon book, chapter 10): orders the instructions of each basic block so that the processor
// waits less. The machine's description must have a pipeline.
#pragma once

#include "codegen/description.h"
#include "codegen/flow.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace quadc::codegen {

/// What the scheduler works on.
struct SchedulingJob {
    Function& function;
    const ir::Function& quads; ///< from which the function was selected; they say which objects an access may touch
    const Description& machine;
    bool verify = false; ///< check each new order, and throw InternalError if it is wrong
};

/// Runs after coalescing, and keeps the values that are live at once within the registers that are likely to be free.
void schedule_before_allocation(const SchedulingJob& job, const Flow& flow);

/// Runs on the final blocks, and so also places the spills, the moves and the code of the frame.
void schedule_after_allocation(const SchedulingJob& job);

/// Says what is wrong if the instructions, taken in that order, may not do what they do in their own order.
/// It shares no code with the dependence graph.
std::optional<std::string> find_schedule_flaw(const SchedulingJob& job, std::span<const Instruction> code,
                                              std::span<const std::uint32_t> order);

/// If the job asks for checks, throws InternalError where `find_schedule_flaw` finds a flaw.
void verify_schedule(const SchedulingJob& job, BlockId block, std::span<const Instruction> code,
                     std::span<const std::uint32_t> order);

} // namespace quadc::codegen
