// What it costs to multiply by a constant, once multiplication.cpp has chosen the way.
#pragma once

#include "ir/costs.h"

namespace quadc::opt {

int product_cost(std::int32_t factor, const ir::Costs& costs);

} // namespace quadc::opt
