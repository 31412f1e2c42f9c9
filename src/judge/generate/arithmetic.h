// Arithmetic that repairs the program where C would leave the result undefined. An operand that makes a sum overflow
// becomes `operand % m`, a zero divisor `divisor % 7 + 8`, and so on. Code that never goes wrong stays unguarded.
#pragma once

#include "judge/generate/program.h"
#include "judge/generate/random.h"

namespace quadc::judge::generate {

/// An operand's value, and the pointer to it in the tree, through which it can be wrapped.
struct Operand {
    Expression*& expression;
    double value;
};

class RepairingArithmetic {
public:
    RepairingArithmetic(Program& program, std::uint64_t seed) : program_(program), random_(seed) {}

    /// An arithmetic operator or a relation.
    double binary(Operator op, Operand left, Operand right);
    double unary(Operator op, Operand operand);

    /// An operator whose operands are converted to char, and whose result wraps. Its divisor is never zero.
    static double on_characters(Operator op, double left, double right);

    /// The value as it is stored in a variable of that type.
    double converted(Operand operand, Type type);

    /// The value as one from 0 up to, but not including, `count`.
    int confined(Operand operand, int count);

    int repair_count() const { return repair_count_; }

private:
    void wrap(Operand& operand, Operator op, int number);
    void repair_divisor(Operand& divisor);
    void shrink(Operand& operand);
    bool fits_int(double value) const;

    Program& program_;
    Random random_;
    int repair_count_ = 0;
};

} // namespace quadc::judge::generate
