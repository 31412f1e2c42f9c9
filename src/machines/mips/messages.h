// What can be wrong with MIPS code, as it is assembled and as it runs.
#pragma once

#include "machines/common/messages.h"

namespace quadc::machines::mips::messages {

using namespace machines::messages;

inline constexpr Message bad_number{"this is not a number that fits in 32 bits"};

inline constexpr Message no_doubles{"the simulator has single precision only"};
inline constexpr Message one_file{"the assembler reads a single file"};
inline constexpr Message data_in_code{"data in the text segment; put .data before it"};

inline constexpr Message overflow{"arithmetic overflow"};
inline constexpr Message return_from_main{"; as on MARS, a program must end with system call 10 or 17"};
inline constexpr Message zero_divisor{"division by zero"};
inline constexpr Message break_executed{"a break instruction was executed"};
inline constexpr Message trap{"a trap instruction's condition holds"};

} // namespace quadc::machines::mips::messages
