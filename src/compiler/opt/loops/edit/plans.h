// The driver for passes that plan for every loop first and only then edit, since an edit invalidates the analyses.
#pragma once

#include "opt/context.h"

namespace quadc::opt {

template <typename Plan>
Change plan_then_edit(Context& context, std::optional<Plan> (*plan_for)(Context&, const Loop&),
                      void (*carry_out)(Function&, const Plan&)) {
    std::vector<Plan> plans;
    for (const Loop& loop : context.flow().loops()) {
        if (std::optional<Plan> plan = plan_for(context, loop)) {
            plans.push_back(std::move(*plan));
        }
    }
    for (const Plan& plan : plans) {
        carry_out(context.function, plan);
    }
    return change_if(!plans.empty(), Change::Flow);
}

} // namespace quadc::opt
