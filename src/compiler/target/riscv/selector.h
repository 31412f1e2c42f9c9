// Instruction selection for RISC-V.
#pragma once

#include "target/risc/selector.h"
#include "target/riscv/machine.h"

#include <optional>

namespace quadc::target::riscv {

class Selector final : public risc::Selector {
public:
    Selector(const ir::Module& module, const codegen::Description& machine, Width width, Extensions extensions,
             risc::DataLayout layout, int level)
        : risc::Selector(module, machine, instructions_of(width), level), width_(width), extensions_(extensions),
          layout_(std::move(layout)) {}

private:
    void select(const ir::Quad& quad) override;
    void select_multiply_high(risc::Register into, ir::Operand left, ir::Operand right) override;
    void select_table_jump(risc::Register index, std::int32_t table) override;
    bool can_test(const risc::Comparison& comparison, bool for_branch) const override;
    risc::Location locate_global(ir::GlobalId global, std::int64_t offset, bool is_indexed) override;
    void load_global_address(risc::Register into, ir::GlobalId global, std::int64_t offset) override;

    // short_branches.cpp
    struct SkippedOperation {
        const codegen::Opcode* opcode;
        ir::Operand source;
        std::int32_t immediate = 0;
    };
    void select_move_if(risc::Condition condition, risc::Register into, ir::Operand value) override;
    bool select_operation_if(const ir::Quad& choice);
    std::optional<SkippedOperation> skipped_operation(ir::Operand value, ir::Operand kept) const;
    codegen::Instruction& emit_unless(const codegen::Opcode& opcode, risc::Condition condition, risc::Register into,
                                      risc::Register source);

    // selector.cpp
    bool select_pair_of_zeros(const ir::Quad& first);
    bool select_quotient(const ir::Quad& shift);
    void multiply_and_shift(risc::Register into, ir::Operand value, std::int64_t factor, int count);

    // bit_manipulation.cpp
    bool select_bit_manipulation(const ir::Quad& quad);
    bool select_extreme(const ir::Quad& quad);
    bool select_inverted_logic(const ir::Quad& quad);
    bool select_extension(const ir::Quad& quad);
    bool select_rotation(const ir::Quad& quad);

    // shifted_sums.cpp
    /// `(shifted << count) + addend`
    struct ShiftedSum {
        ir::Operand shifted;
        int count;
        ir::Operand addend;
    };
    std::optional<ShiftedSum> as_shifted_sum(const ir::Quad* sum) const;
    std::optional<ShiftedSum> foldable_sum(ir::Operand value) const;
    risc::Register use_low_word(ir::Operand value, int depth);
    bool select_shifted_sum(const ir::Quad& quad);

    const Width width_;
    const Extensions extensions_;
    const risc::DataLayout layout_;
};

} // namespace quadc::target::riscv
