// Where a program's data lies, and what it needs of the machine.
//
//     highest address    the stack, growing down; or nothing, if the program is one function that calls no other
//                        the frame of such a function, which stays in one place
//     address 1          the globals
//     address 0          left free wherever a pointer could be compared with null
#pragma once

#include "ir/module.h"

namespace quadc::target::mm {

struct MemoryMap {
    /// Throws InputError unless the module is a whole program.
    explicit MemoryMap(const ir::Module& module);

    IdVector<ir::GlobalId, std::int32_t> addresses;
    std::int64_t globals_end = 0;

    bool has_stack = false;
    bool calls_main = false;

    /// False if the program needs the instructions for characters.
    bool may_be_classic = true;

    /// Then its stack has no bound, so it asks for all the memory. The classic machine takes that for a comment.
    bool is_recursive = false;
};

/// Throws InputError if the largest MiniMachine has fewer words of data.
void demand_room_for_data(std::int64_t words);

/// The sizes of the classic machine's memories, and the most that a `* memory` comment may ask for.
constexpr std::int64_t classic_words = 1024;
constexpr std::int64_t most_code_words = 1 << 22;
constexpr std::int64_t most_data_words = 1 << 28;

} // namespace quadc::target::mm
