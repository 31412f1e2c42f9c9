// What can be wrong with MiniMachine code, as it is loaded and as it runs.
#pragma once

#include "support/diagnostics.h"

namespace quadc::machines::mm::messages {

inline constexpr Message unknown_opcode{"unknown opcode '{}'{}"};
inline constexpr Message bad_location{"the location must be from 0 to {}{}"};
inline constexpr Message ask_for_memory{"; a leading comment '* memory CODE DATA' gives larger memories"};
inline constexpr Message bad_register{"a register must be from 0 to 7"};
inline constexpr Message bad_displacement{"the displacement does not fit in 32 bits"};
inline constexpr Message needs_registers{"{} takes three registers, as in '{} 0,1,2'"};
inline constexpr Message bad_memory_size{"the memories may have 1 to {} instructions and 1 to {} data words"};

// The debugger shows a fault as the original does: by the words before the colon.
inline constexpr Message code_fault{"Instruction Memory Fault: location {} is outside 0 to {}"};
inline constexpr Message data_fault{"Data Memory Fault: address {} is outside 0 to {}"};
inline constexpr Message zero_divisor{"Division by 0"};
inline constexpr Message input_fault{"Input Fault: the input has no number to read"};

} // namespace quadc::machines::mm::messages
