// Prints MIPS code that MARS and SPIM read alike.
#pragma once

#include "target/mips/machine.h"
#include "target/risc/printer.h"

namespace quadc::target::mips {

class Printer final : public risc::Printer {
public:
    Printer(const ir::Module& module, const codegen::Description& machine, const Source* source, Trace trace);

    /// Comes before the functions.
    void print_data(const risc::DataLayout& layout);

private:
    void begin_function() override;
    void print_jump(const codegen::Hole& hole, std::int64_t target) override;
    void print_stack_change(std::int32_t change) override;
    void print_transfer(const codegen::Instruction& instruction) override;
    void print_distant(const codegen::Instruction& instruction) override;
    const std::string& label_of(ir::Operand symbol) const override;

    void print_branch(const codegen::Instruction& branch, codegen::LabelId label);

    ir::ModuleNames labels_;
};

} // namespace quadc::target::mips
