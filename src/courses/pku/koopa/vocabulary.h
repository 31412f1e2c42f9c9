// What Koopa's reader and writer both know: its operators, and the library that the course links a program with.
#pragma once

#include "ir/library.h"

#include <array>
#include <string_view>

namespace quadc::courses::pku::koopa {

struct Operator {
    std::string_view name;
    ir::Op op;
    ir::Relation relation = ir::Relation::Equal; ///< of a comparison
};

inline constexpr std::array operators{
    Operator{"eq", ir::Op::Compare, ir::Relation::Equal},
    Operator{"ne", ir::Op::Compare, ir::Relation::NotEqual},
    Operator{"lt", ir::Op::Compare, ir::Relation::Less},
    Operator{"le", ir::Op::Compare, ir::Relation::LessOrEqual},
    Operator{"gt", ir::Op::Compare, ir::Relation::Greater},
    Operator{"ge", ir::Op::Compare, ir::Relation::GreaterOrEqual},
    Operator{"add", ir::Op::Add},
    Operator{"sub", ir::Op::Sub},
    Operator{"mul", ir::Op::Mul},
    Operator{"div", ir::Op::Div},
    Operator{"mod", ir::Op::Rem},
    Operator{"and", ir::Op::And},
    Operator{"or", ir::Op::Or},
    Operator{"xor", ir::Op::Xor},
    Operator{"shl", ir::Op::Shl},
    Operator{"shr", ir::Op::ShrLogical},
    Operator{"sar", ir::Op::Shr},
};

struct LibraryFunction {
    std::string_view name;
    std::string_view type;
    ir::Routine routine;
    bool is_from_c = false; ///< it is the C library's, so a program may define its own instead
};

/// The timers differ from quadc's routines, which take a line number. C's `putchar` gives the byte that it wrote.
inline constexpr std::array library_functions{
    LibraryFunction{"@getint", "(): i32", ir::Routine::GetInt},
    LibraryFunction{"@getch", "(): i32", ir::Routine::GetChar},
    LibraryFunction{"@getarray", "(*i32): i32", ir::Routine::GetArray},
    LibraryFunction{"@putint", "(i32)", ir::Routine::PutInt},
    LibraryFunction{"@putch", "(i32)", ir::Routine::PutChar},
    LibraryFunction{"@putarray", "(i32, *i32)", ir::Routine::PutArray},
    LibraryFunction{"@starttime", "()", ir::Routine::StartTime},
    LibraryFunction{"@stoptime", "()", ir::Routine::StopTime},
    LibraryFunction{"@getchar", "(): i32", ir::Routine::GetChar, true},
    LibraryFunction{"@putchar", "(i32): i32", ir::Routine::PutChar, true},
};

/// Null if the library has no function with that symbol.
constexpr const LibraryFunction* find_library_function(std::string_view symbol) {
    for (const LibraryFunction& function : library_functions) {
        if (function.name == symbol) {
            return &function;
        }
    }
    return nullptr;
}

constexpr bool is_timer(ir::Routine routine) {
    return routine == ir::Routine::StartTime || routine == ir::Routine::StopTime;
}

/// A program that defines one of these does not link, or silently loses its input and output.
constexpr std::string_view forbidden_symbols = "@after_main @_start @read @write";

/// The library or LLVM's code may call these, and would then reach a program's own definition.
constexpr std::string_view unsafe_symbols = "@abort @clock_gettime @memset @memcpy @memmove";

} // namespace quadc::courses::pku::koopa
