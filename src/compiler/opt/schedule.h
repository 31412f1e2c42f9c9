// The order of the passes at -O1 and -O2, and the constraints that this order must meet.
#pragma once

#include "opt/steps.h"

namespace quadc::opt {

const Step& schedule();

/// Passes are named as on the command line.
struct Constraint {
    enum Kind : std::uint8_t {
        Precedes,     ///< `first` has its first place in the schedule before `second` has its first
        IsFollowedBy, ///< `second` has a place after the last place of `first`
        NeverFollows, ///< every place of `first` is before every place of `second`
    };

    std::string_view first;
    Kind kind;
    std::string_view second;
    std::string_view reason;
};

std::span<const Constraint> ordering_constraints();

} // namespace quadc::opt
