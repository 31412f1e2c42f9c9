// The numbers of the system calls, which a program puts in a7.
#pragma once

#include <cstdint>

namespace quadc::machines::riscv {

enum class Service : std::uint64_t {
    // RARS
    PrintInt = 1,
    PrintFloat = 2,
    PrintDouble = 3,
    PrintString = 4,
    ReadInt = 5,
    ReadFloat = 6,
    ReadDouble = 7,
    ReadString = 8,
    Sbrk = 9,
    ExitWithZero = 10,
    PrintChar = 11,
    ReadChar = 12,
    Time = 30,
    Sleep = 32,
    PrintHex = 34,
    PrintBinary = 35,
    PrintUnsigned = 36,
    SetSeed = 40,
    RandomInt = 41,
    RandomBelow = 42,
    RandomFloat = 43,
    RandomDouble = 44,
    Close = 57,
    Open = 1024,
    // Both
    Read = 63,
    Write = 64,
    Exit = 93,
    // Linux
    ExitGroup = 94,
    ClockGettime = 113,
    Brk = 214,
    ClockGettime64 = 403,
};

} // namespace quadc::machines::riscv
