// The system calls of MARS and SPIM. The numbers up to 17 mean the same in both, though the details differ.
#pragma once

#include "machines/mips/state.h"
#include "machines/terminal.h"

#include <optional>

namespace quadc::machines::mips {

enum class Service : Word {
    PrintInt = 1,
    PrintFloat = 2,
    PrintDouble = 3,
    PrintString = 4,
    ReadInt = 5,
    ReadFloat = 6,
    ReadDouble = 7,
    ReadString = 8,
    Sbrk = 9,
    Exit = 10,
    PrintChar = 11,
    ReadChar = 12,
    Open = 13,
    Read = 14,
    Write = 15,
    Close = 16,
    ExitWithStatus = 17,
    Time = 30,
    Sound = 31,
    Sleep = 32,
    SoundAndWait = 33,
    PrintHex = 34,
    PrintBinary = 35,
    PrintUnsigned = 36,
    SetSeed = 40,
    RandomInt = 41,
    RandomBelow = 42,
    RandomFloat = 43,
    RandomDouble = 44,
    FirstDialog = 50,
    LastDialog = 59,
};

constexpr Register float_result = 0;
constexpr Register float_argument = 12;

/// Performs the system call that $v0 names, and gives the exit status if it is an exit. Defined in services.cpp.
std::optional<int> perform_service(State& state, Terminal& terminal);

// Each of these has a file of its own.
void perform_spim_service(Service service, State& state, Terminal& terminal);
void perform_file_service(Service service, State& state, Terminal& terminal);

} // namespace quadc::machines::mips
