// Writes loads, stores and arithmetic on vectors with a given number of lanes.
#pragma once

#include "ir/quad.h"
#include "target/llvm/scalar_writer.h"

#include <cstddef>
#include <span>
#include <string>

namespace quadc::target::llvm {

class VectorWriter {
public:
    VectorWriter(ScalarWriter& scalars, int lanes)
        : out_(scalars.out()), arithmetic_(scalars.arithmetic()), lanes_(lanes) {}

    std::string vector_of(ir::Type type) const;
    std::string in_every_lane(const std::string& scalar, ir::Type type);

    /// `pointer` is the address of the lowest lane's element.
    std::string load(const std::string& pointer, ir::Type type);
    void store(const std::string& vector, const std::string& pointer, ir::Type type);

    /// For a quadruple that has a vector form. `inputs` are the places of its operands in `vectors`.
    std::string result_of(const ir::Quad& quad, std::span<const std::size_t> inputs,
                          std::span<const std::string> vectors);

private:
    std::string vector_pointer(const std::string& pointer, ir::Type type);

    InstructionWriter& out_;
    ArithmeticWriter& arithmetic_;
    int lanes_;
};

} // namespace quadc::target::llvm
