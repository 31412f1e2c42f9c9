// The choices that would replace the branches of a region: for each value that the paths deliver, a tree of choices by
// the region's tests. Planning changes no code.
#pragma once

#include "opt/control/branch_region.h"

#include <vector>

namespace quadc::opt {

/// What the paths from some block deliver: one operand, or else the result of a choice that is still to be built.
struct Outcome {
    Operand operand{};
    std::size_t choice = 0;

    bool is_chosen() const { return operand.is_none(); }
    bool is_constant() const { return !is_chosen() && !operand.is_temp(); }
    bool operator==(const Outcome&) const = default;
};

/// A choice between two outcomes by the test that ends a block.
struct Choice {
    BlockId block;
    Outcome if_true;
    Outcome if_false;
    Type type;
    int step = 0; ///< 1 or -1 if the result is to be the second outcome plus this times the test's 0 or 1
};

struct ChoicePlan {
    std::vector<Choice> choices; ///< each after those whose results it needs
    std::vector<Outcome> phis;   ///< for each phi of the join
    std::vector<Outcome> stored; ///< for each of the region's stores
};

ChoicePlan plan_choices(Context& context, const BranchRegion& region);

} // namespace quadc::opt
