// The operators that a syntax tree can hold, each listed once. There are more than the grammars use, so that a
// language can gain one by an edit to grammar/ alone.
#pragma once

#include "ir/quad.h"

#include <array>
#include <string_view>

namespace quadc::lang {

enum class Unary : std::uint8_t { Plus, Negate, Not, Complement, AddressOf, Dereference };

inline constexpr std::array<std::string_view, 6> unary_spellings{"+", "-", "!", "~", "&", "*"};

constexpr std::string_view spelling(Unary op) {
    return unary_spellings[static_cast<std::size_t>(op)];
}

enum class Binary : std::uint8_t {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    Equal,
    NotEqual,
    BitAnd,
    BitXor,
    BitOr,
    And,
    Or,
    RealDivide,    ///< Pascal's `/`, which gives a float even for two integers
    IntegerDivide, ///< Pascal's `div`, which takes only integers
};

enum class OperatorKind : std::uint8_t { Arithmetic, IntegerOnly, Comparison, Logical };

struct BinaryInfo {
    std::string_view spelling;
    OperatorKind kind;
    int level; ///< C's precedence, 1 the tightest. The grammar alone groups; this only says what may share a chain.
    ir::Op op;
    ir::Relation relation = ir::Relation::Equal;
};

/// In the order of Binary.
inline constexpr std::array binary_table{
    BinaryInfo{"*", OperatorKind::Arithmetic, 1, ir::Op::Mul},
    BinaryInfo{"/", OperatorKind::Arithmetic, 1, ir::Op::Div},
    BinaryInfo{"%", OperatorKind::IntegerOnly, 1, ir::Op::Rem},
    BinaryInfo{"+", OperatorKind::Arithmetic, 2, ir::Op::Add},
    BinaryInfo{"-", OperatorKind::Arithmetic, 2, ir::Op::Sub},
    BinaryInfo{"<<", OperatorKind::IntegerOnly, 3, ir::Op::Shl},
    BinaryInfo{">>", OperatorKind::IntegerOnly, 3, ir::Op::Shr},
    BinaryInfo{"<", OperatorKind::Comparison, 4, ir::Op::Compare, ir::Relation::Less},
    BinaryInfo{">", OperatorKind::Comparison, 4, ir::Op::Compare, ir::Relation::Greater},
    BinaryInfo{"<=", OperatorKind::Comparison, 4, ir::Op::Compare, ir::Relation::LessOrEqual},
    BinaryInfo{">=", OperatorKind::Comparison, 4, ir::Op::Compare, ir::Relation::GreaterOrEqual},
    BinaryInfo{"==", OperatorKind::Comparison, 5, ir::Op::Compare, ir::Relation::Equal},
    BinaryInfo{"!=", OperatorKind::Comparison, 5, ir::Op::Compare, ir::Relation::NotEqual},
    BinaryInfo{"&", OperatorKind::IntegerOnly, 6, ir::Op::And},
    BinaryInfo{"^", OperatorKind::IntegerOnly, 7, ir::Op::Xor},
    BinaryInfo{"|", OperatorKind::IntegerOnly, 8, ir::Op::Or},
    BinaryInfo{"&&", OperatorKind::Logical, 9, ir::Op::Branch},
    BinaryInfo{"||", OperatorKind::Logical, 10, ir::Op::Branch},
    BinaryInfo{"/", OperatorKind::Arithmetic, 1, ir::Op::Div},
    BinaryInfo{"div", OperatorKind::IntegerOnly, 1, ir::Op::Div},
};

constexpr const BinaryInfo& info(Binary op) {
    return binary_table[static_cast<std::size_t>(op)];
}

/// Whether the operator gives a truth value.
constexpr bool is_test(Binary op) {
    return info(op).kind == OperatorKind::Comparison || info(op).kind == OperatorKind::Logical;
}

} // namespace quadc::lang
