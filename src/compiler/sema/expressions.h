// Type checking of expressions by type synthesis, from the leaves up (Dragon book, section 6.5). An expression with an
// error gets error_type, which is accepted everywhere, so that one mistake gives one error.
#pragma once

#include "lang/format.h"
#include "sema/context.h"

#include <unordered_map>

namespace quadc::sema {

/// The public functions are the places in which an expression can stand. Each checks its type for that place.
class ExpressionChecker {
public:
    explicit ExpressionChecker(Context& context)
        : context_(context), tree_(context.tree), diagnostics_(context.diagnostics) {}

    /// A value that can be copied: no call of a void function, and no array unless the dialect has ArrayValues.
    TypeId value(Expr& expr);

    /// A value that is converted to `wanted`, as by an assignment.
    void value_as(Expr& expr, TypeId wanted) { coerce(expr, value(expr), wanted); }

    /// An integer, a character or a Boolean.
    TypeId ordinal(Expr& expr) { return demand_ordinal(expr, value(expr)); }
    TypeId demand_ordinal(Expr& expr, TypeId type);

    /// What an Output statement prints.
    void printed(Expr& expr);

    /// The test of an `if` or a loop.
    void condition(Expr& expr);

    /// A whole statement.
    void discarded(Expr& expr);

    /// The left side of an assignment, which must be an l-value.
    TypeId target(Expr& expr);

    /// Converts an expression that has been checked, if the dialect allows that conversion in an assignment.
    void coerce(Expr& expr, TypeId type, TypeId wanted);

private:
    TypeId check(Expr& expr);
    void test(Expr& expr);
    void convert(Expr& expr, TypeId type, TypeId wanted);
    void report_mismatch(Expr& expr, TypeId type, TypeId wanted);
    void call_if_bare(Expr& expr);
    void name_result(Expr& expr);
    bool take_address(Expr& expr);
    bool is_lvalue(const Expr& expr) const;
    const Symbol* root_symbol(const Expr& expr) const;

    // expressions.cpp
    TypeId type_of(Expr& expr, ast::Literal& literal);
    TypeId type_of(Expr& expr, ast::String& string);
    TypeId type_of(Expr& expr, ast::Variable& variable);
    TypeId type_of(Expr& expr, ast::Index& index);
    TypeId type_of(Expr& expr, ast::Member& member);
    TypeId type_of(Expr& expr, ast::Let& let);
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
    TypeId operand_type(lang::Binary op, TypeId left, TypeId right) const;
    TypeId pointer_result(lang::Binary op, TypeId left, TypeId right) const;
    TypeId truth_type() const;

    // calls.cpp
    TypeId type_of(Expr& expr, ast::Call& call);
    TypeId type_of(Expr& expr, ast::Print& print);
    SymbolId declared_function(lang::NameId name, Range use);
    SymbolId helper(lang::NameId name, Range use);
    TypeId formatted_call(Expr& expr, ast::Call call);
    void match_arguments(const ast::Call& call, Range name);
    void match_conversion(Expr& argument, const lang::FormatPiece& conversion);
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
