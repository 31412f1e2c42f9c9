// What can be wrong with MIPS code, as it is assembled and as it runs.
#pragma once

#include "machines/common/messages.h"

namespace quadc::machines::mips::messages {

using namespace machines::messages;

inline constexpr Message bad_number{"this is not a number that fits in 32 bits"};
inline constexpr Message sign_after_e{"MARS takes a sign after 'e' for part of a number; put a space before the sign"};
inline constexpr Message joined_parameter{"MARS takes '%' only at the start of a macro's parameter"};
inline constexpr Message beyond_ascii{"SPIM hangs on a character outside ASCII, even in a comment"};
inline constexpr Message spim_character{"SPIM takes no escape in a character constant; write the character's number"};
inline constexpr Message spim_escape{
    "in SPIM's strings, \\0 to \\3 need two more octal digits, and \\X two hexadecimal ones"};
inline constexpr Message unclosed_string{"MARS finds no closing quote, and takes the line's last character for it"};

inline constexpr Message ignored_directive{"MARS ignores the directive '{}'{}"};
inline constexpr Message ignored_code{"MARS ignores an instruction in the data segment; put .text before it"};
inline constexpr Message lost_branch{
    "on MARS, 'b' does nothing if the first label of its target is spelt like an instruction"};
inline constexpr Message other_instruction{"{} has no instruction '{}'"};
inline constexpr Message second_label{"{} takes only one label on a line"};
inline constexpr Message stray_sign{"{} does not take '{}' here"};
inline constexpr Message lone_repetition{"MARS takes 'value:count' only as the one operand of a directive"};
inline constexpr Message reserved_label{"{} takes '{}' for an instruction here, and not for a label"};
inline constexpr Message reserved_register{"SPIM keeps $at for the assembler, unless '.set noat' comes before it"};
inline constexpr Message undefined_global{"'{}' is declared global, but the file does not define it"};
inline constexpr Message second_global{"'{}' is already global"};
inline constexpr Message no_main{"SPIM starts a program at the label 'main', and there is none"};
inline constexpr Message wide_value{"{} does not fit in {}; {} warns and goes on"};
inline constexpr Message no_next_register{"this instruction needs two registers in a row, and 31 is the last"};
inline constexpr Message wide_float{"this number is too large for a float"};
inline constexpr Message spim_number{"SPIM does not take this number in '{}'"};
inline constexpr Message constant_zero_divisor{"SPIM refuses a division by the constant 0"};
inline constexpr Message label_before_align{"SPIM moves a label before .align into the data segment; put it after"};

inline constexpr Message one_file{"the assembler reads a single file"};
inline constexpr Message only_common{"the simulator has only the instructions that MARS has too"};
inline constexpr Message data_in_code{"data in the text segment; put .data before it"};
inline constexpr Message data_outside{
    "this data is outside the data segment of {}, which is from {:#010x} to {:#010x}"};
inline constexpr Message too_much_data{"the data does not fit in the simulator's 1 GiB"};
inline constexpr Message label_of_data{"'{}' labels data, and cannot be jumped to"};
inline constexpr Message code_too_long{"the text segment of {} has room for only {} instructions"};
inline constexpr Message code_outside{"an instruction cannot be put at {:#010x} in the text segment of {}"};
inline constexpr Message code_out_of_order{"code at an address below earlier code is not supported"};

inline constexpr Message overflow{"arithmetic overflow"};
inline constexpr Message return_from_main{"; as on MARS, a program must end with system call 10 or 17"};
inline constexpr Message try_spim{"; if the program is written for SPIM, which calls 'main', add '--machine spim'"};
inline constexpr Message past_the_end{"the program runs past its last instruction, which SPIM does not allow"};
inline constexpr Message far_branch{"SPIM's branches reach only 8191 instructions, and {:#010x} is further away"};
inline constexpr Message full_stack{"the stack of {} cannot grow to address {:#010x}; it has {} KiB"};
inline constexpr Message break_executed{"a break instruction was executed"};
inline constexpr Message trap{"a trap instruction's condition holds"};
inline constexpr Message odd_register{"a double needs an even register, not $f{}"};
inline constexpr Message unordered{"SPIM raises an exception when c.lt or c.le compares a NaN"};
inline constexpr Message no_spim_service{"SPIM has no system call {}"};
inline constexpr Message input_ended{"system call {} needs input, and MARS stops when the input has ended"};
inline constexpr Message bad_argument{"system call {} cannot take the number {}"};

} // namespace quadc::machines::mips::messages
