// Distances are measured in the bytes that the real assembler would use, with its compressed instructions.
#include "machines/riscv/relaxation.h"

#include <vector>

namespace quadc::machines::riscv {
namespace {

constexpr int branch_bits = 13;
constexpr int jump_bits = 21;

/// Lengthening one branch may put another out of reach. Real code settles in a few rounds.
constexpr int most_rounds = 32;

/// Most compressed instructions have only three bits for a register, so they can name only x8 to x15.
constexpr bool is_popular(Register number) {
    return number >= reg::s0 && number <= reg::a5;
}

bool is_compressible_access(const Instruction& access, Register data, int size) {
    const int offsets = access.rs1 == reg::sp ? 64 : is_popular(access.rs1) && is_popular(data) ? 32 : 0;
    return access.value >= 0 && access.value % size == 0 && access.value / size < offsets;
}

bool is_compressible_addition(const Instruction& add) {
    if (add.rs1 == reg::sp && add.rd == reg::sp && add.value % 16 == 0) {
        return fits_signed(add.value, 10);
    }
    if (add.rs1 == reg::sp && is_popular(add.rd) && add.value > 0 && add.value % 4 == 0) {
        return add.value < 1024;
    }
    return add.value == 0 || ((add.rs1 == add.rd || add.rs1 == reg::zero) && fits_signed(add.value, 6));
}

/// Whether the C extension has a form of two bytes for an instruction that has no hole.
bool is_compressible(const Instruction& instruction) {
    const bool is_in_place = instruction.rd == instruction.rs1;
    const bool may_commute = is_in_place || instruction.rd == instruction.rs2;
    const bool are_popular = is_popular(instruction.rs1) && is_popular(instruction.rs2);
    switch (instruction.op) {
    case Op::Lw: return is_compressible_access(instruction, instruction.rd, 4);
    case Op::Sw: return is_compressible_access(instruction, instruction.rs2, 4);
    case Op::Ld:
    case Op::Fld: return is_compressible_access(instruction, instruction.rd, 8);
    case Op::Sd:
    case Op::Fsd: return is_compressible_access(instruction, instruction.rs2, 8);
    case Op::Addi: return is_compressible_addition(instruction);
    case Op::Addiw: return is_in_place && fits_signed(instruction.value, 6);
    case Op::Andi: return is_in_place && is_popular(instruction.rd) && fits_signed(instruction.value, 6);
    case Op::Lui: return instruction.value < 0x20 || instruction.value >= 0xfffe0;
    case Op::Slli: return is_in_place;
    case Op::Srli:
    case Op::Srai: return is_in_place && is_popular(instruction.rd);
    case Op::Add: return may_commute || instruction.rs1 == reg::zero;
    case Op::Sub:
    case Op::Subw: return is_in_place && are_popular;
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Addw: return may_commute && are_popular;
    case Op::Jalr: return instruction.rd <= reg::ra && instruction.value == 0;
    default: return false;
    }
}

int bytes_of_slot(const Slot& slot, std::int64_t distance) {
    const Statement& statement = slot.statement;
    const Instruction& instruction = statement.instruction;
    if (statement.relocation != Relocation::Target) {
        return statement.may_compress && statement.relocation == Relocation::None && is_compressible(instruction) ? 2
                                                                                                                  : 4;
    }
    if (instruction.op == Op::Jal) {
        return statement.may_compress && instruction.rd == reg::zero && fits_signed(distance, 12) ? 2 : 4;
    }
    const bool is_short = statement.may_compress && instruction.op <= Op::Bne && instruction.rs2 == reg::zero &&
                          is_popular(instruction.rs1);
    if (!fits_signed(distance, branch_bits)) {
        return is_short ? 6 : 8;
    }
    return is_short && fits_signed(distance, 9) ? 2 : 4;
}

/// Lengthens the far branches, and returns the offset of each slot in bytes.
std::vector<std::int64_t> lengthen_branches(std::span<Slot> slots) {
    std::vector<std::int64_t> offsets(slots.size() + 1);
    for (int round = 0; round < most_rounds; ++round) {
        std::vector<std::int64_t> next(slots.size() + 1);
        for (std::size_t index = 0; index < slots.size(); ++index) {
            Slot& slot = slots[index];
            // The assembler cannot know the distance to another section.
            const bool is_known = slot.target.is_code && slots[slot.target.value].section == slot.section;
            const int bytes = bytes_of_slot(slot, is_known ? offsets[slot.target.value] - offsets[index] : INT32_MAX);
            slot.length = bytes > 4 ? 2 : 1;
            next[index + 1] = next[index] + bytes;
        }
        if (next == offsets) {
            break;
        }
        offsets = std::move(next);
    }
    return offsets;
}

} // namespace

void relax(std::span<Slot> slots) {
    const std::vector<std::int64_t> offsets = lengthen_branches(slots);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        Slot& slot = slots[index];
        const Relocation relocation = slot.statement.relocation;
        const bool is_near_call = relocation == Relocation::CallHigh && slot.target.is_code &&
                                  fits_signed(offsets[slot.target.value] - offsets[index], jump_bits);
        const bool is_near_data =
            (relocation == Relocation::High || relocation == Relocation::RelativeHigh) && slot.target.is_near_gp;
        if (slot.statement.may_relax && (is_near_call || is_near_data)) {
            slot.length = 0;
        }
    }
}

} // namespace quadc::machines::riscv
