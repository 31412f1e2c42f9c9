// What can be wrong with both MIPS and RISC-V code, as it is assembled and as it runs.
#pragma once

#include "support/diagnostics.h"

namespace quadc::machines::messages {

inline constexpr Message open_string{"the string has no closing quote"};
inline constexpr Message bad_character{"a character constant is one character or escape in single quotes"};

inline constexpr Message bad_eqv{".eqv takes a name and what it stands for"};
inline constexpr Message second_eqv{"'{}' already stands for something else"};
inline constexpr Message crowded_end_macro{"MARS needs .end_macro alone on its line"};
inline constexpr Message spoilt_substitution{
    "in this macro, MARS would replace the '{}' that is inside '{}'; rename it"};
inline constexpr Message bad_macro{".macro takes a name and parameters, as in '.macro print(%value)'"};
inline constexpr Message open_macro{"this macro has no .end_macro"};
inline constexpr Message nested_macro{"a macro cannot be defined inside another"};
inline constexpr Message stray_end_macro{".end_macro has no .macro before it"};
inline constexpr Message macro_arguments{"no macro '{}' takes this number of arguments"};
inline constexpr Message recursive_macro{"the macro '{}' expands to itself"};
inline constexpr Message unknown_parameter{"'{}' is not a parameter of a macro here"};
inline constexpr Message too_much_expansion{"macros and .eqv expand to more than {} tokens, or nest deeper than {}"};

inline constexpr Message unknown_instruction{"unknown instruction '{}'{}"};
inline constexpr Message unknown_directive{"unknown directive '{}'{}"};
inline constexpr Message unsupported{"'{}' is not supported: {}"};
inline constexpr Message no_kernel{"the simulator has no kernel mode"};
inline constexpr Message bad_operands{"wrong operands for '{}'; it takes {}"};
inline constexpr Message unknown_register{"unknown register '{}'{}"};
inline constexpr Message code_in_data{"an instruction in the data segment; put .text before it"};
inline constexpr Message value_without_directive{"a value needs a directive such as .word before it"};
inline constexpr Message directive_takes{"{} takes {}"};
inline constexpr Message duplicate_label{"the label '{}' is already defined"};
inline constexpr Message first_definition{"it was first defined here"};
inline constexpr Message unknown_label{"the label '{}' is not defined{}"};

inline constexpr Message bad_address{"address {:#010x} is outside the data segment and the stack"};
inline constexpr Message misaligned{"address {:#010x} is not a multiple of {}"};
inline constexpr Message read_only{"address {:#010x} is in read-only data"};
inline constexpr Message out_of_memory{"the program has used all of its 1 GiB of memory{}"};
inline constexpr Message endless_recursion{"; does it recurse without end?"};
inline constexpr Message bad_jump{"a jump to {:#010x}, where there is no instruction{}"};
inline constexpr Message unknown_service{"there is no system call {}"};
inline constexpr Message zero_divisor{"division by zero"};
inline constexpr Message unsupported_service{"system call {} is not supported: the simulator has no {}"};
inline constexpr Message bad_input{"system call {} needs a line with one number, but the line is {}"};
inline constexpr Message no_input{"system call {} needs a number, but the input has ended"};
inline constexpr Message bad_sbrk{"sbrk cannot give {} bytes"};
inline constexpr Message not_restored{"'{}' returns with {} changed from {:#x} to {:#x}; a function must restore it"};

} // namespace quadc::machines::messages
