// Instruction selection for a load-store machine with three operands and a zero register.
// RISC-V and MIPS derive from it, and add how they branch, choose and reach their globals.
#pragma once

#include "codegen/selector.h"
#include "target/risc/instruction_set.h"

namespace quadc::target::risc {

using codegen::Register;

/// Two values and the relation that is asked of them. A lone constant is on the right, and is 0 if it can be.
struct Comparison {
    ir::Relation relation;
    ir::Type type;
    ir::Operand left;
    ir::Operand right;
};

/// The same, in registers.
struct Condition {
    ir::Relation relation;
    Register left;
    Register right;
};

/// A register that is not 0 exactly when a comparison holds or, if it is inverted, fails.
struct Flag {
    Register reg;
    bool is_inverted = false;
};

/// An address in the form that a load or a store takes: the sum of whichever parts it has.
struct Location {
    Register base{};
    std::int64_t offset = 0;
    codegen::SlotId slot{};
    ir::Operand symbol{};
};

class Selector : public codegen::Selector {
public:
    Selector(const ir::Module& module, const codegen::Description& machine, const InstructionSet& set, int level)
        : codegen::Selector(module, machine, level), set_(set) {}

protected:
    void select(const ir::Quad& quad) override;
    void load_constant(Register into, ir::Operand constant) override;
    Register select_bounds_check(ir::Operand value, std::int32_t least, std::int32_t size) override;

    virtual void select_multiply_high(Register into, ir::Operand left, ir::Operand right) = 0;

    /// Whether a branch or a conditional move can compare two integers so, without a flag.
    virtual bool can_test(const Comparison& comparison, bool for_branch) const = 0;

    /// Copies `value` to `into` if the condition holds, and else leaves `into` as it is.
    virtual void select_move_if(Condition condition, Register into, ir::Operand value) = 0;

    /// Where a global's byte at `offset` lies. If an index is still to be added, the result must have a base.
    virtual Location locate_global(ir::GlobalId global, std::int64_t offset, bool is_indexed) = 0;
    virtual void load_global_address(Register into, ir::GlobalId global, std::int64_t offset);

    void load_integer(Register into, std::int32_t value);

    /// The comparison that holds exactly when the value is not 0.
    Comparison condition_of(ir::Operand value) const;

    /// Puts in registers what a branch or a conditional move needs to make the comparison.
    Condition prepare(const Comparison& comparison, bool for_branch);

private:
    // arithmetic.cpp
    void select_integer_arithmetic(const ir::Quad& quad);
    void select_float_arithmetic(const ir::Quad& quad);
    void select_conversion(const ir::Quad& quad);
    void apply(const Operation& operation, Immediates range, Register into, ir::Operand left, ir::Operand right);
    codegen::Instruction& emit_with_constant(const Operation& operation, Register into, Register left,
                                             std::int32_t right);
    void shift(const Operation& operation, Register into, ir::Operand value, ir::Operand count);
    void multiply(Register into, ir::Operand left, ir::Operand right);

    // division.cpp
    Register add_if_negative(ir::Operand value, ir::Operand tested, std::int32_t addend);
    void select_division(const ir::Quad& quad);
    bool select_rounding(const ir::Quad& difference);

    // comparisons.cpp
    Comparison comparison_of(const ir::Quad& quad) const;
    Flag test(const Comparison& comparison);
    Flag test_floats(const Comparison& comparison);
    Flag test_order(Comparison comparison, bool avoids_inversion);
    Register difference(ir::Operand left, ir::Operand right);
    void select_compare(const ir::Quad& quad);
    void select_branch(const ir::Quad& quad);
    void select_choice(const ir::Quad& quad);

    // addressing.cpp
    struct Path;
    void begin_function() override;
    bool defer_address(const ir::Quad& address, const Path& path);
    void follow(Path& path, const ir::Quad& quad, int depth) const;
    bool is_deferred(ir::Operand address) const;
    Location locate(const Path& path);
    Location add_indexes(Location location, const Path& path);
    Location locate_local(ir::Operand local, std::int64_t offset, bool is_indexed);
    codegen::Instruction& add_index(Register base, ir::Operand index, int size);
    Register scale(ir::Operand index, int size);
    void select_address(const ir::Quad& quad);
    void select_access(const ir::Quad& quad);
    void select_distance(const ir::Quad& quad);

    const InstructionSet& set_;
    IdVector<ir::TempId, Location> deferred_; ///< the addresses whose offsets are left for their users to add
};

} // namespace quadc::target::risc
