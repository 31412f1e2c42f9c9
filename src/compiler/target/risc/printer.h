// The printing that RISC-V and MIPS share: moves, spills, memory operands and the contents of globals.
#pragma once

#include "codegen/printer.h"
#include "target/risc/data_layout.h"
#include "target/risc/instruction_set.h"

namespace quadc::target::risc {

class Printer : public codegen::Printer {
public:
    Printer(const ir::Module& module, const codegen::Description& machine, const codegen::Syntax& syntax,
            const InstructionSet& set, const Source* source, Trace trace)
        : codegen::Printer(module, machine, syntax, source, std::move(trace)), set_(set) {}

protected:
    void print_instruction(const codegen::Instruction& instruction) override;
    void expand(TextBuffer& line, char escape, const codegen::Instruction& instruction) override;

    codegen::Storage storage_of(ir::GlobalId global) const override {
        return {codegen::Storage::Base::Label, 0, label_of(global)};
    }

    /// Prints a Call, a TailCall or a Return.
    virtual void print_transfer(const codegen::Instruction& instruction) = 0;

    /// Prints a load, a store or a local's address whose offset does not fit in it, or that has a symbol for a base.
    virtual void print_distant(const codegen::Instruction& instruction) = 0;

    /// The label of a global or a function.
    virtual const std::string& label_of(ir::Operand symbol) const = 0;

    /// Prints the directives that give a global's elements their first values.
    void print_contents(const ir::Global& global);

    const InstructionSet& set() const { return set_; }

private:
    void print_own(const codegen::Instruction& instruction);
    void print_spill_or_reload(const codegen::Instruction& instruction);
    void print_elements(const ir::Global& global);

    const InstructionSet& set_;
};

} // namespace quadc::target::risc
