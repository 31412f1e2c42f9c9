// Translates an expression in one of three ways: for its r-value, for its l-value (a Place), or into jumping code.
#pragma once

#include "lower/checks.h"

namespace quadc::lower {

/// Where a scalar is kept, or where an array begins.
struct Place {
    Operand base;    ///< an address, or the temporary that is the variable
    Operand index{}; ///< counts cells; nothing for a temporary
    ir::Type element = ir::Type::I32;

    bool is_in_memory() const { return !index.is_none(); }
};

class ExpressionLowerer {
public:
    ExpressionLowerer(Program& program, Code& code, Checks& checks)
        : program_(program), tree_(program.tree), types_(program.tree.types), code_(code), checks_(checks) {}

    /// The value of an array is its address.
    Operand value(const Expr& expr);

    /// Evaluates an expression whose value nobody wants.
    void discard(const Expr& expr);

    Exits condition(const Expr& expr);

    Place place(const Expr& expr);
    Place place_of(SymbolId variable) const;
    void store(const Place& place, Operand value);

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
    Operand folded(const ir::Quad& quad);
    Operand snapshot(Operand value);

    // places.cpp
    Operand value_of(const Expr& expr, const ast::Variable& variable);
    Operand value_of(const Expr& expr, const ast::Index& index);
    Operand value_of(const Expr& expr, const ast::Assign& assign);
    Operand value_of(const Expr& expr, const ast::Update& update);
    Place element_place(const Expr& expr, const ast::Index& index);
    Place snapshot(Place place);
    Operand content(const Expr& expr);
    Operand load(const Place& place);
    Operand address(const Place& place);

    // conditions.cpp
    Operand value_of(const Expr& expr, const ast::Conditional& conditional);
    Exits short_circuit(const ast::Chain& chain);
    Operand truth_value(const Expr& expr);

    // calls.cpp
    Operand value_of(const Expr& expr, const ast::Call& call);
    Operand value_of(const Expr& expr, const ast::Print& print);
    Operand call(const Expr& expr, const ast::Call& call, ir::Type wanted);
    Operand emit_call(ir::FunctionId function, std::vector<Operand> arguments, ir::Type wanted);
    std::vector<Operand> arguments(const Expr& call, ast::ExprList list);
    void print_text(const std::string& text);

    Program& program_;
    const ast::Tree& tree_;
    const lang::Types& types_;
    Code& code_;
    Checks& checks_;
};

} // namespace quadc::lower
