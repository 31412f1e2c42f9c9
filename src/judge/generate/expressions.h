// Random expressions. Each is well typed, keeps within the `Access` that it is given, and cannot depend on the order
// in which its operands are evaluated. Overflow and the like are left for interpret.h to repair.
#pragma once

#include "judge/generate/context.h"

namespace quadc::judge::generate {

class ExpressionMaker {
public:
    explicit ExpressionMaker(Context& context)
        : context_(context), program_(context.program), random_(context.random) {}

    /// What can be assigned to a variable of that type. `depth` bounds its height.
    Expression* value(Type type, int depth, Access access);

    /// An expression that is not a float.
    Expression* integer(int depth, Access access);

    /// A float expression, or an int one if no float variable is visible.
    Expression* real(int depth, Access access);

    /// An expression that is valid as the condition of an `if`.
    Expression* condition(Access access);
    Expression* comparison(Access access);
    Operator any_relation();

    /// A scalar, or some element of an array.
    Expression* element(Variable* variable, Access access);

    /// Returns null if no visible array fits one of the function's array parameters.
    Expression* call(Function* callee, int depth, Access access);

    /// An array, a row or an address that the parameter or pointer can take, or null.
    Expression* reference(const Variable& parameter, bool is_written);

    /// An expression that lies strictly between `-bound` and `bound`.
    Expression* bounded(int bound, Access access);

    /// Gives each of `count` operands an access level, so that the result cannot depend on their order of evaluation.
    std::vector<Access> share(Access access, std::size_t count);

private:
    Expression* on_characters(Operator op, int depth, Access access);
    Expression* character_arithmetic(int depth, Access access);
    bool add_struct_argument(const Variable& parameter, bool is_written, std::vector<Expression*>& arguments);
    Expression* leaf(bool is_float, Access access);
    Expression* index(int extent, Access access);
    Expression* arithmetic(int depth, Access access);
    Expression* unary(int depth, Access access);
    Expression* any_call(bool is_float, int depth, Access access);
    Expression* test(Access access);
    Expression* chain(Operator op, const std::function<Expression*()>& make_operand);

    Context& context_;
    Program& program_;
    Random& random_;
    const Variable* last_read_ = nullptr;
};

} // namespace quadc::judge::generate
