// Makes and owns the nodes of the bound tree, and knows Java's conversions. It reports nothing: its callers have
// already checked what they ask for.
#pragma once

#include "nullcat/check/bound.h"
#include "nullcat/check/overloads.h"

#include <deque>
#include <set>

namespace quadc::nullcat {

class Factory {
public:
    explicit Factory(ClassTable& classes) : classes_(classes), types_(classes.types()) {}

    Expr* expr(Expr made) { return &exprs_.emplace_back(std::move(made)); }
    const Stmt* stmt(Stmt made) { return &stmts_.emplace_back(std::move(made)); }
    const Local* local(Local made) { return &locals_.emplace_back(made); }

    /// Equal members have one address.
    const MemberRef* shared(MemberRef member) { return &*members_.insert(std::move(member)).first; }

    const Expr* error(Range range) { return expr({ExprKind::Error, types_.basic(TypeKind::Error), range}); }
    const Expr* integer(TypeKind kind, std::int64_t value, Range range);
    const Expr* real(TypeKind kind, double value, Range range);
    const Expr* string(std::u16string text, Range range);

    /// Zero, false or null.
    const Expr* zero(TypeRef type, Range range);
    const Expr* read(const Local* variable, Range range);
    const Expr* test(ExprKind kind, Range range, Exprs operands);

    /// Of two numbers of one type. Sums, differences and products of whole constants are folded.
    const Expr* arithmetic(Operation operation, const Expr* left, const Expr* right, Range range);
    const Expr* compare(Operation operation, const Expr* left, const Expr* right, Range range);

    /// Converts between numbers, boxes, unboxes and casts, as far as it takes to get a value of that type.
    const Expr* convert(const Expr* value, TypeRef type);

    /// Gives a value whose type was erased the type that it has in NullCat, with a cast if the JVM needs one.
    const Expr* narrowed(Expr* value, TypeRef type);

    /// `object` is null for a static field. The instruction names `through`, the type where the field was sought.
    Expr* field(TypeRef through, const Field& found, const Expr* object, Range range);

    /// Converts the arguments for a chosen method. `receiver` is null for a static method or a new object.
    const Expr* call(ExprKind kind, TypeRef through, const Choice& choice, const Expr* receiver,
                     std::span<const Expr* const> arguments, Range range);

    /// Calls a method of the JDK whose descriptor is known, with operands that need no conversion.
    const Expr* library_call(ExprKind kind, MemberRef member, TypeRef result, Exprs operands, Range range);
    const Expr* println(const Expr* value, Range range);
    const Expr* write_file(const Expr* path, const Expr* text, Range range);

    const Stmt* evaluate(const Expr* value) { return stmt({StmtKind::Evaluate, value->range, value}); }
    const Stmt* declare(const Local* variable, const Expr* value, Range range);
    const Stmt* assign(const Expr* target, const Expr* value, Range range);
    const Stmt* leave(const Expr* value, Range range);
    const Stmt* block(Stmts parts, Range range);

private:
    const Expr* convert_number(const Expr* value, TypeRef type);
    const Expr* box(const Expr* value);
    const Expr* unbox(const Expr* value);

    ClassTable& classes_;
    TypeTable& types_;
    std::deque<Expr> exprs_;
    std::deque<Stmt> stmts_;
    std::deque<Local> locals_;
    std::set<MemberRef> members_;
    std::map<std::pair<const ClassInfo*, const Method*>, const MemberRef*> methods_;
    std::deque<std::u16string> strings_;
};

/// The parameter type of the `println` or `append` that turns a value of this type into text.
std::string text_descriptor(TypeRef type);

} // namespace quadc::nullcat
