// Translates quadruples one at a time. Wherever the interpreter defines a result, the instructions give that result,
// and never undef, poison or undefined behaviour.
#pragma once

#include "ir/module.h"
#include "target/llvm/arithmetic.h"
#include "target/llvm/instruction_writer.h"
#include "target/llvm/spelling.h"
#include "target/llvm/variables.h"

#include <span>
#include <string>
#include <vector>

namespace quadc::target::llvm {

class ScalarWriter {
public:
    ScalarWriter(InstructionWriter& out, const ir::Module& module, const ModuleSpelling& spelling,
                 const ir::Function& function);

    InstructionWriter& out() { return out_; }
    Variables& variables() { return variables_; }
    ArithmeticWriter& arithmetic() { return arithmetic_; }

    /// For any quadruple but the last of a block.
    void write_quad(const ir::Quad& quad);

    /// `labels` are those of the block's successors, in their order.
    void write_terminator(const ir::Quad& quad, std::span<const std::string> labels);

    /// Computes the result, but does not assign it.
    std::string result_of(const ir::Quad& quad);

    /// The address `&arg1[arg2]`, as a pointer to the quadruple's type.
    std::string element_pointer(const ir::Quad& quad);

private:
    std::vector<std::string> read_inputs(const ir::Quad& quad);
    std::string division(const ir::Quad& quad);
    std::string shift(const ir::Quad& quad);
    std::string float_to_int(const ir::Quad& quad);
    std::string cast(const ir::Quad& quad);
    std::string load(const ir::Quad& quad);
    void store(const ir::Quad& quad);
    std::string distance(const ir::Quad& quad);
    std::string call_text(const ir::Quad& quad);
    std::string call(const ir::Quad& quad);

    InstructionWriter& out_;
    const ir::Module& module_;
    const ModuleSpelling& spelling_;
    const ir::Function& function_;
    Variables variables_;
    ArithmeticWriter arithmetic_;
};

} // namespace quadc::target::llvm
