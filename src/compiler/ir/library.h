// The routines that compiled programs may call without defining them, each listed once.
// A target provides a few itself; runtime/ defines the rest above those. All of them do input or output, and none
// touches the program's memory except through its pointer argument.
#pragma once

#include "ir/quad.h"

#include <optional>

namespace quadc::ir {

enum class Routine : std::uint8_t {
    GetInt,
    GetIntLine, ///< BUAA's getint, which also drops the rest of the line
    GetChar,    ///< -1 at the end of input
    GetFloat,
    GetArray,
    GetFloatArray,
    PutInt,
    PutChar,
    PutString, ///< an array of I8, up to its first zero
    PutFloat,  ///< as C's %a
    PutFixed,  ///< as C's %f, with the given number of digits after the point
    PutArray,
    PutFloatArray,
    StartTime, ///< takes the source line
    StopTime,
    Read,    ///< MiniC's: the next integer
    Write,   ///< MiniC's: a number and a newline
    GetLine, ///< BUAA's get_string: takes a whole line, and stores what fits of it, a newline and a zero
};

enum class MemoryUse : std::uint8_t { None, Reads, Writes };

struct RoutineInfo {
    Routine routine;
    std::string_view name;
    Type result;
    std::array<Type, 2> parameters{}; ///< Void where there is none
    MemoryUse memory = MemoryUse::None;
};

inline constexpr std::array routine_table{
    RoutineInfo{Routine::GetInt, "getint", Type::I32},
    RoutineInfo{Routine::GetIntLine, "getint_line", Type::I32},
    RoutineInfo{Routine::GetChar, "getch", Type::I32},
    RoutineInfo{Routine::GetFloat, "getfloat", Type::F32},
    RoutineInfo{Routine::GetArray, "getarray", Type::I32, {Type::Ptr}, MemoryUse::Writes},
    RoutineInfo{Routine::GetFloatArray, "getfarray", Type::I32, {Type::Ptr}, MemoryUse::Writes},
    RoutineInfo{Routine::PutInt, "putint", Type::Void, {Type::I32}},
    RoutineInfo{Routine::PutChar, "putch", Type::Void, {Type::I32}},
    RoutineInfo{Routine::PutString, "putstr", Type::Void, {Type::Ptr}, MemoryUse::Reads},
    RoutineInfo{Routine::PutFloat, "putfloat", Type::Void, {Type::F32}},
    RoutineInfo{Routine::PutFixed, "put_fixed", Type::Void, {Type::F32, Type::I32}},
    RoutineInfo{Routine::PutArray, "putarray", Type::Void, {Type::I32, Type::Ptr}, MemoryUse::Reads},
    RoutineInfo{Routine::PutFloatArray, "putfarray", Type::Void, {Type::I32, Type::Ptr}, MemoryUse::Reads},
    RoutineInfo{Routine::StartTime, "_sysy_starttime", Type::Void, {Type::I32}},
    RoutineInfo{Routine::StopTime, "_sysy_stoptime", Type::Void, {Type::I32}},
    RoutineInfo{Routine::Read, "minic_read", Type::I32},
    RoutineInfo{Routine::Write, "minic_write", Type::Void, {Type::I32}},
    RoutineInfo{Routine::GetLine, "getstr_line", Type::Void, {Type::Ptr, Type::I32}, MemoryUse::Writes},
};

constexpr const RoutineInfo& info(Routine routine) {
    return routine_table[static_cast<std::size_t>(routine)];
}

constexpr std::optional<Routine> find_routine(std::string_view name) {
    for (const RoutineInfo& row : routine_table) {
        if (row.name == name) {
            return row.routine;
        }
    }
    return std::nullopt;
}

} // namespace quadc::ir
