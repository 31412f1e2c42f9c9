// The driver for passes that plan for every loop first and only then edit, since an edit invalidates the analyses.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

/// Which of two nested loops is edited, if both could be.
enum class InNest : std::uint8_t { Both, Outer, Inner };

/// Only shallow loops are offered to `plan_for`.
template <typename Plan>
Change plan_then_edit(Context& context, InNest preferred, std::optional<Plan> (*plan_for)(Context&, const Loop&),
                      void (*carry_out)(Function&, const Loop&, const Plan&)) {
    const Flow& flow = context.flow();
    std::vector<std::pair<Loop, Plan>> plans;
    for (const Loop& loop : preferred == InNest::Inner ? flow.loops_inside_out() : flow.loops_outside_in()) {
        const bool is_taken = preferred != InNest::Both && !plans.empty() && plans.back().first.overlaps(loop);
        if (std::optional<Plan> plan = loop.is_shallow() && !is_taken ? plan_for(context, loop) : std::nullopt) {
            plans.emplace_back(loop, std::move(*plan));
        }
    }
    for (const auto& [loop, plan] : plans) {
        carry_out(context.function, loop, plan);
    }
    return change_if(!plans.empty(), Change::Flow);
}

} // namespace quadc::opt
