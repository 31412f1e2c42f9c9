// Instruction selection for the MiniMachine.
#pragma once

#include "codegen/selector.h"
#include "target/mm/instructions.h"
#include "target/mm/memory_map.h"

namespace quadc::target::mm {

/// Takes quadruples that `legalise` has seen, with no floats.
class Selector final : public codegen::Selector {
public:
    Selector(const ir::Module& module, const codegen::Description& machine, MemoryMap memory, int level)
        : codegen::Selector(module, machine, level), memory_(std::move(memory)) {}

private:
    /// The sum of a constant, perhaps a register, and perhaps a slot's place. Only a frame that stays in one place
    /// can have both of those.
    struct Place {
        std::int32_t offset = 0;
        Register base{};
        codegen::SlotId slot{};
    };

    /// A comparison as the machine can make it: of one register with 0.
    struct Test {
        Register value;
        ir::Relation relation;
    };

    void select(const ir::Quad& quad) override;
    void load_constant(Register into, ir::Operand constant) override;
    Register select_bounds_check(ir::Operand value, std::int32_t least, std::int32_t size) override;
    void select_table_jump(Register index, std::int32_t table) override;
    bool select_routine(ir::Routine routine, const ir::Quad& call) override;

    void select_sum(Register into, ir::Op op, ir::Operand left, ir::Operand right);
    void select_product(Register into, ir::Operand left, ir::Operand right);
    void select_quotient(Register into, ir::Operand left, ir::Operand right);
    void select_remainder(Register into, ir::Operand left, ir::Operand right);
    void select_low_bits(Register into, ir::Operand value, std::int32_t mask);
    void select_choice(const ir::Quad& quad);

    Place place_of(ir::Operand pointer, ir::Operand index);
    void add_to_place(Place& place, ir::Operand term);
    void select_address(Register into, const Place& place);
    void select_load(const ir::Quad& quad);
    void select_store(const ir::Quad& quad);
    bool is_byte(ir::Operand value) const;

    Test select_test(const ir::Quad& quad);
    Register difference_of(ir::Operand left, ir::Operand right);
    Test test_less(Register left, Register right);
    Test test_less(Register left, std::int32_t bound);

    const MemoryMap memory_;
};

} // namespace quadc::target::mm
