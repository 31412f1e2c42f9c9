// What the shared stages must know of a machine: its registers, its calling convention and its sizes.
#pragma once

#include "codegen/machine.h"
#include "codegen/pipeline.h"
#include "ir/costs.h"

namespace quadc::codegen {

/// The integer registers, or the float registers.
struct RegisterFile {
    std::vector<Register> allocatable{}; ///< at least three, the most expendable first
    /// For level 0, which takes the lowest number first: as many as an instruction reads, none an argument or a result.
    std::vector<Register> temporaries{};
    std::vector<Register> arguments{};
    Register result{};
};

struct Description {
    RegisterFile integers{};
    RegisterFile floats{};

    /// What a function restores before it returns. A register for the return address belongs here...
    RegisterSet callee_saved = 0;
    /// ...and here: what the calling instruction itself overwrites.
    RegisterSet call_clobbers = 0;

    /// A register that always reads as 0, if there is one.
    Register zero{};

    /// Whether float arguments that find no float register go on to the integer ones. If so, a Move may cross files.
    bool floats_overflow_to_integers = false;

    /// Whether `main`, if nothing calls it, ends the program instead of returning.
    bool main_exits = false;

    /// Whether the target can print a TailCall.
    bool has_tail_calls = false;

    /// Sizes, in whatever addresses count. A word is a pointer, a saved register or a stack argument.
    int int_size = 4;
    int word_size = 4;
    int stack_alignment = 4;

    ir::Costs costs{};
    Pipeline pipeline{};

    /// On a machine with a pipeline, the instruction that adds its immediate to an address.
    const Opcode* add_to_address = nullptr;

    const RegisterFile& file_for(ir::Type type) const { return type == ir::Type::F32 ? floats : integers; }

    int size_of(ir::Type type) const {
        return type == ir::Type::I8 ? 1 : type == ir::Type::I32 || type == ir::Type::F32 ? int_size : word_size;
    }

    /// What a call to an unknown function may overwrite.
    RegisterSet caller_saved() const {
        return ((set_of(integers.allocatable) | set_of(floats.allocatable)) & ~callee_saved) | call_clobbers;
    }
};

/// The physical registers with those numbers.
inline std::vector<Register> registers(std::initializer_list<int> numbers, std::uint32_t first = 0) {
    std::vector<Register> result;
    for (const int number : numbers) {
        result.emplace_back(first + number);
    }
    return result;
}

} // namespace quadc::codegen
