// Writes the operations that both scalars and vectors have. A vector's elements are called its lanes, and a scalar
// counts as one lane. The same code writes both, so each lane gets exactly the result that its quadruple would give.
#pragma once

#include "ir/module.h"
#include "target/llvm/instruction_writer.h"

#include <span>
#include <string>

namespace quadc::target::llvm {

/// Whether the quadruple is arithmetic that cannot trap, and that vectors can do.
bool has_vector_form(const ir::Quad& quad);

class ArithmeticWriter {
public:
    /// The values of a quadruple's operands, in the order of ir::for_each_use.
    using Inputs = std::span<const std::string>;

    ArithmeticWriter(InstructionWriter& out, const ir::Function& function);

    /// The count of a shift must be from 0 to 31, and the divisor of integers must not be -1.
    std::string result_of(const ir::Quad& quad, Inputs inputs, int lanes = 1);

    /// The truth value of a comparison or a branch.
    std::string test(const ir::Quad& quad, Inputs inputs, int lanes = 1);

private:
    std::string high_product(Inputs inputs, int lanes);
    std::string with_canonical_nan(const std::string& number, int lanes);
    std::string has_any_nan(const std::string& vector, int lanes);

    InstructionWriter& out_;
    IdVector<ir::TempId, bool> has_visible_bits_;
};

} // namespace quadc::target::llvm
