// Builds new quadruples from expressions, and folds constants and identities such as `x + 0` as it goes.
#pragma once

#include "opt/vocabulary.h"

#include <utility>

namespace quadc::opt {

class Builder {
public:
    Builder(Function& function, Offset position) : function_(function), position_(position) {}
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    virtual ~Builder() = default;

    /// The value of a quadruple that has no result yet.
    Operand make(Quad quad);

    /// An operation on integers.
    Operand make(Op op, Operand left, Operand right = {}) { return make({op, Type::I32, left, right}); }
    Operand add(Operand left, Operand right) { return make(Op::Add, left, right); }
    Operand subtract(Operand left, Operand right) { return make(Op::Sub, left, right); }
    Operand multiply(Operand left, Operand right) { return make(Op::Mul, left, right); }
    Operand shift(Op op, Operand value, int count) { return make(op, value, constant(count)); }
    Operand compare(Relation relation, Operand left, Operand right, Type type = Type::I32);
    Operand select(Operand condition, Operand if_true, Operand if_false, Type type = Type::I32);
    Operand address(Type element, Operand base, Operand index) { return make({Op::Address, element, base, index}); }
    Operand load(Type element, Operand base, Operand index) { return make({Op::Load, element, base, index}); }

    /// `sum + factor * value`
    Operand add_multiple(Operand sum, Operand value, std::int32_t factor);

    void store(Type element, Operand base, Operand index, Operand value);

    /// Assigns a temporary that may have other assignments, which takes the function out of SSA form.
    void assign(TempId variable, Operand value);

    /// Moves the quadruples made so far into a block.
    void place_at_start(BlockId block);
    void place_at_end(BlockId block);
    std::vector<Quad> take() { return std::exchange(quads_, {}); }

protected:
    /// Takes each new quadruple, and gives what stands for its result.
    virtual Operand append(const Quad& quad);

    Function& function_;
    Offset position_;
    std::vector<Quad> quads_;
};

/// Whether the quadruple works on integer constants, and its exact result does not fit in 32 bits.
bool overflows(const Quad& quad);

/// The value of a quadruple whose arguments are constants, or whose second one changes nothing.
Operand fold_trivially(const Quad& quad);

} // namespace quadc::opt
