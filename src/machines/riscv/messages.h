// What can be wrong with RISC-V code, as it is assembled, linked and run.
#pragma once

#include "machines/common/messages.h"

namespace quadc::machines::riscv::messages {

using namespace machines::messages;

inline constexpr Message data_past_limit{"the data is larger than the simulator's limit of {} MiB"};
inline constexpr Message too_much_code{"the program has more than {} instructions"};
inline constexpr Message bad_number{"this is not a number that fits in 64 bits"};
inline constexpr Message open_comment{"the comment has no closing '*/'"};
inline constexpr Message not_constant{"this must be a constant that is known at this line"};
inline constexpr Message needs_64_bits{"'{}' is an instruction of RV64, and the target is riscv32"};
inline constexpr Message needs_extension{"'{}' needs the extension {}, which this file's architecture does not have"};
inline constexpr Message other_width{"this code is for another machine; use --target {}"};
inline constexpr Message data_in_zeros{"the section {} can hold only zeros; put .data before this"};
inline constexpr Message no_preprocessing{"the built-in assembler has no GNU macros, conditions or included files"};
inline constexpr Message no_other_repetition{
    "the built-in assembler takes only a line '.rept NUMBER' in a file for the GNU tools, closed by a line '.endr'"};
inline constexpr Message open_repetition{"this .rept has no .endr"};
inline constexpr Message too_much_repetition{".rept expands to more than {} tokens"};
inline constexpr Message only_for_debuggers{"it may stand only in a section for a debugger"};
inline constexpr Message unsupported_address{"the only address that is supported here is {:#010x}{}"};
inline constexpr Message no_encodings{"the simulator runs only instructions that are written by name"};
inline constexpr Message no_threads{"the simulator has no thread-local storage"};
inline constexpr Message no_vectors{"the simulator has no vector extension"};
inline constexpr Message no_constructors{"nothing runs before or after 'main'"};

inline constexpr Message no_main{"there is no global label 'main'{}"};
inline constexpr Message main_is_local{"; add '.globl main'"};
inline constexpr Message circular_symbol{"'{}' is defined in terms of itself"};
inline constexpr Message not_code{"a jump to data, and not to an instruction that is written by name"};
inline constexpr Message offset_in_code{"an offset from a label of code is not supported here; use another label"};
inline constexpr Message unpaired_low{"%pcrel_lo takes the label of an instruction that has %pcrel_hi"};

inline constexpr Message return_from_start{"; as on RARS, this program must end with system call 10 or 93"};
inline constexpr Message lost_return_address{"; was ra saved and restored?"};
inline constexpr Message past_the_end{"the program has run past its last instruction"};
inline constexpr Message data_executed{"the program has run into data; encoded instructions are not supported"};
inline constexpr Message trap_executed{"the program has executed '{}'"};
inline constexpr Message stack_overflow{"the stack has grown past its {} MiB; does the program recurse without end?"};
inline constexpr Message bad_rounding{"the CSR frm holds {}, which is not a rounding mode"};
inline constexpr Message no_ties_away{"the rounding mode rmm is not supported, except in conversions to integers"};
inline constexpr Message read_only_csr{"the CSR {:#x} cannot be written"};
inline constexpr Message bad_bound{"system call 42 needs a positive bound in a1, and not {}"};

} // namespace quadc::machines::riscv::messages
