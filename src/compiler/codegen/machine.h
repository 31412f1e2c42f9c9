// Machine code before it is printed: basic blocks of instructions over registers that are first virtual, then physical.
// The shared stages know an instruction only by its kind and its operands. Only the target knows what it computes.
#pragma once

#include "ir/module.h"

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace quadc::codegen {

using ir::BlockId;
using ir::entry_block;
using Register = Id<struct RegisterTag>;
using SlotId = Id<struct SlotTag>;
using FixedId = Id<struct FixedTag>;

/// Registers 0 to 31 are a machine's integer registers, 32 to 63 its float registers, and the rest are virtual.
constexpr std::uint32_t first_float_register = 32;
constexpr std::uint32_t physical_count = 64;

constexpr bool is_physical(Register reg) {
    return reg.index() < physical_count;
}

constexpr bool is_virtual(Register reg) {
    return reg && !is_physical(reg);
}

/// Of a physical register.
constexpr bool is_float(Register reg) {
    return reg.index() >= first_float_register;
}

/// A set of physical registers, one bit for each.
using RegisterSet = std::uint64_t;

/// Empty for a register that is not physical.
constexpr RegisterSet set_of(Register reg) {
    return is_physical(reg) ? RegisterSet{1} << reg.index() : 0;
}

constexpr RegisterSet set_of(std::span<const Register> registers) {
    RegisterSet set = 0;
    for (const Register reg : registers) {
        set |= set_of(reg);
    }
    return set;
}

constexpr bool contains(RegisterSet set, Register reg) {
    return (set & set_of(reg)) != 0;
}

template <typename Visitor>
void for_each_register(RegisterSet set, Visitor&& visit) {
    for (; set != 0; set &= set - 1) {
        visit(Register(std::countr_zero(set)));
    }
}

enum class Kind : std::uint8_t {
    // A target's own instructions, which have an Opcode.
    Constant, ///< has no sources, and gives the same value wherever it runs
    Pure,     ///< depends on its sources alone, and may run where the program would not have run it
    Read,     ///< reads memory or may trap, but can go if its result is unused
    Effect,   ///< must run, and in order: a store or a system call

    // Instructions that the shared stages make, and that every target prints.
    Nothing,
    Move,   ///< result = sources[0]
    Reload, ///< result = slot
    Spill,  ///< slot = sources[0]
    Enter,  ///< makes room for the frame
    Leave,  ///< gives the room back
    Call,   ///< calls `symbol`

    // Terminators.
    Jump,
    Branch,    ///< to the block's first target if `relation` holds between the sources, else to its second
    TableJump, ///< to one entry of the block's table; it has an Opcode, and `immediate` is the block's number
    Return,    ///< sources[0] is the register that carries the result, if any
    TailCall,  ///< jumps to `symbol`, which returns in this function's place
};

/// What an instruction does, as far as its timing goes. A machine's Pipeline has a row for each.
enum class Work : std::uint8_t { Simple, Load, Store, Multiply, Divide, Float, FloatMove, FloatDivide, Branch };

constexpr std::size_t work_count = 9;

/// A row of a target's table of instructions. Rows are told apart by their addresses. A pattern of several machine
/// instructions must read all its sources before it writes its result, since they may share a register.
struct Opcode {
    std::string_view pattern; ///< its assembly, with the escapes that printer.h lists
    Kind kind = Kind::Pure;
    int length = 1; ///< the most machine instructions that it assembles to
    Work work = Work::Simple;
};

/// The quadruple that an instruction comes from.
struct Origin {
    BlockId block{};
    std::uint32_t index = 0;

    bool operator==(const Origin&) const = default;
};

struct Instruction {
    Kind kind = Kind::Nothing;
    ir::Type type = ir::Type::Void; ///< what a load, store, Reload or Spill carries; Void is the whole register
    ir::Relation relation = ir::Relation::Equal;
    bool keeps_result : 1 = false; ///< may leave its result as it was, and so reads it too: a conditional move
    bool is_inserted : 1 = false;  ///< made by the register allocator
    bool may_time : 1 = false;     ///< a Call that may start or stop a timer, so no work may move across it
    FixedId fixed{};
    const Opcode* opcode = nullptr;
    Register result{};
    std::array<Register, 3> sources{};
    std::int32_t immediate = 0; ///< with a slot or a symbol, an offset from it
    SlotId slot{};
    ir::Operand symbol{}; ///< a global or a function
    Origin origin{};
};

/// Whether two instructions would give the same value from the same state.
inline bool same_computation(const Instruction& a, const Instruction& b) {
    return a.kind == b.kind && a.opcode == b.opcode && a.sources == b.sources && a.immediate == b.immediate &&
           a.slot == b.slot && a.symbol == b.symbol && a.relation == b.relation;
}

/// Calls `visit` on each register that an instruction names and reads.
template <typename Visitor>
void for_each_read(const Instruction& instruction, Visitor&& visit) {
    for (const Register source : instruction.sources) {
        if (source) {
            visit(source);
        }
    }
    if (instruction.keeps_result) {
        visit(instruction.result);
    }
}

/// The physical registers that a call or a system call touches without naming them.
struct FixedRegisters {
    RegisterSet reads = 0;
    RegisterSet clobbers = 0;
};

/// A piece of the frame. Sizes and offsets count whatever the machine's addresses count.
struct Slot {
    enum class Role : std::uint8_t {
        Object,   ///< one of the quadruples' locals
        Spill,    ///< the home of a register's value
        Incoming, ///< an argument, at `offset` from the caller's stack pointer
        Outgoing, ///< an argument, at `offset` from the stack pointer
    };

    Role role = Role::Spill;
    std::int64_t size = 0;
    std::int64_t offset = 0;
    Register owner{}; ///< at level 0, the virtual register whose value it holds
};

/// Ends with its one terminator. Before allocation, no physical register is live from one block to another.
struct Block {
    std::vector<Instruction> code{};
    std::array<BlockId, 2> targets{};
    float frequency = 1; ///< how often it is thought to run for each call of the function

    /// In place of `targets`, if the block ends with a TableJump: at least three entries, which may repeat.
    std::vector<BlockId> table{};

    std::span<BlockId> successors() { return {table.empty() ? targets.data() : table.data(), successor_count()}; }
    std::span<const BlockId> successors() const {
        return {table.empty() ? targets.data() : table.data(), successor_count()};
    }
    std::size_t successor_count() const { return targets[1] ? 2 : targets[0] ? 1 : table.size(); }
};

struct RegisterInfo {
    ir::Type type = ir::Type::Void;
    bool is_variable = false; ///< stands for a variable of the source
};

struct Function {
    ir::FunctionId id{};
    bool returns = true;               ///< false for a `main` that ends the program, which need preserve nothing
    IdVector<BlockId, Block> blocks{}; ///< the first ones have the numbers of the quadruples' blocks
    std::vector<BlockId> order{};      ///< the blocks that are in use, entry first, as they are laid out
    IdVector<Register, RegisterInfo> registers{physical_count};
    IdVector<SlotId, Slot> slots{}; ///< the first ones have the numbers of the quadruples' locals
    IdVector<FixedId, FixedRegisters> fixed{};
    std::int64_t outgoing_size = 0; ///< the room for the stack arguments of its calls

    FixedRegisters fixed_of(const Instruction& instruction) const {
        return instruction.fixed ? fixed[instruction.fixed] : FixedRegisters{};
    }

    /// Whether running the instruction again, anywhere, is a way to get its result back.
    bool can_repeat(const Instruction& instruction) const {
        return instruction.kind == Kind::Constant ||
               (instruction.kind == Kind::Reload && slots[instruction.slot].role == Slot::Role::Incoming);
    }
};

} // namespace quadc::codegen
