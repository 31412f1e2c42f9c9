// The diagnostics of the targets.
#pragma once

#include "support/diagnostics.h"

namespace quadc::target::messages {

inline constexpr Message no_float{"the target {} has no 'float': {}"};
inline constexpr Message no_address_casts{"the target {} cannot cast between a pointer and 'int': {}"};

} // namespace quadc::target::messages
