// Translates an expression in one of three ways: for its r-value, for its l-value (a Place), or into jumping code.
#pragma once

#include "lower/activation.h"

namespace quadc::lower {

class ExpressionLowerer {
public:
    ExpressionLowerer(Program& program, Code& code, Checks& checks, Activation& activation)
        : program_(program), tree_(program.tree), types_(program.tree.types), code_(code), checks_(checks),
          activation_(activation) {}

    /// The value of a scalar, or the address of an array of scalars.
    Operand value(const Expr& expr);

    /// Evaluates an expression whose value nobody wants.
    void discard(const Expr& expr);

    Exits condition(const Expr& expr);

    Place place(const Expr& expr);

    /// Where the cells of those element types are. The expression is an l-value or has an aggregate type.
    Places places(const Expr& expr, lang::Elements wanted);

    /// Evaluates an aggregate, and copies it.
    void copy_into(const Places& target, TypeId type, const Expr& source);

    /// Allocates a local variable, and gives it its first value if it has one.
    void define_variable(const ast::Declarator& declarator);

    /// Prints a value in the way that suits its type.
    void print(const Expr& expr);
    void print_text(const std::string& text);

    Operand convert(Operand value, TypeId from, TypeId to);

    /// Gives nothing if the routine does.
    Operand call_routine(ir::Routine routine, const std::vector<Operand>& arguments);

private:
    // expressions.cpp
    Operand value_of(const Expr& expr, const ast::Literal& literal);
    Operand value_of(const Expr& expr, const ast::String& string);
    Operand value_of(const Expr& expr, const ast::Prefix& prefix);
    Operand value_of(const Expr& expr, const ast::Chain& chain);
    Operand value_of(const Expr& expr, const ast::Cast& cast);
    Operand value_of(const Expr& expr, const ast::Convert& conversion);
    Operand value_of(const Expr& expr, const ast::Braces& braces);
    std::pair<Operand, Operand> operands_of_last_step(const Expr& expr, const ast::Chain& chain);
    std::pair<Operand, Operand> operands_of(const Expr& expr, const ast::Step& step, Operand left, TypeId left_type);
    Operand apply(const ast::Step& step, Operand left, Operand right);
    Operand apply_to_pointer(const ast::Step& step, Operand left, Operand right);
    Operand wrapped(Operand result, TypeId type);
    Operand snapshot(Operand value);

    // places.cpp
    Operand value_of(const Expr& expr, const ast::Variable& variable);
    Operand value_of(const Expr& expr, const ast::Index& index);
    Operand value_of(const Expr& expr, const ast::Assign& assign);
    Operand value_of(const Expr& expr, const ast::Update& update);
    Operand value_of(const Expr& expr, const ast::Member& member);
    Operand value_of(const Expr& expr, const ast::Let& let);
    Places element_places(const Expr& expr, const ast::Index& index, lang::Elements wanted);
    Places field_places(const ast::Member& member, lang::Elements wanted);
    Places assign_whole(const Expr& expr, const ast::Assign& assign);
    Place snapshot(Place place);
    Places snapshot(Places places);
    Operand content(const Expr& expr);

    // variables.cpp
    void fill_cells(const ast::Declarator& declarator);
    void clear_cells(const Place& array, std::int64_t from, std::int64_t to);

    // conditions.cpp
    Operand value_of(const Expr& expr, const ast::Conditional& conditional);
    Places choose_whole(const Expr& expr, const ast::Conditional& conditional);
    Exits short_circuit(const ast::Chain& chain);
    Exits without_short_circuit(const Expr& expr, const ast::Chain& chain);
    Operand truth_value(const Expr& expr);

    // calls.cpp
    Operand value_of(const Expr& expr, const ast::Call& call);
    Operand value_of(const Expr& expr, const ast::Print& print);
    Operand call(const Expr& expr, const ast::Call& call, ir::Type wanted, const Places* aggregate = nullptr);
    Operand emit_call(ir::FunctionId function, std::vector<Operand> arguments, ir::Type wanted);
    Places call_for_aggregate(const Expr& expr, const ast::Call& call);
    std::vector<Operand> arguments(const Expr& call, ast::ExprList list, std::span<const TypeId> parameters = {});
    void pass(const Expr& argument, TypeId parameter, std::vector<Operand>& values);
    void print_boolean(const Expr& expr);

    Program& program_;
    const ast::Tree& tree_;
    const lang::Types& types_;
    Code& code_;
    Checks& checks_;
    Activation& activation_;
};

} // namespace quadc::lower
