// The MiniMachine's registers, and the code for each operation. A line is an instruction, a tab and its remark; the
// remarks are those of Louden's compiler where it has one.
//
// Beyond the shared escapes there are %a, the data address `immediate` with a base that makes it absolute; %j, the jump
// that tests for the instruction's relation; %s, the stack pointer; %r, the register for the return address; and %n,
// the location of the next instruction.
#pragma once

#include "codegen/machine.h"

namespace quadc::target::mm {

using codegen::Instruction;
using codegen::Kind;
using codegen::Opcode;
using codegen::Register;

constexpr Register return_address(4);
constexpr Register global_pointer(5); ///< holds 0, at level 0 only
constexpr Register stack_pointer(6);
constexpr Register program_counter(7);

namespace op {

inline constexpr Opcode constant{"LDC %d,%i(0)\tload const", Kind::Constant};
inline constexpr Opcode fixed_address{"LDC %d,%i(0)\tload address", Kind::Constant};
inline constexpr Opcode stack_address{"LDA %d,%i(%s)\tload address", Kind::Constant};

inline constexpr Opcode add{"ADD %d,%1,%2\top +"};
inline constexpr Opcode add_constant{"LDA %d,%i(%1)\top + const"};
inline constexpr Opcode subtract{"SUB %d,%1,%2\top -"};
inline constexpr Opcode multiply{"MUL %d,%1,%2\top *"};
inline constexpr Opcode divide{"DIV %d,%1,%2\top /", Kind::Read};
inline constexpr Opcode divide_safely{divide.pattern}; ///< by what is known not to be 0

inline constexpr Opcode make_positive{"LDA %d,0(%1)\tcopy remainder\n"
                                      "JGE %d,1(7)\tbr if not negative\n"
                                      "LDA %d,%i(%d)\tadd modulus",
                                      Kind::Pure, 3};

inline constexpr Opcode load{"LD %d,%i(%1)\tload element", Kind::Read};
inline constexpr Opcode load_fixed{"LD %d,%a\tload id value", Kind::Read};
inline constexpr Opcode load_stacked{"LD %d,%i(%s)\tload id value", Kind::Read};
inline constexpr Opcode store{"ST %2,%i(%1)\tassign: store element", Kind::Effect};
inline constexpr Opcode store_fixed{"ST %2,%a\tassign: store value", Kind::Effect};
inline constexpr Opcode store_stacked{"ST %2,%i(%s)\tassign: store value", Kind::Effect};

inline constexpr Opcode read{"IN %d,0,0\tread integer value", Kind::Effect};
inline constexpr Opcode write{"OUT %1,0,0\twrite ac", Kind::Effect};
inline constexpr Opcode read_character{"INC %d,0,0\tread character", Kind::Effect};
inline constexpr Opcode write_character{"OUTC %1,0,0\twrite character", Kind::Effect};

// The machine compares only with 0, and the difference of two numbers can overflow. These give a number that stands in
// for the difference.

inline constexpr Opcode difference{"SUB %d,%1,%2\top =="};

/// Negative exactly when %1 < %2. Numbers of the same sign can be subtracted; otherwise the first one's sign decides.
inline constexpr Opcode order_by_signs{"JLT %1,2(7)\top <: br if left is negative\n"
                                       "JGE %2,4(7)\tbr if signs agree\n"
                                       "LDA 7,1(7)\tsigns differ\n"
                                       "JLT %2,2(7)\tbr if signs agree\n"
                                       "LDA %d,0(%1)\tsigns differ: left decides\n"
                                       "LDA 7,1(7)\tunconditional jmp\n"
                                       "SUB %d,%1,%2\top <",
                                       Kind::Pure, 7};

/// Positive exactly when %1 >= %2. For a positive %2 the quotient is such a number, and takes two steps to find.
inline constexpr Opcode order_by_quotient{"JGT %2,5(7)\top <: br if right is positive\n"
                                          "JGE %1,2(7)\tbr if left cannot be less\n"
                                          "SUB %d,%1,%2\tneither is positive\n"
                                          "JLT %d,3(7)\tbr if left is less\n"
                                          "LDC %d,1(0)\tleft is not less\n"
                                          "LDA 7,1(7)\tunconditional jmp\n"
                                          "DIV %d,%1,%2\tpositive unless left is less",
                                          Kind::Pure, 7};

inline constexpr Opcode truth{"%j %1,2(7)\tbr if true\n"
                              "LDC %d,0(0)\tfalse case\n"
                              "LDA 7,1(7)\tunconditional jmp\n"
                              "LDC %d,1(0)\ttrue case",
                              Kind::Pure, 4};

inline constexpr Opcode choose{"JNE %1,2(7)\tbr if true\n"
                               "LDA %d,0(%3)\tfalse case\n"
                               "LDA 7,1(7)\tunconditional jmp\n"
                               "LDA %d,0(%2)\ttrue case",
                               Kind::Pure, 4};

/// Negative exactly when the index %1 is at least 0 and less than the table's size, which is minus the immediate.
inline constexpr Opcode check_bounds{"JGE %1,2(7)\tbr if index is not negative\n"
                                     "LDC %d,0(0)\tindex is below the table\n"
                                     "LDA 7,1(7)\tunconditional jmp\n"
                                     "LDA %d,%i(%1)\tsubtract size of table",
                                     Kind::Pure, 4};

inline constexpr Opcode jump_to_entry{"LDA 7,%n(%1)\tjmp into table", Kind::TableJump};

} // namespace op
} // namespace quadc::target::mm
