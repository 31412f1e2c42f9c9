// The JVM's instructions. They come in families, such as iadd, ladd, fadd and dadd, whose members have neighbouring
// codes, so an instruction is chosen by adding an offset to the first of its family.
#pragma once

#include "nullcat/types/type.h"

namespace quadc::nullcat {

enum class Opcode : std::uint8_t {
#define OPCODE(name, code, mnemonic, operands) name = (code),
#include "nullcat/jvm/opcodes.def"
#undef OPCODE
};

constexpr Opcode operator+(Opcode first, int offset) {
    return static_cast<Opcode>(static_cast<int>(first) + offset);
}

/// What follows an instruction's code. An entry is one of the constant pool.
enum class Operands : std::uint8_t {
    None,
    Byte,
    Short,
    Slot,
    SlotAndStep,
    NearEntry,
    Entry,
    EntryAndCount,
    ArrayCode,
    Branch,
    FarBranch,
};

struct OpcodeFacts {
    std::string_view mnemonic;
    Operands operands = Operands::None;
};

constexpr OpcodeFacts facts_of(Opcode opcode) {
    switch (opcode) {
#define OPCODE(name, code, mnemonic, operands)                                                                         \
    case Opcode::name:                                                                                                 \
        return {mnemonic, Operands::operands};
#include "nullcat/jvm/opcodes.def"
#undef OPCODE
    }
    return {};
}

/// A type's place in a family: int, long, float, double, reference. The small primitives are computed as ints.
inline int family_offset(TypeRef type) {
    constexpr int of_reference = 4;
    if (!type->is_primitive()) {
        return of_reference;
    }
    return type->kind <= TypeKind::Int ? 0 : static_cast<int>(type->kind) - static_cast<int>(TypeKind::Int);
}

/// The families that load and store an array's elements go on with byte, char and short.
inline int element_offset(TypeRef type) {
    switch (type->kind) {
    case TypeKind::Boolean:
    case TypeKind::Byte: return 5;
    case TypeKind::Char: return 6;
    case TypeKind::Short: return 7;
    default: return family_offset(type);
    }
}

} // namespace quadc::nullcat
