// Type checking of expressions by type synthesis, from the leaves up (Dragon book, section 6.5). An expression with an
// error gets error_type, which is accepted everywhere, so that one mistake gives one error.
#pragma once

#include "sema/context.h"

#include <unordered_map>

namespace quadc::sema {

/// The public functions are the places in which an expression can stand. Each checks its type for that place.
class ExpressionChecker {
public:
    explicit ExpressionChecker(Context& context)
        : context_(context), tree_(context.tree), diagnostics_(context.diagnostics) {}

    /// A single value: no array, and no call of a void function.
    TypeId value(Expr& expr);

    /// A value that is converted to `wanted`.
    void value_as(Expr& expr, TypeId wanted) { coerce(expr, value(expr), wanted); }

    /// The test of an `if` or a loop.
    void condition(Expr& expr);

    /// A whole statement.
    void discarded(Expr& expr);

    /// The left side of an assignment, which must be an l-value.
    TypeId target(Expr& expr);

    /// Converts an expression that has been checked.
    void coerce(Expr& expr, TypeId type, TypeId wanted);

private:
    TypeId check(Expr& expr);
    void test(Expr& expr);
    bool is_lvalue(const Expr& expr) const;
    const Symbol* root_symbol(const Expr& expr) const;

    // expressions.cpp
    TypeId type_of(Expr& expr, ast::Literal& literal);
    TypeId type_of(Expr& expr, ast::String& string);
    TypeId type_of(Expr& expr, ast::Variable& variable);
    TypeId type_of(Expr& expr, ast::Index& index);
    TypeId type_of(Expr& expr, ast::Assign& assign);
    TypeId type_of(Expr& expr, ast::Cast& cast);
    TypeId type_of(Expr& expr, ast::Convert& convert);
    TypeId type_of(Expr& expr, ast::Braces& braces);

    // operators.cpp
    TypeId type_of(Expr& expr, ast::Prefix& prefix);
    TypeId type_of(Expr& expr, ast::Chain& chain);
    TypeId type_of(Expr& expr, ast::Conditional& conditional);
    TypeId type_of(Expr& expr, ast::Update& update);
    TypeId address_of(Expr& operand);
    TypeId apply(TypeId left, ast::Step& step);
    TypeId pointer_result(lang::Binary op, TypeId left, TypeId right) const;
    TypeId truth_type() const;

    // calls.cpp
    TypeId type_of(Expr& expr, ast::Call& call);
    TypeId type_of(Expr& expr, ast::Print& print);
    SymbolId declared_function(lang::NameId name, Range use);
    SymbolId helper(lang::NameId name, Range use);
    TypeId formatted_call(Expr& expr, ast::Call call);
    void match_arguments(const ast::Call& call, Range name);
    bool fits_parameter(TypeId argument, TypeId parameter, const Symbol& function) const;
    void refuse_constant_array(const Expr& argument, const Symbol& function);

    Context& context_;
    ast::Tree& tree_;
    Diagnostics& diagnostics_;
    std::unordered_map<lang::NameId, SymbolId> helpers_;
    bool is_in_condition_ = false;
    const Expr* top_of_condition_ = nullptr; ///< the one expression that may be a comparison in any dialect
};

} // namespace quadc::sema
