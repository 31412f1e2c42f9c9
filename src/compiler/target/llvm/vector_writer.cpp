// A vector may be wider than the processor's. LLVM's code generator then splits it.
#include "target/llvm/vector_writer.h"

#include "target/llvm/spelling.h"

#include <vector>

namespace quadc::target::llvm {

std::string VectorWriter::vector_of(ir::Type type) const {
    return in_lanes(type_text(type), lanes_);
}

std::string VectorWriter::in_every_lane(const std::string& scalar, ir::Type type) {
    if (!scalar.starts_with('%')) {
        return repeated_constant(type_text(type), scalar, lanes_);
    }
    const std::string first =
        out_.compute("insertelement {} zeroinitializer, {} {}, i32 0", vector_of(type), type_text(type), scalar);
    return out_.compute("shufflevector {0} {1}, {0} {1}, {2} zeroinitializer", vector_of(type), first,
                        vector_of(ir::Type::I32));
}

std::string VectorWriter::vector_pointer(const std::string& pointer, ir::Type type) {
    return out_.compute("bitcast {}* {} to {}*", type_text(type), pointer, vector_of(type));
}

std::string VectorWriter::load(const std::string& pointer, ir::Type type) {
    return out_.compute("load {0}, {0}* {1}, align 4", vector_of(type), vector_pointer(pointer, type));
}

void VectorWriter::store(const std::string& vector, const std::string& pointer, ir::Type type) {
    out_.statement("store {0} {1}, {0}* {2}, align 4", vector_of(type), vector, vector_pointer(pointer, type));
}

std::string VectorWriter::result_of(const ir::Quad& quad, std::span<const std::size_t> inputs,
                                    std::span<const std::string> vectors) {
    std::vector<std::string> operands;
    operands.reserve(inputs.size());
    for (const std::size_t input : inputs) {
        operands.push_back(vectors[input]);
    }
    return arithmetic_.result_of(quad, operands, lanes_);
}

} // namespace quadc::target::llvm
