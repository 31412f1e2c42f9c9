// Instruction selection for MIPS.
#pragma once

#include "target/mips/machine.h"
#include "target/risc/data_layout.h"
#include "target/risc/selector.h"

namespace quadc::target::mips {

class Selector final : public risc::Selector {
public:
    Selector(const ir::Module& module, const codegen::Description& machine, risc::DataLayout layout, int level)
        : risc::Selector(module, machine, instructions(), level), layout_(std::move(layout)) {}

private:
    bool select_routine(ir::Routine routine, const ir::Quad& call) override;
    void select_multiply_high(risc::Register into, ir::Operand left, ir::Operand right) override;
    void select_table_jump(risc::Register index, std::int32_t table) override;
    bool can_test(const risc::Comparison& comparison, bool for_branch) const override;
    void select_move_if(risc::Condition condition, risc::Register into, ir::Operand value) override;
    risc::Location locate_global(ir::GlobalId global, std::int64_t offset, bool is_indexed) override;
    void load_global_address(risc::Register into, ir::GlobalId global, std::int64_t offset) override;

    std::int32_t address_of(ir::GlobalId global, std::int64_t offset) const;

    const risc::DataLayout layout_;
};

} // namespace quadc::target::mips
