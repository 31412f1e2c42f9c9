// An assembled MIPS program.
#pragma once

#include "machines/machine.h"
#include "machines/mips/instruction.h"

#include <map>
#include <string>
#include <vector>

namespace quadc::machines::mips {

/// Bytes of initial data, repeated. Zeros need no record.
struct DataRun {
    Word address = 0;
    std::string bytes;
    Word repeats = 1;
};

struct Program {
    std::vector<Instruction> code{}; ///< ends with Op::End
    std::vector<DataRun> data{};     ///< a later run overwrites an earlier one
    Word heap_start = heap_base;
    std::map<std::string, Word, std::less<>> labels{}; ///< with their addresses; those inside macros are left out
    CodeMap map{};
};

} // namespace quadc::machines::mips
