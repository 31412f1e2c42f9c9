// An assembled MIPS program.
#pragma once

#include "machines/common/data.h"
#include "machines/machine.h"
#include "machines/mips/instruction.h"

#include <map>
#include <string>
#include <vector>

namespace quadc::machines::mips {

struct Program {
    std::vector<Instruction> code{}; ///< has an Op::End at `end`, and after it only Op::Stray
    std::size_t end = 0;
    MipsSystem system = MipsSystem::Either;
    DataImage data{};
    Word heap_start = heap_base;
    std::map<std::string, Word, std::less<>> labels{}; ///< with their addresses; those inside macros are left out
    CodeMap map{};
};

} // namespace quadc::machines::mips
