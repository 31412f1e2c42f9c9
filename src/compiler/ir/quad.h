// The quadruple (op, arg1, arg2, result): the one intermediate form, from lowering to instruction selection.
#pragma once

#include "graph/flow_graph.h"
#include "support/id.h"
#include "support/range.h"

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace quadc::ir {

/// A value is I32, F32 or Ptr. I8 is only an element of memory: a load widens it with zeros, a store truncates.
enum class Type : std::uint8_t { Void, I8, I32, F32, Ptr };

constexpr std::array<std::string_view, 5> type_names{"void", "i8", "i32", "f32", "ptr"};

constexpr std::string_view name_of(Type type) {
    return type_names[static_cast<std::size_t>(type)];
}

/// The type of the value that an element of memory holds.
constexpr Type value_type(Type element) {
    return element == Type::I8 ? Type::I32 : element;
}

/// The bytes that an element takes on the interpreter, and by which quadc's limits count. A target may differ.
constexpr int nominal_size(Type element) {
    return element == Type::I8 ? 1 : 4;
}

using graph::BlockId;
using graph::entry_block;
using TempId = Id<struct TempTag>;
using LocalId = Id<struct LocalTag>;
using GlobalId = Id<struct GlobalTag>;
using FunctionId = Id<struct FunctionTag>;
using ArgumentsId = Id<struct ArgumentsTag>;
using PhiId = Id<struct PhiTag>;

class Operand {
public:
    /// As wide as the bits, so that an operand has no padding, and is copied and compared as one word.
    enum class Kind : std::uint32_t {
        None,
        Temp,
        Int,       ///< an i32; where a ptr is wanted, the address with that number (0 is null)
        Float,     ///< an f32
        Global,    ///< the address of a global object
        Local,     ///< the address of an object in the function's frame
        Function,  ///< what a call calls
        Arguments, ///< a side list in Function::argument_lists
        Phi,       ///< a side list in Function::phi_lists
        Label,     ///< the number of a quadruple, in code that is not yet cut into blocks
    };

    constexpr Operand() = default;
    constexpr Operand(TempId id) : Operand(Kind::Temp, id.index()) {}
    constexpr Operand(GlobalId id) : Operand(Kind::Global, id.index()) {}
    constexpr Operand(LocalId id) : Operand(Kind::Local, id.index()) {}
    constexpr Operand(FunctionId id) : Operand(Kind::Function, id.index()) {}
    constexpr Operand(ArgumentsId id) : Operand(Kind::Arguments, id.index()) {}
    constexpr Operand(PhiId id) : Operand(Kind::Phi, id.index()) {}
    static constexpr Operand integer(std::int32_t value) { return {Kind::Int, static_cast<std::uint32_t>(value)}; }
    static constexpr Operand real(float value) { return {Kind::Float, std::bit_cast<std::uint32_t>(value)}; }
    static constexpr Operand label(std::size_t quad) { return {Kind::Label, static_cast<std::uint32_t>(quad)}; }
    static constexpr Operand zero(Type type) { return type == Type::F32 ? real(0) : integer(0); }

    constexpr Kind kind() const { return kind_; }
    constexpr bool is_none() const { return kind_ == Kind::None; }
    constexpr bool is_temp() const { return kind_ == Kind::Temp; }
    constexpr bool is_int() const { return kind_ == Kind::Int; }
    constexpr bool is_int(std::int32_t value) const { return *this == integer(value); }
    constexpr bool is_float() const { return kind_ == Kind::Float; }
    constexpr bool is_global() const { return kind_ == Kind::Global; }
    constexpr bool is_local() const { return kind_ == Kind::Local; }
    constexpr bool is_number() const { return is_int() || is_float(); }
    constexpr bool is_value() const { return kind_ >= Kind::Temp && kind_ <= Kind::Local; }

    constexpr TempId temp() const { return TempId(bits_); }
    constexpr GlobalId global() const { return GlobalId(bits_); }
    constexpr LocalId local() const { return LocalId(bits_); }
    constexpr FunctionId function() const { return FunctionId(bits_); }
    constexpr ArgumentsId arguments() const { return ArgumentsId(bits_); }
    constexpr PhiId phi() const { return PhiId(bits_); }
    constexpr std::int32_t int_value() const { return static_cast<std::int32_t>(bits_); }
    constexpr float float_value() const { return std::bit_cast<float>(bits_); }
    constexpr std::uint32_t bits() const { return bits_; }

    /// A number that differs for different operands, for hashing and ordering. Floats compare by their bits.
    constexpr std::uint64_t key() const { return std::uint64_t{static_cast<std::uint32_t>(kind_)} << 32 | bits_; }
    friend constexpr auto operator<=>(Operand, Operand) = default;

private:
    constexpr Operand(Kind kind, std::uint32_t bits) : kind_(kind), bits_(bits) {}

    Kind kind_ = Kind::None;
    std::uint32_t bits_ = 0;
};

enum class Op : std::uint8_t {
#define QUADC_OP(name, spelling, types, arg1, arg2, result, traits) name,
#include "ir/ops.def"
};

/// The last four compare without sign. Pointers take only those, Equal and NotEqual; floats take only the first six.
enum class Relation : std::uint8_t {
    Equal,
    NotEqual,
    Less,
    GreaterOrEqual,
    Greater,
    LessOrEqual,
    Below,
    AboveOrEqual,
    Above,
    BelowOrEqual,
};

constexpr std::array<std::string_view, 10> relation_names{"==", "!=", "<", ">=", ">", "<=", "<u", ">=u", ">u", "<=u"};

constexpr std::string_view name_of(Relation relation) {
    return relation_names[static_cast<std::size_t>(relation)];
}

constexpr bool is_unsigned(Relation relation) {
    return relation >= Relation::Below;
}

/// The signed relation that has the same direction: `<` for `<u`. A relation that is not unsigned stays as it is.
constexpr Relation signed_form(Relation relation) {
    constexpr int distance = static_cast<int>(Relation::Below) - static_cast<int>(Relation::Less);
    return is_unsigned(relation) ? static_cast<Relation>(static_cast<int>(relation) - distance) : relation;
}

/// The relation that holds exactly when this one does not. Wrong for ordered floats, since NaN fails both.
constexpr Relation negated(Relation relation) {
    return static_cast<Relation>(static_cast<int>(relation) ^ 1); // each stands beside its opposite
}

/// The relation that says the same of exchanged operands.
constexpr Relation swapped(Relation relation) {
    using enum Relation;
    constexpr std::array table{Equal,          NotEqual, Greater,      LessOrEqual, Less,
                               GreaterOrEqual, Above,    BelowOrEqual, Below,       AboveOrEqual};
    return table[static_cast<std::size_t>(relation)];
}

/// A set of classes of objects, one bit for each. Two accesses of one function can touch the same memory only if their
/// sets have a class in common.
using AliasClasses = std::uint16_t;
constexpr AliasClasses any_alias_class = UINT16_MAX;

struct Quad {
    Op op = Op::Copy;
    Type type = Type::I32; ///< what the operation works on; ops.def says how each one reads it
    Operand arg1{};
    Operand arg2{};
    Operand result{};
    Offset position = no_offset;
    Relation relation = Relation::Equal; ///< of a Compare or a Branch

    /// Of a Load or a Store. The optimiser fills it in as its last step, for the scheduler and for vector stores.
    AliasClasses alias_classes = any_alias_class;

    /// The temporary that this assigns, if any. A store keeps the stored value in `result`, and assigns nothing.
    TempId defined() const { return op != Op::Store && result.is_temp() ? result.temp() : TempId(); }
};

/// What an operation wants in one of its three places.
enum class Slot : std::uint8_t {
    Empty,
    Typed,    ///< a value of the quadruple's type
    Optional, ///< the same, or nothing where that type is Void
    Int,
    Float,
    Pointer,
    Any,
    Callee,
    Arguments,
    PhiInputs,
};

struct OpInfo {
    enum Types : std::uint8_t {
        Nothing = 1 << static_cast<int>(Type::Void),
        Bytes = 1 << static_cast<int>(Type::I8),
        Ints = 1 << static_cast<int>(Type::I32),
        Floats = 1 << static_cast<int>(Type::F32),
        Pointers = 1 << static_cast<int>(Type::Ptr),
        Numbers = Ints | Floats,
        Values = Numbers | Pointers,
        Elements = Values | Bytes,
        Results = Values | Nothing,
    };
    enum Traits : std::uint8_t {
        Plain = 0,
        Pure = 1,        ///< its result depends on its operands alone, and it does nothing else
        Commutative = 2, ///< its arguments may be exchanged
        MayTrap = 4,     ///< must not run where the program would not have run it; may still go if unused
        Terminator = 8,  ///< ends a block
    };

    std::string_view spelling;
    int types;
    Slot arg1;
    Slot arg2;
    Slot result;
    int traits;
};

inline constexpr std::array op_table = [] {
    using enum OpInfo::Traits;
    return std::array{
#define QUADC_OP(name, spelling, types, arg1, arg2, result, traits)                                                    \
    OpInfo{spelling, OpInfo::types, Slot::arg1, Slot::arg2, Slot::result, traits},
#include "ir/ops.def"
    };
}();

constexpr const OpInfo& info(Op op) {
    return op_table[static_cast<std::size_t>(op)];
}

constexpr bool is_pure(Op op) {
    return (info(op).traits & OpInfo::Pure) != 0;
}

constexpr bool is_commutative(Op op) {
    return (info(op).traits & OpInfo::Commutative) != 0;
}

constexpr bool may_trap(Op op) {
    return (info(op).traits & OpInfo::MayTrap) != 0;
}

constexpr bool is_terminator(Op op) {
    return (info(op).traits & OpInfo::Terminator) != 0;
}

/// The type of value that a slot of the quadruple takes, or Void where it is not one fixed type.
constexpr Type slot_type(Slot slot, const Quad& quad) {
    switch (slot) {
    case Slot::Typed:
    case Slot::Optional: return value_type(quad.type);
    case Slot::Int: return Type::I32;
    case Slot::Float: return Type::F32;
    case Slot::Pointer: return Type::Ptr;
    default: return Type::Void;
    }
}

constexpr Type result_type(const Quad& quad) {
    return slot_type(info(quad.op).result, quad);
}

} // namespace quadc::ir
