// Prints RISC-V code for the GNU assembler.
#pragma once

#include "target/risc/printer.h"
#include "target/riscv/machine.h"

namespace quadc::target::riscv {

class Printer final : public risc::Printer {
public:
    Printer(const ir::Module& module, const codegen::Description& machine, Width width, const Source* source,
            Trace trace);

    /// Lets the code assemble without `-march=`. It prints nothing for an empty name.
    void print_architecture(std::string_view name);

    /// Comes before the functions.
    void print_data(const risc::DataLayout& layout);

private:
    /// The two spellings of a function's or a global's name. They differ only for a name that may be a macro.
    struct Symbol {
        std::string in_directives;
        std::string in_instructions;
    };

    Symbol declare_symbol(const std::string& name, bool is_taken);

    void begin_function() override;
    void end_function() override;
    void print_jump(const codegen::Hole& hole, std::int64_t target) override;
    void print_table(std::string_view name, std::span<const codegen::LabelId> entries) override;
    void print_stack_change(std::int32_t change) override;
    void print_transfer(const codegen::Instruction& instruction) override;
    void print_distant(const codegen::Instruction& instruction) override;
    void expand(TextBuffer& line, char escape, const codegen::Instruction& instruction) override;
    const std::string& label_of(ir::Operand symbol) const override;

    IdVector<ir::FunctionId, Symbol> functions_;
    IdVector<ir::GlobalId, Symbol> globals_;
};

} // namespace quadc::target::riscv
