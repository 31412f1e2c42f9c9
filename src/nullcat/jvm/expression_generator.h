// Turns bound expressions into bytecode. An expression is generated either for its value, which is left on the stack,
// or as a test, which jumps or falls through and whose jumps are backpatched.
#pragma once

#include "nullcat/check/program.h"
#include "nullcat/jvm/code_buffer.h"

namespace quadc::nullcat {

class ExpressionGenerator {
public:
    /// `self` is the local that holds `this`.
    ExpressionGenerator(Program& program, ConstantPool& pool, CodeBuffer& code, const Local* self)
        : types_(program.types), make_(program.make), pool_(pool), code_(code), self_(self) {}

    void value(const Expr& expr);
    void for_effect(const Expr& expr);
    void assign(const Expr& target, const Expr& source);

    /// Jumps if the test's value is `sense`, and otherwise falls through.
    Holes jump_if(const Expr& test, bool sense);

private:
    void dispatch(const Expr& expr);
    void operands(const Expr& expr);
    void replace_operands(const Expr& expr);
    void integer(std::int32_t number);
    void constant(const Expr& expr);
    void load_constant(PoolIndex index);
    void operation(const Expr& expr);
    void call(const Expr& expr);
    void new_object(const Expr& expr);
    void new_array(TypeRef type);
    void array_of(const Expr& expr);
    void concatenate(const Expr& expr);
    void convert_number(TypeRef from, TypeRef to);
    void truth_value(const Expr& test);
    Holes jump_on_chain(const Expr& test, bool sense);
    Holes jump_on_comparison(const Expr& test, bool sense);

    TypeTable& types_;
    Factory& make_;
    ConstantPool& pool_;
    CodeBuffer& code_;
    const Local* self_;
    std::size_t depth_ = 0;
};

} // namespace quadc::nullcat
