// The bound tree, which the checker makes from the syntax tree. Every name is resolved, every conversion is a node,
// and `for`, `println` and boxing have become plainer things, so code generation has nothing left to decide.
#pragma once

#include "nullcat/types/class_info.h"
#include "support/source.h"

namespace quadc::nullcat {

struct Local {
    std::string_view name; ///< empty for one that the compiler made
    TypeRef type;
    Range place{};
    bool is_val = false;
};

/// A field or a method as an instruction names it.
struct MemberRef {
    std::string owner;
    std::string name;
    std::string descriptor;
    bool owner_is_interface = false;

    auto operator<=>(const MemberRef&) const = default;
};

/// Each group is in the order of the JVM's instructions, and each comparison is next to its opposite.
enum class Operation : std::uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Equal,
    NotEqual,
    Less,
    GreaterEqual,
    Greater,
    LessEqual,
};

/// The comments give the operands.
enum class ExprKind : std::uint8_t {
    Error,
    Constant,
    This,
    Local,
    Field,       ///< the object, unless the field is static
    Element,     ///< array, index
    Length,      ///< array
    CallStatic,  ///< arguments
    CallVirtual, ///< receiver, arguments
    CallSuper,   ///< `this`, arguments; of the superclass's method or constructor
    New,         ///< arguments
    NewArray,    ///< length
    ArrayOf,     ///< elements
    Negate,      ///< number
    Arithmetic,  ///< two numbers of one type
    Concatenate, ///< any number of values
    Compare,     ///< two primitives of one type
    IsNull,      ///< reference
    Not,         ///< test
    And,         ///< any number of tests
    Or,          ///< any number of tests
    Convert,     ///< a number of another type
    Cast,        ///< reference
    InstanceOf,  ///< reference
    Sequence,    ///< a value to discard, and the result
};

struct Expr;
using Exprs = std::vector<const Expr*>;

struct Expr {
    ExprKind kind;
    TypeRef type;
    Range range;
    Exprs operands{};
    Operation operation{};
    bool restores_erased_type = false; ///< for a Cast that the program does not spell out
    std::int64_t integer = 0;          ///< a constant's value is in one of these three, by its type
    double real = 0;
    std::u16string_view text{};
    const Local* local = nullptr;
    const Field* field = nullptr; ///< of a Field, and of the Cast that gives a generic field its type
    const MemberRef* member = nullptr;
    TypeRef tested = nullptr; ///< by InstanceOf

    bool failed() const { return type->is(TypeKind::Error); }
    bool is_constant(TypeKind of) const { return kind == ExprKind::Constant && type->is(of); }
};

enum class StmtKind : std::uint8_t {
    Block,    ///< `parts`, in a scope of their own
    Declare,  ///< `local` starts as `value`
    Assign,   ///< `target` becomes `value`
    Evaluate, ///< `value`
    If,       ///< `tests[i]` chooses `parts[i]`; one more part is the else block
    Loop,     ///< while `value`: `parts[0]`, then `parts[1]`, where `continue` goes
    Return,   ///< `value`, if there is one
    Break,
    Continue,
};

struct Stmt;
using Stmts = std::vector<const Stmt*>;

struct Stmt {
    StmtKind kind;
    Range range;
    const Expr* value = nullptr;
    const Expr* target = nullptr;
    const Local* local = nullptr;
    Exprs tests{};
    Stmts parts{};
    bool can_complete = true; ///< false only if control never reaches the next statement
};

} // namespace quadc::nullcat
